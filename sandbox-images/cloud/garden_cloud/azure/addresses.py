"""Address prefixes, and the private addresses handed out from them."""

from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network
from typing import Any

from .errors import ArmError, Document, field

Prefix = IPv4Network | IPv6Network

# Azure keeps the first four addresses of a subnet, and the last.
RESERVED = 4


def parse_prefixes(texts: list[Any], owner: str) -> list[Prefix]:
    if not texts:
        raise ArmError("NoAddressPrefixOrPoolProvided", f"Resource {owner} needs at least one address prefix.")
    return [_parse_prefix(str(text), owner) for text in texts]


def _parse_prefix(text: str, owner: str) -> Prefix:
    address, _, length = text.partition("/")
    try:
        prefix = ip_network(f"{address}/{int(length)}", strict=False)
    except ValueError:
        message = f"Address prefix {text} of resource {owner} is not formatted correctly, as 10.0.0.0/24 is."
        raise ArmError("InvalidAddressPrefixFormat", message) from None
    if prefix.network_address != ip_address(address):
        message = f"The address prefix {text} in resource {owner} has an invalid CIDR notation. It should be {prefix}."
        raise ArmError("InvalidCIDRNotation", message)
    return prefix


def prefixes_of(subnet: Document) -> list[Prefix]:
    properties = subnet["properties"]
    one = properties.get("addressPrefix")
    return parse_prefixes([one] if one else field(properties, "addressPrefixes", list, []), subnet["id"])


def free_address(subnet: Document, taken: set[str]) -> str:
    for prefix in prefixes_of(subnet):
        for index in range(RESERVED, prefix.num_addresses - 1):
            if str(prefix[index]) not in taken:
                return str(prefix[index])
    raise ArmError("SubnetIsFull", f"Subnet {subnet['name']} does not have enough capacity for 1 IP addresses.")


def static_address(text: str, subnet: Document, taken: set[str]) -> str:
    try:
        address = ip_address(text)
    except ValueError:
        raise ArmError("InvalidRequestFormat", f"'{text}' is not a valid IP address.") from None
    prefix = next((prefix for prefix in prefixes_of(subnet) if address in prefix), None)
    if not prefix:
        message = f"Private static IP address {address} does not belong to the range of subnet {subnet['name']}."
        raise ArmError("PrivateIPAddressNotInSubnet", message)
    if not RESERVED <= int(address) - int(prefix[0]) < prefix.num_addresses - 1:
        message = f"Private static IP address {address} falls within the reserved range of subnet prefix {prefix}."
        raise ArmError("PrivateIPAddressInReservedRange", message)
    if str(address) in taken:
        raise ArmError("PrivateIPAddressIsAllocated", f"The private IP address {address} is already allocated.")
    return str(address)
