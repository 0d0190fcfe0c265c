"""Instance types. The names are those of AWS's model, and the sizes follow from the names by AWS's convention."""

import re
from functools import cache

from ...refusals import Refusal
from ..query.records import Record, region
from .filters import filtered
from .kind import API, invalid
from .zones import zones

_BURSTABLE_MEMORY = {"nano": 512, "micro": 1024, "small": 2048, "medium": 4096}
_GIB_FOR_EACH_CPU = {"a": 2, "c": 2, "r": 8, "i": 8, "z": 8, "d": 8, "p": 8, "x": 16, "u": 32}


@cache
def _names() -> frozenset[str]:
    return frozenset(API.model.shape_for("InstanceType").enum)


def type_named(name: str) -> Record:
    if name not in _names():
        raise invalid(f"Invalid value '{name}' for InstanceType.")
    return _details(name)


def _details(name: str) -> Record:
    family, _, size = name.partition(".")
    arm = bool(re.match(r"a1|mac[2-]|[a-z]+\d+g", family))
    burstable = bool(re.match(r"t\d", family))
    if multiple := re.search(r"(\d*)xl", size):
        cpus = 4 * int(multiple[1] or 1)
    elif size in ("large", "metal"):
        cpus = 2 if size == "large" else 64 if arm else 96
    else:
        cpus = 2 if burstable and (family not in ("t1", "t2") or size == "medium") else 1
    threads = 1 if arm or cpus == 1 or family == "t2" or re.match(r"[cmr][78]a", family) else 2
    memory = cpus * 1024 * _GIB_FOR_EACH_CPU.get(family[0], 4)
    return {
        "InstanceType": name,
        "CurrentGeneration": not re.match(r"t1|[cm][1-4]$|r[34]$|i2$", family),
        "FreeTierEligible": name in ("t3.micro", "t3.small", "t4g.micro", "t4g.small"),
        "BurstablePerformanceSupported": burstable,
        "BareMetal": size.startswith("metal"),
        "Hypervisor": "xen" if re.match(r"t[12]|[cmr][1-4]$", family) else "nitro",
        "SupportedUsageClasses": ["on-demand", "spot"],
        "SupportedRootDeviceTypes": ["ebs"],
        "SupportedVirtualizationTypes": ["hvm"],
        "ProcessorInfo": {"SupportedArchitectures": ["arm64" if arm else "x86_64"]},
        "VCpuInfo": {"DefaultVCpus": cpus, "DefaultCores": cpus // threads, "DefaultThreadsPerCore": threads},
        "MemoryInfo": {"SizeInMiB": _BURSTABLE_MEMORY.get(size, memory) if burstable else memory},
        "InstanceStorageSupported": bool(re.match(r"[di]\w?\d|[a-z]+\d+[a-z]*d", family)),
        "EbsInfo": {"EbsOptimizedSupport": "unsupported" if family in ("t1", "t2") else "default"},
        "NetworkInfo": {"Ipv6Supported": True, "EfaSupported": False, "MaximumNetworkCards": 1},
        "PlacementGroupInfo": {"SupportedStrategies": ["partition", "spread"] + ([] if burstable else ["cluster"])},
    }


@API.action
def describe_instance_types(given: Record) -> Record:
    names = given.get("InstanceTypes") or sorted(_names())
    if unknown := [name for name in names if name not in _names()]:
        raise Refusal(
            "InvalidInstanceType", f"The following supplied instance types do not exist: [{', '.join(unknown)}]"
        )
    aliases = {"vcpu-info.default-vcpus": "VCpuInfo.DefaultVCpus"}
    return {
        "InstanceTypes": filtered(list(map(_details, names)), given, API.model.shape_for("InstanceTypeInfo"), aliases)
    }


@API.action
def describe_instance_type_offerings(given: Record) -> Record:
    kind = given.get("LocationType", "region")
    places = {"availability-zone": list(zones()), "availability-zone-id": list(zones().values())}.get(kind, [region()])
    offers = [
        {"InstanceType": name, "LocationType": kind, "Location": place} for name in sorted(_names()) for place in places
    ]
    return {"InstanceTypeOfferings": filtered(offers, given, API.model.shape_for("InstanceTypeOffering"), {})}
