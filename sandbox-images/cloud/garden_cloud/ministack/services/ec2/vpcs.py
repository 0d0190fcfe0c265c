"""VPCs and their address ranges."""

import secrets
from collections.abc import Callable

from ...refusals import Refusal
from ..query.records import Record, account, pick, region
from .cidrs import inside, ipv4_blocks, ipv6_blocks, network, overlaps
from .kind import API, fixed_id, invalid, new_id, unwrapped
from .kinds import (
    ACLS,
    EGRESS_GATEWAYS,
    ENDPOINTS,
    FLOW_LOGS,
    GROUPS,
    INTERNET_GATEWAYS,
    NAT_GATEWAYS,
    ROUTE_TABLES,
    RULES,
    SUBNETS,
    VPCS,
    VPN_GATEWAYS,
)
from .security_groups import add_group, remove_group

_ATTRIBUTES = {"EnableDnsSupport": True, "EnableDnsHostnames": False, "EnableNetworkAddressUsageMetrics": False}
_ASSOCIATED = {"State": "associated"}

VPCS.described_by("DescribeVpcs")
VPCS.filter_by({"cidr": "CidrBlock"})


def _checked_block(cidr: str) -> str:
    block = network(cidr, version=4)
    if not 16 <= block.prefixlen <= 28:
        raise Refusal("InvalidVpc.Range", f"The CIDR '{cidr}' is invalid.")
    return str(block)


def _ipv4_association(cidr: str, association_id: str) -> Record:
    return {"AssociationId": association_id, "CidrBlock": cidr, "CidrBlockState": _ASSOCIATED}


def _ipv6_association() -> Record:
    return {
        "AssociationId": new_id("vpc-cidr-assoc"),
        "Ipv6CidrBlock": str(network(f"2001:db8:{secrets.token_hex(2)}:{secrets.token_hex(1)}00::/56")),
        "Ipv6CidrBlockState": _ASSOCIATED,
        "Ipv6Pool": "Amazon",
        "NetworkBorderGroup": region(),
    }


def add_vpc(given: Record, make_id: Callable[[str], str] = new_id) -> Record:
    """Makes a VPC with the route table, the ACL and the security group that come with it."""
    cidr = _checked_block(API.need(given, "CidrBlock"))
    vpc = VPCS.create(
        given,
        _ATTRIBUTES | {"InstanceTenancy": "default", "IsDefault": False},
        VpcId=make_id("vpc"),
        CidrBlock=cidr,
        State="available",
        DhcpOptionsId=fixed_id("dopt", account()),
        CidrBlockAssociationSet=[_ipv4_association(cidr, make_id("vpc-cidr-assoc"))],
        Ipv6CidrBlockAssociationSet=[_ipv6_association()] if given.get("AmazonProvidedIpv6CidrBlock") else [],
    )
    within = pick(vpc, "VpcId")
    main = {"RouteTableAssociationId": make_id("rtbassoc"), "Main": True}
    ROUTE_TABLES.create(within, RouteTableId=make_id("rtb"), Routes=[], Associations=[main], PropagatingVgws=[])
    allowed = [{"RuleNumber": 100, "CidrBlock": "0.0.0.0/0"}]
    allowed += [{"RuleNumber": 101, "Ipv6CidrBlock": "::/0"}] if ipv6_blocks(vpc) else []
    entries = [
        one | {"Egress": out, "Protocol": "-1", "RuleAction": "allow"} for one in allowed for out in (True, False)
    ]
    ACLS.create(within, NetworkAclId=make_id("acl"), IsDefault=True, Entries=entries)
    group = add_group(within | {"GroupName": "default", "Description": "default VPC security group"}, make_id)
    itself = {"GroupId": group["GroupId"], "UserId": account()}
    rule = {"IsEgress": False, "IpProtocol": "-1", "FromPort": -1, "ToPort": -1, "ReferencedGroupInfo": itself}
    RULES.create(rule, GroupId=group["GroupId"], SecurityGroupRuleId=make_id("sgr"))
    return vpc


@API.action
def create_vpc(given: Record) -> Record:
    return {"Vpc": VPCS.show(add_vpc(given))}


@API.action
def delete_vpc(given: Record) -> None:
    vpc = VPCS.of(given)
    vpc_id = vpc["VpcId"]
    tables, acls, groups = (kind.where(VpcId=vpc_id) for kind in (ROUTE_TABLES, ACLS, GROUPS))
    gateways = INTERNET_GATEWAYS.all() + EGRESS_GATEWAYS.all() + VPN_GATEWAYS.all()
    if (
        max(map(len, (tables, acls, groups))) > 1
        or any(kind.where(VpcId=vpc_id) for kind in (SUBNETS, ENDPOINTS, NAT_GATEWAYS))
        or any(one["VpcId"] == vpc_id for gateway in gateways for one in gateway["Attachments"])
    ):
        raise Refusal("DependencyViolation", f"The vpc '{vpc_id}' has dependencies and cannot be deleted.")
    ROUTE_TABLES.delete(tables[0])
    ACLS.delete(acls[0])
    remove_group(groups[0])
    for log in FLOW_LOGS.where(ResourceId=vpc_id):
        FLOW_LOGS.delete(log)
    VPCS.delete(vpc)


@API.action
def describe_vpc_attribute(given: Record) -> Record:
    vpc = VPCS.of(given)
    for name in _ATTRIBUTES:
        if name.lower() == given["Attribute"].lower():
            return {"VpcId": vpc["VpcId"], name: {"Value": vpc[name]}}
    raise invalid(f"Value ({given['Attribute']}) for parameter attribute is invalid. Unknown attribute.")


@API.action
def modify_vpc_attribute(given: Record) -> None:
    VPCS.of(given).update(pick(unwrapped(given), *_ATTRIBUTES))


@API.action
def modify_vpc_tenancy(given: Record) -> Record:
    VPCS.of(given).update(pick(given, "InstanceTenancy"))
    return {"ReturnValue": True}


@API.action
def associate_vpc_cidr_block(given: Record) -> Record:
    vpc = VPCS.of(given)
    if given.get("AmazonProvidedIpv6CidrBlock"):
        vpc["Ipv6CidrBlockAssociationSet"].append(association := _ipv6_association())
        return {"VpcId": vpc["VpcId"], "Ipv6CidrBlockAssociation": association}
    cidr = _checked_block(API.need(given, "CidrBlock"))
    if overlaps(network(cidr), ipv4_blocks(vpc)):
        raise Refusal("CidrConflict", f"The CIDR '{cidr}' conflicts with an existing CIDR of the VPC.")
    vpc["CidrBlockAssociationSet"].append(association := _ipv4_association(cidr, new_id("vpc-cidr-assoc")))
    return {"VpcId": vpc["VpcId"], "CidrBlockAssociation": association}


@API.action
def disassociate_vpc_cidr_block(given: Record) -> Record:
    wanted = given["AssociationId"]
    for vpc in VPCS.all():
        for field in ("CidrBlock", "Ipv6CidrBlock"):
            for association in vpc[f"{field}AssociationSet"]:
                if association["AssociationId"] == wanted:
                    _check_unused(vpc, association[field], wanted)
                    vpc[f"{field}AssociationSet"].remove(association)
                    leaving = association | {f"{field}State": {"State": "disassociating"}}
                    return {"VpcId": vpc["VpcId"], f"{field}Association": leaving}
    raise Refusal(
        "InvalidVpcCidrBlockAssociationID.NotFound", f"The vpc CIDR block association ID '{wanted}' does not exist"
    )


def _check_unused(vpc: Record, cidr: str, association_id: str) -> None:
    if cidr == vpc["CidrBlock"]:
        raise Refusal(
            "OperationNotPermitted",
            f"The vpc CIDR block with association ID {association_id} may not be disassociated. "
            "It is the primary IPv4 CIDR block of the VPC",
        )
    for subnet in SUBNETS.where(VpcId=vpc["VpcId"]):
        if any(block and inside(network(block), [cidr]) for block in (subnet.get("CidrBlock"), *ipv6_blocks(subnet))):
            raise Refusal(
                "InvalidCidrBlock.InUse", f"The vpc {vpc['VpcId']} currently has a subnet within CIDR block {cidr}"
            )
