"""The rules of security groups: one record for each protocol, range of ports and peer."""

from functools import partial

from ...refusals import Refusal
from ..query.records import Record, account, arn, pick, without
from .cidrs import network
from .kind import API, invalid
from .kinds import GROUPS, PEERINGS, PREFIX_LISTS, RULES, TRANSIT_ATTACHMENTS
from .security_groups import ALLOWED_SET, ALLOWED_TEXT, group_in, group_named

_PROTOCOLS = {"6": "tcp", "17": "udp", "1": "icmp", "58": "icmpv6", "all": "-1"}
_PEERS = ("CidrIpv4", "CidrIpv6", "PrefixListId", "ReferencedGroupInfo")

RULES.described_by("DescribeSecurityGroupRules")


@RULES.derives
def _view(rule: Record) -> Record:
    rule_arn = arn("ec2", f"security-group-rule/{rule['SecurityGroupRuleId']}")
    return {"GroupOwnerId": account(), "SecurityGroupRuleArn": rule_arn}


def _traffic(given: Record) -> Record:
    sent = given.get("IpProtocol", "")
    protocol = _PROTOCOLS.get(sent.lower(), sent.lower())
    start, end = given.get("FromPort"), given.get("ToPort")
    if protocol in ("tcp", "udp"):
        if start is None or end is None:
            raise invalid("Invalid value for portRange. Must specify both from and to ports with TCP/UDP.")
        for port in (start, end):
            if not 0 <= port <= 65535:
                raise invalid(f"TCP/UDP ({'from' if port == start else 'to'}) port ({port}) out of range")
        if start > end:
            raise invalid(f"Invalid TCP/UDP port range({start}:{end})")
    elif protocol not in ("icmp", "icmpv6"):
        if protocol not in map(str, range(-1, 256)):
            raise invalid(f"Invalid value '{sent}' for IP protocol. Unknown protocol.")
        start = end = -1
    return {"IpProtocol": protocol, "FromPort": -1 if start is None else start, "ToPort": -1 if end is None else end}


def _cidr(cidr: str, version: int) -> str:
    try:
        return str(network(cidr, version=version))
    except Refusal:
        raise invalid(f"CIDR block {cidr} is malformed") from None


def _rule(group: Record, egress: bool, traffic: Record, peer: Record) -> Record:
    rule = {"GroupId": group["GroupId"], "IsEgress": egress} | _traffic(traffic)
    if description := peer.get("Description"):
        if not ALLOWED_TEXT.fullmatch(description):
            raise invalid(f"Invalid rule description. Valid descriptions are strings {ALLOWED_SET}")
        rule["Description"] = description
    if cidr := peer.get("CidrIp") or peer.get("CidrIpv4"):
        return rule | {"CidrIpv4": _cidr(cidr, 4)}
    if cidr := peer.get("CidrIpv6"):
        return rule | {"CidrIpv6": _cidr(cidr, 6)}
    if peer.get("PrefixListId"):
        return rule | pick(peer, "PrefixListId")
    other = peer.get("GroupId") or peer.get("ReferencedGroupId")
    other = other or group_named(API.need(peer, "GroupName"), group["VpcId"])["GroupId"]
    return rule | {"ReferencedGroupInfo": {"GroupId": other, "UserId": peer.get("UserId") or account()}}


def _rules_in(given: Record, group: Record, egress: bool) -> list[Record]:
    if "CidrIp" in given:
        return [_rule(group, egress, given, given)]
    if "SourceSecurityGroupName" in given:
        return [_rule(group, egress, {"IpProtocol": "-1"} | given, {"GroupName": given["SourceSecurityGroupName"]})]
    return [
        _rule(group, egress, permission, peer)
        for permission in API.need(given, "IpPermissions")
        for peers in ("IpRanges", "Ipv6Ranges", "PrefixListIds", "UserIdGroupPairs")
        for peer in permission.get(peers, [])
    ]


def _check_peer(rule: Record, group: Record) -> None:
    if "PrefixListId" in rule:
        PREFIX_LISTS.of(rule)
    peer = rule.get("ReferencedGroupInfo")
    if peer and peer["UserId"] == account() and not _connected(group["VpcId"], GROUPS.of(peer)["VpcId"]):
        raise Refusal("InvalidGroup.NotFound", "You have specified two resources that belong to different networks.")


def _connected(one: str, other: str) -> bool:
    active = (peering for peering in PEERINGS.all() if peering["Status"]["Code"] == "active")
    pairs = [{peering[f"{side}VpcInfo"]["VpcId"] for side in ("Requester", "Accepter")} for peering in active]
    hubs = [{hub["TransitGatewayId"] for hub in TRANSIT_ATTACHMENTS.where(VpcId=vpc)} for vpc in (one, other)]
    return one == other or {one, other} in pairs or bool(hubs[0] & hubs[1])


def _identity(rule: Record) -> Record:
    return pick(rule, "GroupId", "IsEgress", "IpProtocol", "FromPort", "ToPort", *_PEERS)


def _check_new(rule: Record) -> None:
    if not RULES.where(**_identity(rule)):
        return
    peer = next(iter(pick(rule, *_PEERS).values()))
    parts = [f"peer: {peer['GroupId'] if isinstance(peer, dict) else peer}"]
    parts.append("ALL" if rule["IpProtocol"] == "-1" else rule["IpProtocol"].upper())
    if rule["IpProtocol"] in ("tcp", "udp"):
        parts.append(f"from port: {rule['FromPort']}, to port: {rule['ToPort']}")
    elif rule["IpProtocol"] in ("icmp", "icmpv6"):
        kind, code = ("ALL" if rule[end] == -1 else rule[end] for end in ("FromPort", "ToPort"))
        parts.append(f"type: {kind}, code: {code}")
    raise Refusal("InvalidPermission.Duplicate", f'the specified rule "{", ".join(parts)}, ALLOW" already exists')


def _stored(rule: Record) -> Record:
    for found in RULES.where(**_identity(rule)):
        return found
    raise Refusal("InvalidPermission.NotFound", "The specified rule does not exist in this security group.")


def _own_rule(group: Record, rule_id: str) -> Record:
    rule = RULES.get(rule_id)
    if rule["GroupId"] != group["GroupId"]:
        raise Refusal("InvalidSecurityGroupRuleId.NotFound", f"The security group rule ID '{rule_id}' does not exist")
    return rule


def _authorize(egress: bool, given: Record) -> Record:
    group = group_in(given)
    rules = _rules_in(given, group, egress)
    if len({repr(_identity(rule)) for rule in rules}) < len(rules):
        raise invalid("The same permission must not appear multiple times")
    for rule in rules:
        _check_peer(rule, group)
        _check_new(rule)
    return {"SecurityGroupRules": [RULES.show(RULES.create(rule | pick(given, "TagSpecifications"))) for rule in rules]}


def _revoke(egress: bool, given: Record) -> Record:
    group = group_in(given)
    rules = [_own_rule(group, rule_id) for rule_id in given.get("SecurityGroupRuleIds", [])]
    rules = rules or list(map(_stored, _rules_in(given, group, egress)))
    for rule in rules:
        RULES.delete(rule)
    return {"RevokedSecurityGroupRules": rules}


def _describe_anew(egress: bool, given: Record) -> None:
    group = group_in(given)
    notes = given.get("SecurityGroupRuleDescriptions", [])
    changes = [(_own_rule(group, API.need(note, "SecurityGroupRuleId")), note) for note in notes]
    for rule, note in changes or [(_stored(one), one) for one in _rules_in(given, group, egress)]:
        rule.pop("Description", None)
        rule.update(pick(note, "Description"))


for _direction, _egress in (("Ingress", False), ("Egress", True)):
    API.add(f"AuthorizeSecurityGroup{_direction}", partial(_authorize, _egress))
    API.add(f"RevokeSecurityGroup{_direction}", partial(_revoke, _egress))
    API.add(f"UpdateSecurityGroupRuleDescriptions{_direction}", partial(_describe_anew, _egress))


@API.action
def modify_security_group_rules(given: Record) -> None:
    group, changed = GROUPS.of(given), []
    for change in given["SecurityGroupRules"]:
        old, wanted = _own_rule(group, change["SecurityGroupRuleId"]), API.need(change, "SecurityGroupRule")
        new = _rule(group, old["IsEgress"], wanted, wanted)
        _check_peer(new, group)
        if _identity(new) != _identity(old):
            _check_new(new)
        changed.append(without(old, "Description", *_PEERS) | new)
    for rule in changed:
        RULES.store[rule["SecurityGroupRuleId"]] = rule
