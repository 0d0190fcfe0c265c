"""Subnets."""

from collections.abc import Callable

from ...refusals import Refusal
from ..query.records import Record, arn, pick
from .cidrs import inside, ipv4_blocks, ipv6_blocks, network, overlaps
from .kind import API, invalid, new_id, unwrapped
from .kinds import ACLS, FLOW_LOGS, INTERFACES, ROUTE_TABLES, SUBNETS, VPCS
from .tenants import has_tenant
from .zones import zone_in, zones

_SWITCHES = ("MapPublicIpOnLaunch", "AssignIpv6AddressOnCreation", "EnableDns64", "MapCustomerOwnedIpOnLaunch")
_NAME_OPTIONS = {
    "PrivateDnsHostnameTypeOnLaunch": "HostnameType",
    "EnableResourceNameDnsARecordOnLaunch": "EnableResourceNameDnsARecord",
    "EnableResourceNameDnsAAAARecordOnLaunch": "EnableResourceNameDnsAAAARecord",
}
# AWS keeps the first four addresses and the last.
_RESERVED = 5

SUBNETS.described_by("DescribeSubnets")
SUBNETS.filter_by({"cidr": "CidrBlock"})


@SUBNETS.derives
def _view(subnet: Record) -> Record:
    used = sum(len(one["PrivateIpAddresses"]) for one in INTERFACES.where(SubnetId=subnet["SubnetId"]))
    free = network(subnet["CidrBlock"]).num_addresses - _RESERVED - used if subnet.get("CidrBlock") else 0
    return {"AvailableIpAddressCount": free, "SubnetArn": arn("ec2", f"subnet/{subnet['SubnetId']}")}


def _checked_block(vpc: Record, cidr: str, version: int) -> str:
    block = network(cidr, "cidrBlock" if version == 4 else "ipv6CidrBlock", version)
    ranges, smallest = (ipv4_blocks(vpc), 28) if version == 4 else (ipv6_blocks(vpc), 64)
    if block.prefixlen > smallest or not inside(block, ranges):
        label = "CIDR" if version == 4 else "IPv6 CIDR"
        raise Refusal("InvalidSubnet.Range", f"The {label} '{cidr}' is invalid.")
    others = SUBNETS.where(VpcId=vpc["VpcId"])
    if overlaps(block, (one for other in others for one in (other.get("CidrBlock"), *ipv6_blocks(other)) if one)):
        raise Refusal("InvalidSubnet.Conflict", f"The CIDR '{cidr}' conflicts with another subnet")
    return str(block)


def _ipv6_association(vpc: Record, cidr: str) -> Record:
    return {
        "AssociationId": new_id("subnet-cidr-assoc"),
        "Ipv6CidrBlock": _checked_block(vpc, cidr, 6),
        "Ipv6CidrBlockState": {"State": "associated"},
    }


def add_subnet(given: Record, make_id: Callable[[str], str] = new_id) -> Record:
    vpc = VPCS.of(given)
    zone = zone_in(given) or next(iter(zones()))
    if zone not in zones():
        by_name = bool(given.get("AvailabilityZone"))
        raise invalid(
            f"Value ({zone}) for parameter availabilityZone{'' if by_name else 'Id'} is invalid. Subnets can currently "
            "only be created in the following availability zones: "
            f"{', '.join(zones() if by_name else zones().values())}."
        )
    native = given.get("Ipv6Native", False)
    names = dict.fromkeys(_NAME_OPTIONS.values(), False) | {"HostnameType": "resource-name" if native else "ip-name"}
    subnet = SUBNETS.create(
        given,
        dict.fromkeys((*_SWITCHES, "DefaultForAz", "Ipv6Native"), False) | {"PrivateDnsNameOptionsOnLaunch": names},
        SubnetId=make_id("subnet"),
        CidrBlock=None if native else _checked_block(vpc, API.need(given, "CidrBlock"), 4),
        Ipv6CidrBlockAssociationSet=[_ipv6_association(vpc, cidr)] if (cidr := given.get("Ipv6CidrBlock")) else [],
        AvailabilityZone=zone,
        AvailabilityZoneId=zones()[zone],
        State="available",
        NetworkAclId=ACLS.where(VpcId=vpc["VpcId"], IsDefault=True)[0]["NetworkAclId"],
        NetworkAclAssociationId=make_id("aclassoc"),
    )
    subnet["AssignIpv6AddressOnCreation"] = native
    return subnet


@API.action
def create_subnet(given: Record) -> Record:
    return {"Subnet": SUBNETS.show(add_subnet(given))}


@API.action
def delete_subnet(given: Record) -> None:
    subnet = SUBNETS.of(given)
    subnet_id = subnet["SubnetId"]
    if INTERFACES.where(SubnetId=subnet_id) or has_tenant(subnet_id):
        raise Refusal("DependencyViolation", f"The subnet '{subnet_id}' has dependencies and cannot be deleted.")
    for table in ROUTE_TABLES.all():
        table["Associations"] = [one for one in table["Associations"] if one.get("SubnetId") != subnet_id]
    for log in FLOW_LOGS.where(ResourceId=subnet_id):
        FLOW_LOGS.delete(log)
    SUBNETS.delete(subnet)


@API.action
def modify_subnet_attribute(given: Record) -> None:
    subnet, changes = SUBNETS.of(given), unwrapped(given)
    subnet.update(pick(changes, *_SWITCHES, "CustomerOwnedIpv4Pool", "EnableLniAtDeviceIndex"))
    for name, value in pick(changes, *_NAME_OPTIONS).items():
        subnet["PrivateDnsNameOptionsOnLaunch"][_NAME_OPTIONS[name]] = value


@API.action
def associate_subnet_cidr_block(given: Record) -> Record:
    subnet = SUBNETS.of(given)
    association = _ipv6_association(VPCS.of(subnet), API.need(given, "Ipv6CidrBlock"))
    subnet["Ipv6CidrBlockAssociationSet"].append(association)
    return {"SubnetId": subnet["SubnetId"], "Ipv6CidrBlockAssociation": association}


@API.action
def disassociate_subnet_cidr_block(given: Record) -> Record:
    wanted = given["AssociationId"]
    for subnet in SUBNETS.all():
        for association in subnet["Ipv6CidrBlockAssociationSet"]:
            if association["AssociationId"] == wanted:
                subnet["Ipv6CidrBlockAssociationSet"].remove(association)
                return {"SubnetId": subnet["SubnetId"], "Ipv6CidrBlockAssociation": association}
    raise Refusal(
        "InvalidSubnetCidrBlockAssociationID.NotFound",
        f"The subnet CIDR block association ID '{wanted}' does not exist",
    )
