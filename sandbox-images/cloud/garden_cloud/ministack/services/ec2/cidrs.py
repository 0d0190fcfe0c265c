"""Address ranges, and the names that go with addresses."""

import ipaddress
from collections.abc import Iterable

from ..query.records import Record, region
from .kind import invalid

Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def network(cidr: str, parameter: str = "cidrBlock", version: int | None = None) -> Network:
    """Like AWS, clears the host bits."""
    try:
        parsed = ipaddress.ip_network(cidr, strict=False)
        if cidr.endswith(f"/{parsed.prefixlen}") and version in (None, parsed.version):
            return parsed
    except ValueError:
        pass
    raise invalid(f"Value ({cidr}) for parameter {parameter} is invalid. This is not a valid CIDR block.")


def inside(inner: Network, cidrs: Iterable[str]) -> bool:
    return any(inner.overlaps(outer) and inner.prefixlen >= outer.prefixlen for outer in map(network, cidrs))


def overlaps(one: Network, cidrs: Iterable[str]) -> bool:
    return any(one.overlaps(network(other)) for other in cidrs)


def ipv4_blocks(vpc: Record) -> list[str]:
    return [one["CidrBlock"] for one in vpc["CidrBlockAssociationSet"]]


def ipv6_blocks(vpc_or_subnet: Record) -> list[str]:
    return [one["Ipv6CidrBlock"] for one in vpc_or_subnet["Ipv6CidrBlockAssociationSet"]]


def private_domain() -> str:
    return "ec2.internal" if region() == "us-east-1" else f"{region()}.compute.internal"


def private_name(address: str) -> str:
    return f"ip-{address.replace('.', '-')}.{private_domain()}"


def public_name(address: str) -> str:
    domain = "compute-1" if region() == "us-east-1" else f"{region()}.compute"
    return f"ec2-{address.replace('.', '-')}.{domain}.amazonaws.com"
