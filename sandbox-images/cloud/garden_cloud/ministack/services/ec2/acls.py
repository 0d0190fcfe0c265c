"""Network ACLs. A subnet's record names its ACL, since it always has exactly one."""

from ...refusals import Refusal
from ..query.records import Record, pick
from .cidrs import ipv6_blocks, network
from .kind import API, invalid, new_id
from .kinds import ACLS, SUBNETS, VPCS

_PROTOCOLS = {"tcp": "6", "udp": "17", "icmp": "1", "all": "-1"}

ACLS.described_by("DescribeNetworkAcls")
ACLS.filter_by(
    {
        "association.association-id": "Associations.NetworkAclAssociationId",
        "entry.cidr": "Entries.CidrBlock",
        "entry.ipv6-cidr": "Entries.Ipv6CidrBlock",
    }
)


@ACLS.derives
def _view(acl: Record) -> Record:
    last = [{"RuleNumber": 32767, "CidrBlock": "0.0.0.0/0"}]
    last += [{"RuleNumber": 32768, "Ipv6CidrBlock": "::/0"}] if ipv6_blocks(VPCS.of(acl)) else []
    denials = [one | {"Egress": out, "Protocol": "-1", "RuleAction": "deny"} for one in last for out in (True, False)]
    return {
        "Entries": sorted(acl["Entries"] + denials, key=lambda entry: (not entry["Egress"], entry["RuleNumber"])),
        "Associations": SUBNETS.where(NetworkAclId=acl["NetworkAclId"]),
    }


def _entry(given: Record) -> Record:
    if not 1 <= given["RuleNumber"] <= 32766:
        raise invalid(f"Invalid value '{given['RuleNumber']}' for ruleNumber. Must be between 1 and 32766.")
    protocol = _PROTOCOLS.get(given["Protocol"], given["Protocol"])
    entry = pick(given, "RuleNumber", "Egress") | {"Protocol": protocol, "RuleAction": given["RuleAction"].lower()}
    field, version = ("Ipv6CidrBlock", 6) if given.get("Ipv6CidrBlock") else ("CidrBlock", 4)
    entry[field] = str(network(API.need(given, field), version=version))
    if protocol in ("6", "17"):
        return entry | {"PortRange": API.need(given, "PortRange")}
    return entry | pick(given, "IcmpTypeCode") if protocol in ("1", "58") else entry


def _matching(acl: Record, given: Record) -> list[Record]:
    return [one for one in acl["Entries"] if pick(one, "RuleNumber", "Egress") == pick(given, "RuleNumber", "Egress")]


def _existing(acl: Record, given: Record) -> Record:
    for entry in _matching(acl, given):
        return entry
    raise Refusal(
        "InvalidNetworkAclEntry.NotFound", f"The network acl entry identified by {given['RuleNumber']} does not exist."
    )


@API.action
def create_network_acl(given: Record) -> Record:
    VPCS.of(given)
    return {"NetworkAcl": ACLS.show(ACLS.create(given, IsDefault=False, Entries=[]))}


@API.action
def delete_network_acl(given: Record) -> None:
    acl, acl_id = ACLS.of(given), given["NetworkAclId"]
    if acl["IsDefault"]:
        raise invalid(f"cannot delete default network ACL {acl_id}")
    if SUBNETS.where(NetworkAclId=acl_id):
        raise Refusal("DependencyViolation", f"The networkAcl '{acl_id}' has dependencies and cannot be deleted.")
    ACLS.delete(acl)


@API.action
def create_network_acl_entry(given: Record) -> None:
    acl = ACLS.of(given)
    if _matching(acl, given):
        raise Refusal(
            "NetworkAclEntryAlreadyExists", f"The network acl entry identified by {given['RuleNumber']} already exists."
        )
    acl["Entries"].append(_entry(given))


@API.action
def replace_network_acl_entry(given: Record) -> None:
    acl = ACLS.of(given)
    acl["Entries"][acl["Entries"].index(_existing(acl, given))] = _entry(given)


@API.action
def delete_network_acl_entry(given: Record) -> None:
    acl = ACLS.of(given)
    acl["Entries"].remove(_existing(acl, given))


@API.action
def replace_network_acl_association(given: Record) -> Record:
    acl = ACLS.of(given)
    for subnet in SUBNETS.where(NetworkAclAssociationId=given["AssociationId"]):
        if subnet["VpcId"] != acl["VpcId"]:
            raise invalid(
                f"network acl {acl['NetworkAclId']} and subnet {subnet['SubnetId']} belong to different networks"
            )
        subnet.update(NetworkAclId=acl["NetworkAclId"], NetworkAclAssociationId=new_id("aclassoc"))
        return {"NewAssociationId": subnet["NetworkAclAssociationId"]}
    raise Refusal("InvalidAssociationID.NotFound", f"The association ID '{given['AssociationId']}' does not exist")
