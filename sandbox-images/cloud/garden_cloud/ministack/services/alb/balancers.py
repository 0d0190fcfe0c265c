"""Load balancers, each with a network interface in each of its subnets."""

import secrets

from ...refusals import Refusal
from ..ec2.addresses import associate
from ..ec2.interfaces import add_managed_interface, remove_managed_interfaces
from ..ec2.kinds import ADDRESSES, GROUPS, SUBNETS
from ..ec2.security_groups import group_named
from ..query.records import Record, now, pick, region
from .listeners import remove_listener
from .stores import API, BALANCERS, LISTENERS, check_name, invalid, misconfigured

_SHORT_TYPES = {"application": "app", "network": "net", "gateway": "gwy"}
_INTERFACE_TYPES = {"application": "interface", "network": "network_load_balancer", "gateway": "gateway_load_balancer"}
# Of application and of network load balancers. Other regions get those of the first.
_HOSTED_ZONES = {
    "us-east-1": ("Z35SXDOTRQ7X7K", "Z26RNL4JYFTOTI"),
    "us-east-2": ("Z3AADJGX6KTTL2", "ZLMOA37VPKANP"),
    "us-west-2": ("Z1H1FL5HABSF5", "Z18D5FSROUN65G"),
    "eu-west-1": ("Z32O12XQLNTSW2", "Z2IFOLAFXWLO4F"),
    "eu-central-1": ("Z215JYRZR1TBD5", "Z3F0SRJ5LGBH90"),
}


def _placement(given: Record, kind: str) -> Record:
    mappings = given.get("SubnetMappings") or [{"SubnetId": one} for one in given.get("Subnets", [])]
    for mapping in mappings:
        if mapping.get("SubnetId") not in SUBNETS.store:
            raise Refusal("SubnetNotFound", f"The subnet ID '{mapping.get('SubnetId')}' is not valid")
        if mapping.get("AllocationId") and mapping["AllocationId"] not in ADDRESSES.store:
            raise Refusal("AllocationIdNotFound", f"The allocation ID '{mapping['AllocationId']}' does not exist")
    subnets = list(map(SUBNETS.of, mappings))
    if len({subnet["VpcId"] for subnet in subnets}) > 1:
        raise misconfigured("Subnets must belong to the same VPC")
    if len({subnet["AvailabilityZone"] for subnet in subnets}) < len(subnets):
        raise misconfigured("A load balancer cannot be attached to multiple subnets in the same Availability Zone")
    if kind == "application" and len(subnets) < 2:
        raise invalid("At least two subnets in two different Availability Zones must be specified")
    if not subnets:
        raise invalid("At least one subnet must be specified")
    zones = [
        {
            "ZoneName": subnet["AvailabilityZone"],
            "SubnetId": subnet["SubnetId"],
            "LoadBalancerAddresses": [mapping] if len(mapping) > 1 else [],
        }
        for subnet, mapping in zip(subnets, mappings, strict=True)
    ]
    return {"VpcId": subnets[0]["VpcId"], "AvailabilityZones": zones}


def _check_groups(group_ids: list[str], vpc_id: str) -> None:
    for group_id in group_ids:
        if group_id not in GROUPS.store:
            raise Refusal("InvalidSecurityGroup", f"Security group '{group_id}' does not exist")
        if GROUPS.get(group_id)["VpcId"] != vpc_id:
            raise misconfigured("One or more security groups are invalid")


def _description(balancer: Record) -> str:
    return f"ELB {BALANCERS.path(balancer)}"


def _place_interfaces(balancer: Record) -> None:
    remove_managed_interfaces(_description(balancer))
    for zone in balancer["AvailabilityZones"]:
        chosen: Record = next(iter(zone["LoadBalancerAddresses"]), {})
        kind, groups = _INTERFACE_TYPES[balancer["Type"]], balancer["SecurityGroups"]
        interface = add_managed_interface(
            zone["SubnetId"], _description(balancer), kind, groups, chosen.get("PrivateIPv4Address")
        )
        if chosen.get("AllocationId"):
            associate(ADDRESSES.of(chosen), interface)
            chosen["IpAddress"] = ADDRESSES.of(chosen)["PublicIp"]


@API.action
def create_load_balancer(given: Record) -> Record:
    name, kind = given["Name"], given.get("Type", "application")
    check_name(name, "The load balancer")
    if kind not in _SHORT_TYPES:
        raise invalid(f"'{kind}' is not a valid load balancer type")
    settings = {"Type": kind, "IpAddressType": "ipv4", "Scheme": None if kind == "gateway" else "internet-facing"}
    settings |= {"LoadBalancerName": name} | given | _placement(given, kind)
    default = [group_named("default", settings["VpcId"])["GroupId"]] if kind == "application" else []
    settings["SecurityGroups"] = given.get("SecurityGroups") or default
    _check_groups(settings["SecurityGroups"], settings["VpcId"])
    for other in BALANCERS.where("LoadBalancerName", name):
        same = ("Type", "Scheme", "SecurityGroups", "AvailabilityZones")
        if pick(other, *same) == pick(settings, *same):
            return {"LoadBalancers": [other]}
        raise Refusal(
            "DuplicateLoadBalancerName",
            f"A load balancer with the same name '{name}' exists, but with different settings",
        )
    prefix = "internal-" if settings["Scheme"] == "internal" else ""
    host = f"{prefix}{name}-{secrets.randbelow(10**9)}.{region()}.elb"
    host = host if kind == "application" else f"{name}-{secrets.token_hex(8)}.elb.{region()}"
    zone = _HOSTED_ZONES.get(region(), _HOSTED_ZONES["us-east-1"])[kind != "application"]
    settings |= {"DNSName": f"{host}.amazonaws.com", "CanonicalHostedZoneId": zone, "CreatedTime": now()}
    balancer = BALANCERS.create(f"{_SHORT_TYPES[kind]}/{name}", settings | {"State": {"Code": "active"}})
    try:
        _place_interfaces(balancer)
    except Refusal:
        delete_load_balancer(balancer)
        raise
    return {"LoadBalancers": [balancer]}


@API.action
def describe_load_balancers(given: Record) -> Record:
    asked = [*map(BALANCERS.get, given.get("LoadBalancerArns", [])), *map(BALANCERS.named, given.get("Names", []))]
    return {"LoadBalancers": asked or BALANCERS.all()}


@API.action
def delete_load_balancer(given: Record) -> None:
    balancer_arn = given["LoadBalancerArn"]
    for balancer in BALANCERS.where("LoadBalancerArn", balancer_arn):
        if balancer["Attributes"].get("deletion_protection.enabled") == "true":
            raise Refusal(
                "OperationNotPermitted",
                f"Load balancer '{balancer_arn}' cannot be deleted because deletion protection is enabled",
            )
        for listener in LISTENERS.where("LoadBalancerArn", balancer_arn):
            remove_listener(listener)
        remove_managed_interfaces(_description(balancer))
        BALANCERS.delete(balancer)


@API.action
def set_subnets(given: Record) -> Record:
    balancer = BALANCERS.of(given)
    placement = _placement(given, balancer["Type"])
    if placement["VpcId"] != balancer["VpcId"]:
        raise misconfigured("Subnets must belong to the same VPC as the load balancer")
    balancer.update(placement | pick(given, "IpAddressType", "EnablePrefixForIpv6SourceNat"))
    _place_interfaces(balancer)
    return balancer


@API.action
def set_security_groups(given: Record) -> Record:
    balancer = BALANCERS.of(given)
    _check_groups(given["SecurityGroups"], balancer["VpcId"])
    balancer.update(given)
    _place_interfaces(balancer)
    return balancer | {"SecurityGroupIds": given["SecurityGroups"]}


@API.action
def set_ip_address_type(given: Record) -> Record:
    BALANCERS.of(given).update(given)
    return given


@API.action
def describe_capacity_reservation(given: Record) -> Record:
    balancer = BALANCERS.of(given)
    zones = balancer["AvailabilityZones"] if balancer.get("MinimumLoadBalancerCapacity") else []
    states = [{"AvailabilityZone": zone["ZoneName"], "State": {"Code": "provisioned"}} for zone in zones]
    return balancer | {"CapacityReservationState": states}


@API.action
def modify_capacity_reservation(given: Record) -> Record | None:
    BALANCERS.of(given)["MinimumLoadBalancerCapacity"] = given.get("MinimumLoadBalancerCapacity")
    return describe_capacity_reservation(given)
