"""What a new account has in each region: a default VPC, with a public subnet in each zone."""

from collections.abc import Callable
from itertools import count

from ...refusals import Refusal
from ..query.records import Record, account, stock
from .cidrs import private_domain
from .kind import API, fixed_id, new_id
from .kinds import DHCP_OPTIONS, INTERNET_GATEWAYS, ROUTE_TABLES, SUBNETS, VPCS
from .subnets import add_subnet
from .vpcs import add_vpc
from .zones import zones

_PREPARED = API.store("_prepared")


def prepare() -> None:
    # Its stores are saved once it is loaded, and load balancers and groups keep records in them.
    stock("ec2")
    if _PREPARED.get("defaults"):
        return
    _PREPARED["defaults"] = True
    options = {"domain-name": private_domain(), "domain-name-servers": "AmazonProvidedDNS"}
    settings = [{"Key": key, "Values": [{"Value": value}]} for key, value in options.items()]
    DHCP_OPTIONS.create({"DhcpConfigurations": settings}, DhcpOptionsId=fixed_id("dopt", account()))
    numbers = count()
    _add_default_vpc(lambda prefix: fixed_id(prefix, f"{account()} {next(numbers)}"))


def _add_default_vpc(make_id: Callable[[str], str]) -> Record:
    vpc = add_vpc({"CidrBlock": "172.31.0.0/16", "IsDefault": True, "EnableDnsHostnames": True}, make_id)
    attachments = [{"VpcId": vpc["VpcId"], "State": "available"}]
    gateway = INTERNET_GATEWAYS.create({}, InternetGatewayId=make_id("igw"), Attachments=attachments)
    route = {"DestinationCidrBlock": "0.0.0.0/0", "GatewayId": gateway["InternetGatewayId"]}
    ROUTE_TABLES.where(VpcId=vpc["VpcId"])[0]["Routes"].append(route)
    for zone in zones():
        _add_default_subnet(vpc, zone, make_id)
    return vpc


def _add_default_subnet(vpc: Record, zone: str, make_id: Callable[[str], str]) -> Record:
    place = list(zones()).index(zone) if zone in zones() else 0
    given = {"VpcId": vpc["VpcId"], "AvailabilityZone": zone, "CidrBlock": f"172.31.{16 * place}.0/20"}
    return add_subnet(given | {"DefaultForAz": True, "MapPublicIpOnLaunch": True}, make_id)


@API.action
def create_default_vpc(_: Record) -> Record:
    if VPCS.where(IsDefault=True):
        raise Refusal("DefaultVpcAlreadyExists", "A Default VPC already exists for this account in this region.")
    return {"Vpc": VPCS.show(_add_default_vpc(new_id))}


@API.action
def create_default_subnet(given: Record) -> Record:
    zone = API.need(given, "AvailabilityZone")
    for subnet in SUBNETS.where(DefaultForAz=True, AvailabilityZone=zone):
        raise Refusal(
            "DefaultSubnetAlreadyExistsInAvailabilityZone",
            f"'{subnet['SubnetId']}' is already the default subnet in {zone}.",
        )
    for vpc in VPCS.where(IsDefault=True):
        return {"Subnet": SUBNETS.show(_add_default_subnet(vpc, zone, new_id))}
    raise Refusal("DefaultVpcDoesNotExist", "No default VPC exists for this account in this region.")


@API.action
def describe_account_attributes(given: Record) -> Record:
    default = next((vpc["VpcId"] for vpc in VPCS.where(IsDefault=True)), "none")
    return {
        "AccountAttributes": [
            {"AttributeName": name, "AttributeValues": [{"AttributeValue": value}]}
            for name, value in {"supported-platforms": "VPC", "default-vpc": default}.items()
            if name in (given.get("AttributeNames") or [name])
        ]
    }
