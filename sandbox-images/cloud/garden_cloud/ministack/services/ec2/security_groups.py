"""Security groups. Their rules are records of their own."""

import re
from collections.abc import Callable

from ...refusals import Refusal
from ..query.records import Record, arn, pick
from .cidrs import ipv6_blocks
from .kind import API, invalid, new_id
from .kinds import GROUPS, INTERFACES, RULES, VPCS
from .tenants import has_tenant

ALLOWED_TEXT = re.compile(r"[a-zA-Z0-9. _\-:/()#,@\[\]+=&;{}!$*]{0,255}")
ALLOWED_SET = "less than 256 characters from the following set:  a-zA-Z0-9. _-:/()#,@[]+=&;{}!$*"

_RULE_FILTERS = {
    "cidr": "IpRanges.CidrIp",
    "ipv6-cidr": "Ipv6Ranges.CidrIpv6",
    "protocol": "IpProtocol",
    "from-port": "FromPort",
    "to-port": "ToPort",
    "group-id": "UserIdGroupPairs.GroupId",
    "user-id": "UserIdGroupPairs.UserId",
    "prefix-list-id": "PrefixListIds.PrefixListId",
}
GROUPS.filter_by(
    {f"ip-permission.{name}": f"IpPermissions.{path}" for name, path in _RULE_FILTERS.items()}
    | {f"egress.ip-permission.{name}": f"IpPermissionsEgress.{path}" for name, path in _RULE_FILTERS.items()}
)


@GROUPS.derives
def _view(group: Record) -> Record:
    rules = RULES.where(GroupId=group["GroupId"])
    return {
        "SecurityGroupArn": arn("ec2", f"security-group/{group['GroupId']}"),
        "IpPermissions": _permissions([rule for rule in rules if not rule["IsEgress"]]),
        "IpPermissionsEgress": _permissions([rule for rule in rules if rule["IsEgress"]]),
    }


def _permissions(rules: list[Record]) -> list[Record]:
    """Rules with the same protocol and ports are shown as one."""
    found: dict[object, Record] = {}
    for rule in rules:
        ports = pick(rule, "FromPort", "ToPort") if rule["IpProtocol"] in ("tcp", "udp", "icmp", "icmpv6") else {}
        peers: Record = {"IpRanges": [], "Ipv6Ranges": [], "PrefixListIds": [], "UserIdGroupPairs": []}
        permission = found.setdefault((rule["IpProtocol"], *ports.values()), pick(rule, "IpProtocol") | ports | peers)
        note = pick(rule, "Description")
        if "CidrIpv4" in rule:
            permission["IpRanges"].append({"CidrIp": rule["CidrIpv4"]} | note)
        elif "CidrIpv6" in rule:
            permission["Ipv6Ranges"].append(pick(rule, "CidrIpv6") | note)
        elif "PrefixListId" in rule:
            permission["PrefixListIds"].append(pick(rule, "PrefixListId") | note)
        else:
            permission["UserIdGroupPairs"].append(rule["ReferencedGroupInfo"] | note)
    return list(found.values())


def default_vpc_id() -> str:
    for vpc in VPCS.where(IsDefault=True):
        return str(vpc["VpcId"])
    raise Refusal("VPCIdNotSpecified", "No default VPC for this user")


def group_named(name: str, vpc_id: str | None = None) -> Record:
    for group in GROUPS.where(GroupName=name, VpcId=vpc_id or default_vpc_id()):
        return group
    place = f"VPC '{vpc_id}'" if vpc_id else f"default VPC '{default_vpc_id()}'"
    raise Refusal("InvalidGroup.NotFound", f"The security group '{name}' does not exist in {place}")


def group_in(given: Record) -> Record:
    return group_named(given["GroupName"]) if given.get("GroupName") and not given.get("GroupId") else GROUPS.of(given)


def group_names(group_ids: list[str]) -> list[Record]:
    return [pick(GROUPS.get(one), "GroupId", "GroupName") for one in group_ids]


def add_group(given: Record, make_id: Callable[[str], str] = new_id) -> Record:
    group = GROUPS.create(given, GroupId=make_id("sg"))
    outward = {"GroupId": group["GroupId"], "IsEgress": True, "IpProtocol": "-1", "FromPort": -1, "ToPort": -1}
    RULES.create(outward, CidrIpv4="0.0.0.0/0", SecurityGroupRuleId=make_id("sgr"))
    if ipv6_blocks(VPCS.of(group)):
        RULES.create(outward, CidrIpv6="::/0")
    return group


def remove_group(group: Record) -> None:
    for rule in RULES.where(GroupId=group["GroupId"]):
        RULES.delete(rule)
    GROUPS.delete(group)


@API.action
def create_security_group(given: Record) -> Record:
    name, vpc_id = given["GroupName"], VPCS.get(given.get("VpcId") or default_vpc_id())["VpcId"]
    if not name or not ALLOWED_TEXT.fullmatch(name):
        raise invalid(f"Invalid security group name. Valid names are non-empty strings {ALLOWED_SET}")
    if not ALLOWED_TEXT.fullmatch(given["Description"]):
        raise invalid(f"Invalid security group description. Valid descriptions are strings {ALLOWED_SET}")
    if name.startswith("sg-"):
        raise invalid(f"Value ({name}) for parameter GroupName is invalid. Group names may not be in the format sg-*.")
    if name == "default":
        raise invalid("Cannot use reserved security group name: default")
    if any(group["GroupName"].lower() == name.lower() for group in GROUPS.where(VpcId=vpc_id)):
        raise Refusal("InvalidGroup.Duplicate", f"The security group '{name}' already exists for VPC '{vpc_id}'")
    return GROUPS.show(add_group(given | {"VpcId": vpc_id}))


@API.action
def describe_security_groups(given: Record) -> Record:
    named = [group_named(name)["GroupId"] for name in given.get("GroupNames", [])]
    return {"SecurityGroups": GROUPS.select(given, given.get("GroupIds", []) + named)}


@API.action
def delete_security_group(given: Record) -> Record:
    group = group_in(given)
    group_id = group["GroupId"]
    if group["GroupName"] == "default":
        raise Refusal("CannotDelete", f'the specified group: "{group_id}" name: "default" cannot be deleted by a user')
    others = (rule for rule in RULES.all() if rule["GroupId"] != group_id)
    if (
        any(group_id in interface["GroupIds"] for interface in INTERFACES.all())
        or any(rule.get("ReferencedGroupInfo", {}).get("GroupId") == group_id for rule in others)
        or has_tenant(group_id)
    ):
        raise Refusal("DependencyViolation", f"resource {group_id} has a dependent object")
    remove_group(group)
    return {"GroupId": group_id}
