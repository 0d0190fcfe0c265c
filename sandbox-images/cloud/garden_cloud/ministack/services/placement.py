"""What services that put something in a VPC ask of EC2."""

from collections.abc import Iterable

from ...gateway.messages import Document
from ..patching import service_module


def subnet(subnet_id: str) -> Document | None:
    return _stored("_subnets", subnet_id)


def security_group(group_id: str) -> Document | None:
    return _stored("_security_groups", group_id)


def zones_of(subnet_ids: Iterable[str]) -> list[str]:
    return sorted({found["AvailabilityZone"] for found in map(subnet, subnet_ids) if found})


def _stored(store: str, key: str) -> Document | None:
    ec2 = service_module("ec2")
    ec2._ensure_defaults_initialized()
    found: Document | None = getattr(ec2, store).get(key)
    return found
