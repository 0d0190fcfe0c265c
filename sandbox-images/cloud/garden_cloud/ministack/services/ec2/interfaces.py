"""Network interfaces. Whatever lives in a subnet has one, which holds the subnet and its security groups."""

import ipaddress
import secrets
import time
from itertools import islice

from ...refusals import Refusal
from ..query.records import Record, account, now, pick
from .cidrs import ipv6_blocks, network, private_name, public_name
from .kind import API, invalid, new_id, unwrapped
from .kinds import ADDRESSES, GROUPS, INSTANCES, INTERFACES, SUBNETS, VPCS
from .security_groups import group_named, group_names

# Ranges kept for documentation, so that no address here is anyone's.
_PUBLIC_RANGES = ("203.0.113.0/24", "198.51.100.0/24", "192.0.2.0/24")
# Terraform waits for minutes unless it sees an attachment end. As on AWS, that shows only briefly.
_DETACHED_SECONDS = 5

INTERFACES.filter_by(
    {
        "addresses.private-ip-address": "PrivateIpAddresses.PrivateIpAddress",
        "addresses.primary": "PrivateIpAddresses.Primary",
        "addresses.association.public-ip": "PrivateIpAddresses.Association.PublicIp",
    }
)


def new_public_address() -> str:
    used = {one["PublicIp"] for one in ADDRESSES.all()} | {one.get("PublicIp") for one in INTERFACES.all()}
    free = [str(one) for cidr in _PUBLIC_RANGES for one in network(cidr).hosts() if str(one) not in used]
    if not free:
        raise Refusal("AddressLimitExceeded", "The maximum number of addresses has been reached.")
    return secrets.choice(free)


def public_association(interface: Record, private: str | None = None) -> Record | None:
    private = private or interface["PrivateIpAddress"]
    found = [
        pick(address, "PublicIp", "AllocationId", "AssociationId") | {"IpOwnerId": account()}
        for address in ADDRESSES.where(NetworkInterfaceId=interface["NetworkInterfaceId"], PrivateIpAddress=private)
    ]
    if interface.get("PublicIp") and private == interface["PrivateIpAddress"]:
        found.append({"PublicIp": interface["PublicIp"], "IpOwnerId": "amazon"})
    if not found:
        return None
    named = VPCS.of(interface)["EnableDnsHostnames"]
    return found[0] | {"PublicDnsName": public_name(found[0]["PublicIp"]) if named else ""}


@INTERFACES.derives
def _view(interface: Record) -> Record:
    addresses = [
        {
            "PrivateIpAddress": address,
            "Primary": address == interface["PrivateIpAddress"],
            "PrivateDnsName": private_name(address),
            "Association": public_association(interface, address),
        }
        for address in interface["PrivateIpAddresses"]
    ]
    return pick(addresses[0], "PrivateDnsName", "Association") | {
        "PrivateIpAddresses": addresses,
        "Ipv6Addresses": [{"Ipv6Address": address} for address in interface["Ipv6Addresses"]],
        "Groups": group_names(interface["GroupIds"]),
        "Status": "in-use" if interface.get("Attachment") else "available",
    }


def interfaces_of(instance: Record) -> list[Record]:
    found = [one for one in INTERFACES.all() if one.get("Attachment", {}).get("InstanceId") == instance["InstanceId"]]
    return sorted(found, key=lambda one: one["Attachment"]["DeviceIndex"])


def checked_groups(subnet: Record, group_ids: list[str] | None) -> list[str]:
    """The VPC's default group, if there are none."""
    for group_id in group_ids or []:
        if GROUPS.get(group_id)["VpcId"] != subnet["VpcId"]:
            raise Refusal(
                "InvalidParameter",
                f"Security group {group_id} and subnet {subnet['SubnetId']} belong to different networks.",
            )
    return list(dict.fromkeys(group_ids or [group_named("default", subnet["VpcId"])["GroupId"]]))


def _take(subnet: Record, field: str, wanted: list[str], more: int) -> list[str]:
    """Checks the addresses that are wanted, and adds more from the free ones."""
    if not wanted and more <= 0:
        return []
    cidr = subnet["CidrBlock"] if field == "PrivateIpAddresses" else next(iter(ipv6_blocks(subnet)), None)
    if not cidr:
        raise invalid(
            f"Subnet {subnet['SubnetId']} does not contain any {'IPv6' if subnet['CidrBlock'] else 'IPv4'} "
            "CIDR block ranges"
        )
    block = network(cidr)
    used = {address for one in INTERFACES.where(SubnetId=subnet["SubnetId"]) for address in one[field]}
    for text in wanted:
        try:
            address = ipaddress.ip_address(text)
        except ValueError:
            raise invalid(f"Invalid value '{text}' for PrivateIpAddress.") from None
        if address not in block:
            raise invalid(f"Address {text} does not fall within the subnet's address range")
        if not int(block[3]) < int(address) < int(block[-1]):
            raise invalid(f"Address {text} is in subnet's reserved address range")
        if text in used:
            raise Refusal("InvalidIPAddress.InUse", f"Address {text} is in use.")
    if len(wanted) + more > 50:
        raise Refusal("PrivateIpAddressLimitExceeded", "Number of private addresses will exceed limit.")
    # From the top down, since the addresses that people choose are mostly low.
    free = (str(block[place]) for place in range(block.num_addresses - 2, 3, -1))
    taken = list(islice((one for one in free if one not in used and one not in wanted), max(more, 0)))
    if len(taken) < more:
        raise Refusal(
            "InsufficientFreeAddressesInSubnet",
            f"There are not enough free addresses in subnet '{subnet['SubnetId']}' to satisfy the "
            "requested number of instances.",
        )
    return list(dict.fromkeys(wanted + taken))


def add_interface(given: Record) -> Record:
    subnet = SUBNETS.of(given)
    listed = given.get("PrivateIpAddresses", [])
    primary = [given["PrivateIpAddress"]] if given.get("PrivateIpAddress") else []
    primary += [API.need(one, "PrivateIpAddress") for one in listed if one.get("Primary")]
    others = [API.need(one, "PrivateIpAddress") for one in listed if not one.get("Primary")]
    more = given.get("SecondaryPrivateIpAddressCount", 0)
    first = _take(subnet, "PrivateIpAddresses", primary + others, 0 if primary else 1)
    addresses = _take(subnet, "PrivateIpAddresses", first if primary else first[-1:] + first[:-1], more)
    ipv6 = [API.need(one, "Ipv6Address") for one in given.get("Ipv6Addresses", [])]
    ipv6_count = given.get("Ipv6AddressCount", int(subnet["AssignIpv6AddressOnCreation"] and not ipv6))
    return INTERFACES.create(
        given,
        {"Description": "", "InterfaceType": "interface", "SourceDestCheck": True, "RequesterManaged": False},
        GroupIds=checked_groups(subnet, given.get("Groups")),
        PrivateIpAddress=addresses[0],
        PrivateIpAddresses=addresses,
        Ipv6Addresses=_take(subnet, "Ipv6Addresses", ipv6, ipv6_count),
        MacAddress=f"02:{secrets.token_bytes(5).hex(':')}",
        **pick(subnet, "VpcId", "AvailabilityZone", "AvailabilityZoneId"),
    )


def add_managed_interface(
    subnet_id: str, description: str, kind: str, groups: list[str], address: str | None = None
) -> Record:
    """One that AWS makes for a load balancer, a gateway or an endpoint."""
    given = {"SubnetId": subnet_id, "Description": description, "InterfaceType": kind, "PrivateIpAddress": address}
    interface = add_interface(given | {"Groups": groups, "RequesterManaged": True})
    attachment = {"AttachmentId": new_id("ela-attach"), "InstanceOwnerId": "amazon-aws", "Status": "attached"}
    interface.update(GroupIds=list(groups), Attachment=attachment | {"DeviceIndex": 1, "DeleteOnTermination": False})
    return interface


def remove_interface(interface: Record) -> None:
    for address in ADDRESSES.where(NetworkInterfaceId=interface["NetworkInterfaceId"]):
        address.update(AssociationId=None, NetworkInterfaceId=None, PrivateIpAddress=None)
    INTERFACES.delete(interface)


def remove_managed_interfaces(description: str) -> None:
    for interface in INTERFACES.where(Description=description, RequesterManaged=True):
        remove_interface(interface)


def check_unattached(interface: Record) -> None:
    if interface.get("Attachment"):
        raise Refusal("InvalidNetworkInterface.InUse", f"Interface: [{interface['NetworkInterfaceId']}] in use.")


def attach(interface: Record, instance_id: str, place: Record) -> None:
    defaults = {"DeviceIndex": 0, "NetworkCardIndex": 0, "DeleteOnTermination": False}
    interface["Attachment"] = (defaults | pick(place, *defaults)) | {
        "AttachmentId": new_id("eni-attach"),
        "InstanceId": instance_id,
        "InstanceOwnerId": account(),
        "Status": "attached",
        "AttachTime": now(),
    }


@API.action
def create_network_interface(given: Record) -> Record:
    return {"NetworkInterface": INTERFACES.show(add_interface(given))}


@API.action
def describe_network_interfaces(given: Record) -> Record:
    found = INTERFACES.select(given, given.get("NetworkInterfaceIds"))
    for interface in INTERFACES.all() if not found else []:
        ended = interface.get("Detached", {})
        asked = [{"Name": "attachment.attachment-id", "Values": [ended.get("AttachmentId")]}]
        if given.get("Filters") == asked and time.time() < ended["At"] + _DETACHED_SECONDS:
            found.append(INTERFACES.show(interface) | {"Attachment": ended})
    return {"NetworkInterfaces": found}


@API.action
def delete_network_interface(given: Record) -> None:
    interface = INTERFACES.of(given)
    if interface.get("Attachment"):
        raise invalid(f"Network interface '{given['NetworkInterfaceId']}' is currently in use.")
    remove_interface(interface)


@API.action
def attach_network_interface(given: Record) -> Record:
    interface, instance = INTERFACES.of(given), INSTANCES.of(given)
    check_unattached(interface)
    if interface["AvailabilityZone"] != instance["Placement"]["AvailabilityZone"]:
        raise Refusal(
            "InvalidParameterCombination",
            "You may not attach a network interface to an instance if they are not in the same availability zone",
        )
    if any(one["Attachment"]["DeviceIndex"] == given["DeviceIndex"] for one in interfaces_of(instance)):
        raise invalid(
            f"Instance '{given['InstanceId']}' already has an interface attached at device index "
            f"'{given['DeviceIndex']}'."
        )
    attach(interface, given["InstanceId"], given)
    return dict(interface["Attachment"])


@API.action
def detach_network_interface(given: Record) -> None:
    for interface in INTERFACES.all():
        if interface.get("Attachment", {}).get("AttachmentId") == given["AttachmentId"]:
            if interface["RequesterManaged"]:
                raise Refusal("OperationNotPermitted", "You are not allowed to manage 'ela-attach' attachments.")
            if interface["Attachment"]["DeviceIndex"] == 0:
                raise Refusal("OperationNotPermitted", "The network interface at device index 0 cannot be detached.")
            interface["Detached"] = interface.pop("Attachment") | {"Status": "detached", "At": time.time()}
            return
    raise Refusal("InvalidAttachmentID.NotFound", f"Interface attachment '{given['AttachmentId']}' does not exist.")


@API.action
def modify_network_interface_attribute(given: Record) -> None:
    interface = INTERFACES.of(given)
    if given.get("Groups"):
        interface["GroupIds"] = checked_groups(SUBNETS.of(interface), given["Groups"])
    interface.update(pick(unwrapped(given), "Description", "SourceDestCheck"))
    interface.get("Attachment", {}).update(pick(given.get("Attachment", {}), "DeleteOnTermination"))


@API.action
def assign_private_ip_addresses(given: Record) -> Record:
    interface, wanted = INTERFACES.of(given), given.get("PrivateIpAddresses", [])
    added = _take(SUBNETS.of(interface), "PrivateIpAddresses", wanted, given.get("SecondaryPrivateIpAddressCount", 0))
    interface["PrivateIpAddresses"] += added
    return given | {"AssignedPrivateIpAddresses": [{"PrivateIpAddress": address} for address in added]}


@API.action
def unassign_private_ip_addresses(given: Record) -> None:
    interface = INTERFACES.of(given)
    primary, *others = interface["PrivateIpAddresses"]
    interface["PrivateIpAddresses"] = [
        primary,
        *(one for one in others if one not in given.get("PrivateIpAddresses", [])),
    ]


@API.action
def assign_ipv6_addresses(given: Record) -> Record:
    interface = INTERFACES.of(given)
    added = _take(
        SUBNETS.of(interface), "Ipv6Addresses", given.get("Ipv6Addresses", []), given.get("Ipv6AddressCount", 0)
    )
    interface["Ipv6Addresses"] += added
    return given | {"AssignedIpv6Addresses": added}


@API.action
def unassign_ipv6_addresses(given: Record) -> Record:
    interface, gone = INTERFACES.of(given), given.get("Ipv6Addresses", [])
    interface["Ipv6Addresses"] = [one for one in interface["Ipv6Addresses"] if one not in gone]
    return given | {"UnassignedIpv6Addresses": gone}
