"""NAT gateways."""

from ...refusals import Refusal
from ..query.records import Record, now, pick
from .addresses import associate
from .interfaces import (
    add_managed_interface,
    assign_private_ip_addresses,
    public_association,
    remove_managed_interfaces,
)
from .kind import API
from .kinds import ADDRESSES, INTERFACES, NAT_GATEWAYS, SUBNETS, VPCS

NAT_GATEWAYS.described_by("DescribeNatGateways")


def _description(gateway: Record) -> str:
    return f"Interface for NAT Gateway {gateway['NatGatewayId']}"


@NAT_GATEWAYS.derives
def _view(gateway: Record) -> Record:
    return {
        "NatGatewayAddresses": [
            (public_association(interface, address) or {})
            | pick(interface, "NetworkInterfaceId")
            | {"PrivateIp": address, "IsPrimary": address == interface["PrivateIpAddress"], "Status": "succeeded"}
            for interface in INTERFACES.where(Description=_description(gateway), RequesterManaged=True)
            for address in interface["PrivateIpAddresses"]
        ]
    }


@API.action
def create_nat_gateway(given: Record) -> Record:
    defaults = {"ConnectivityType": "public", "AvailabilityMode": "zonal", "State": "available", "CreateTime": now()}
    if given.get("AvailabilityMode") == "regional":
        return _create_regional(given, defaults)
    subnet = SUBNETS.of(given)
    public = given.get("ConnectivityType", "public") == "public"
    allocations = [API.need(given, "AllocationId"), *given.get("SecondaryAllocationIds", [])] if public else []
    addresses = list(map(ADDRESSES.get, allocations))
    for address in addresses:
        if address.get("AssociationId"):
            raise Refusal(
                "Resource.AlreadyAssociated", f"Elastic IP address [{address['AllocationId']}] is already associated"
            )
    NAT_GATEWAYS.tags_in(given)
    interface = add_managed_interface(subnet["SubnetId"], "", "nat_gateway", [], given.get("PrivateIpAddress"))
    gateway = NAT_GATEWAYS.create(given, defaults, VpcId=subnet["VpcId"])
    interface["Description"] = _description(gateway)
    listed = given.get("SecondaryPrivateIpAddresses", [])
    count = 0 if listed else given.get("SecondaryPrivateIpAddressCount", len(addresses) - 1)
    assign_private_ip_addresses(interface | {"PrivateIpAddresses": listed, "SecondaryPrivateIpAddressCount": count})
    for address, private in zip(addresses, interface["PrivateIpAddresses"], strict=False):
        associate(address, interface, private)
    return {"NatGateway": NAT_GATEWAYS.show(gateway)}


def _create_regional(given: Record, defaults: Record) -> Record:
    VPCS.of(given)
    if given.get("AvailabilityZoneAddresses"):
        raise Refusal(
            "Unsupported", "This sandbox emulates regional NAT gateways only with addresses that AWS chooses."
        )
    gateway = NAT_GATEWAYS.create(given, defaults, AutoProvisionZones="enabled", AutoScalingIps="enabled")
    return {"NatGateway": NAT_GATEWAYS.show(gateway)}


@API.action
def delete_nat_gateway(given: Record) -> Record:
    gateway = NAT_GATEWAYS.of(given)
    remove_managed_interfaces(_description(gateway))
    NAT_GATEWAYS.delete(gateway)
    return given
