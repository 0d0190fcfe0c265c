"""Elastic IP addresses."""

from ...refusals import Refusal
from ..query.records import Record, account, pick, region
from .interfaces import interfaces_of, new_public_address
from .kind import API, invalid, new_id
from .kinds import ADDRESSES, INSTANCES, INTERFACES


@ADDRESSES.derives
def _view(address: Record) -> Record:
    if not address.get("NetworkInterfaceId"):
        return {}
    return pick(INTERFACES.of(address).get("Attachment", {}), "InstanceId") | {"NetworkInterfaceOwnerId": account()}


def _address_in(given: Record) -> Record:
    if given.get("AllocationId") or not given.get("PublicIp"):
        return ADDRESSES.of(given)
    for address in ADDRESSES.where(PublicIp=given["PublicIp"]):
        return address
    raise Refusal("InvalidAddress.NotFound", f"Address '{given['PublicIp']}' not found.")


def check_unassociated(address: Record) -> None:
    if association := address.get("AssociationId"):
        raise Refusal(
            "Resource.AlreadyAssociated",
            f"resource {address['AllocationId']} is already associated with associate-id {association}",
        )


def associate(address: Record, interface: Record, private: str | None = None) -> None:
    target = pick(interface, "NetworkInterfaceId") | {"PrivateIpAddress": private or interface["PrivateIpAddress"]}
    for earlier in ADDRESSES.where(**target):
        _disassociate(earlier)
    address.update(target, AssociationId=new_id("eipassoc"))


def _disassociate(address: Record) -> None:
    address.update(AssociationId=None, NetworkInterfaceId=None, PrivateIpAddress=None)


@API.action
def allocate_address(given: Record) -> Record:
    defaults = {"PublicIpv4Pool": "amazon", "NetworkBorderGroup": region()}
    return ADDRESSES.create(given, defaults, Domain="vpc", PublicIp=new_public_address())


@API.action
def describe_addresses(given: Record) -> Record:
    named = [_address_in({"PublicIp": one})["AllocationId"] for one in given.get("PublicIps", [])]
    return {"Addresses": ADDRESSES.select(given, given.get("AllocationIds", []) + named)}


@API.action
def describe_addresses_attribute(given: Record) -> Record:
    return {"Addresses": ADDRESSES.select({}, given.get("AllocationIds"))}


@API.action
def associate_address(given: Record) -> Record:
    address = _address_in(given)
    interfaces = [INTERFACES.of(given)] if given.get("NetworkInterfaceId") else interfaces_of(INSTANCES.of(given))
    if not interfaces:
        raise Refusal(
            "InvalidInstanceID", f"The instance '{given['InstanceId']}' is not in a valid state for this operation."
        )
    private = given.get("PrivateIpAddress")
    if private and private not in interfaces[0]["PrivateIpAddresses"]:
        raise invalid(f"The private IP address {private} is not assigned to {interfaces[0]['NetworkInterfaceId']}")
    if given.get("AllowReassociation") is False or _is_managed(address):
        check_unassociated(address)
    associate(address, interfaces[0], private)
    return address


def _is_managed(address: Record) -> bool:
    return bool(address.get("NetworkInterfaceId") and INTERFACES.of(address)["RequesterManaged"])


@API.action
def disassociate_address(given: Record) -> None:
    wanted = given.get("AssociationId")
    for address in ADDRESSES.where(AssociationId=wanted) if wanted else [_address_in(given)]:
        if _is_managed(address):
            raise Refusal("AuthFailure", "You do not have permission to access the specified resource.")
        _disassociate(address)
        return
    raise Refusal("InvalidAssociationID.NotFound", f"The association ID '{wanted}' does not exist")


@API.action
def release_address(given: Record) -> None:
    address = _address_in(given)
    if address.get("AssociationId"):
        raise Refusal("InvalidIPAddress.InUse", f"Address {address['PublicIp']} is in use.")
    ADDRESSES.delete(address)
