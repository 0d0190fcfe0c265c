"""The public images, under their real owners and names, and the SSM parameters that point to them.

As on AWS, an image has a different id in each region, and each has an older release beside it.
"""

import json
from dataclasses import dataclass
from functools import cache

from ..query.records import Record, region
from .kind import fixed_id

_RELEASES = ("20260302", "20260413")
_AMAZON, _CANONICAL, _ECS, _EKS = "137112412989", "099720109477", "591542846629", "602401143452"
_LINUX = "/aws/service/ami-amazon-linux-latest"
_KUBERNETES = ("1.31", "1.32", "1.33", "1.34", "1.35")


@dataclass(frozen=True)
class _Family:
    owner: str
    # With {} for the date of a release.
    name: str
    description: str
    architecture: str
    # Those that hold the newest release's id.
    parameters: tuple[str, ...] = ()
    size: int = 8
    volume_type: str = "gp3"
    root: str = "/dev/xvda"
    platform: str = "Linux/UNIX"


def _amazon_linux(arch: str) -> list[_Family]:
    found = [
        _Family(
            _AMAZON,
            f"al2023-ami-{edition}2023.11.{{}}.0-kernel-{kernel}-{arch}",
            f"Amazon Linux 2023 AMI {arch} HVM kernel-{kernel}",
            arch,
            tuple(f"{_LINUX}/al2023-ami-{edition}kernel-{name}-{arch}" for name in names),
            size,
        )
        for edition, size in (("", 8), ("minimal-", 2))
        for kernel, names in (("6.1", ("default", "6.1")), ("6.12", ("6.12",)))
    ]
    return found + [
        _Family(
            _AMAZON,
            f"amzn2-ami-{kernel}hvm-2.0.{{}}.0-{arch}-gp2",
            f"Amazon Linux 2 AMI {arch} HVM gp2",
            arch,
            (f"{_LINUX}/amzn2-ami-{kernel}hvm-{arch}-gp2",),
            volume_type="gp2",
        )
        for kernel in ("", "kernel-5.10-")
    ]


def _for_containers(arch: str) -> list[_Family]:
    ecs, part = "/aws/service/ecs/optimized-ami", "/arm64" if arch == "arm64" else ""
    names = {
        f"al2023-ami-ecs-hvm-2023.0.{{}}-kernel-6.1-{arch}": f"{ecs}/amazon-linux-2023{part}/recommended/image_id",
        f"amzn2-ami-ecs-hvm-2.0.{{}}-{arch}-ebs": f"{ecs}/amazon-linux-2{part}/recommended/image_id",
    }
    found = [_Family(_ECS, name, f"Amazon Linux AMI {arch} ECS HVM", arch, (names[name],), 30) for name in names]
    return found + [
        _Family(
            _EKS,
            f"amazon-eks-node-al2023-{arch}-standard-{version}-v{{}}",
            f"EKS-optimized Kubernetes node based on Amazon Linux 2023, (k8s: {version}.0)",
            arch,
            (f"/aws/service/eks/optimized-ami/{version}/amazon-linux-2023/{arch}/standard/recommended/image_id",),
            20,
        )
        for version in _KUBERNETES
    ]


def _distributions(arch: str) -> list[_Family]:
    cpu = "amd64" if arch == "x86_64" else arch
    found = [
        _Family(
            _CANONICAL,
            f"ubuntu/images/{folder}/ubuntu-{name}-{version}-{cpu}-server-{{}}",
            f"Canonical, Ubuntu, {version}, {cpu} {name} image",
            arch,
            tuple(
                f"/aws/service/canonical/ubuntu/server/{release}/stable/current/{cpu}/hvm/ebs-{disk}/ami-id"
                for release in (name, version)
            ),
            volume_type=disk,
            root="/dev/sda1",
        )
        for name, version, folder, disk in (
            ("focal", "20.04", "hvm-ssd", "gp2"),
            ("jammy", "22.04", "hvm-ssd", "gp2"),
            ("noble", "24.04", "hvm-ssd-gp3", "gp3"),
        )
    ]
    found += [
        _Family(
            "136693071363",
            f"debian-{version}-{cpu}-{{}}-2400",
            f"Debian {version}",
            arch,
            tuple(f"/aws/service/debian/release/{release}/latest/{cpu}" for release in (name, version)),
        )
        for name, version in (("bookworm", "12"), ("trixie", "13"))
    ]
    name, platform = f"RHEL-9.6.0_HVM-{{}}-{arch}-0-Hourly2-GP3", "Red Hat Enterprise Linux"
    return [
        *found,
        _Family("309956199498", name, "Provided by Red Hat, Inc.", arch, (), 10, "gp3", "/dev/sda1", platform),
    ]


def _windows(year: int) -> _Family:
    name = f"Windows_Server-{year}-English-Full-Base"
    parameters = (f"/aws/service/ami-windows-latest/{name}",)
    description = f"Microsoft Windows Server {year} Full Locale English AMI provided by Amazon"
    return _Family("801119661308", f"{name}-{{}}", description, "x86_64", parameters, 30, "gp2", "/dev/sda1", "Windows")


@cache
def _families() -> list[_Family]:
    """Newest first, so that a loose search finds Amazon Linux 2023 for x86."""
    makers = (_amazon_linux, _distributions, _for_containers)
    found = [family for make in makers for arch in ("x86_64", "arm64") for family in make(arch)]
    return found + [_windows(year) for year in (2025, 2022, 2019)]


def _image(family: _Family, release: str, place: int) -> Record:
    windows = family.platform == "Windows"
    year, month, day = release[:4], release[4:6], release[6:]
    name = family.name.format(f"{year}.{month}.{day}" if windows else release)
    disk = {"SnapshotId": fixed_id("snap", name), "VolumeSize": family.size, "VolumeType": family.volume_type}
    return {
        "ImageId": fixed_id("ami", name),
        "Name": name,
        "Description": family.description,
        "OwnerId": family.owner,
        "ImageOwnerAlias": "amazon",
        "ImageLocation": f"amazon/{name}",
        "CreationDate": f"{year}-{month}-{day}T20:{59 - place:02}:00.000Z",
        "Architecture": family.architecture,
        "Platform": "windows" if windows else None,
        "PlatformDetails": family.platform,
        "RootDeviceName": family.root,
        "BlockDeviceMappings": [
            {"DeviceName": family.root, "Ebs": disk | {"DeleteOnTermination": True, "Encrypted": False}}
        ],
        "ImdsSupport": "v2.0" if "al2023" in name or "noble" in name else None,
        "BootMode": "uefi" if family.architecture == "arm64" else "uefi-preferred",
        "Public": True,
    } | COMMON


COMMON = {
    "State": "available",
    "ImageType": "machine",
    "RootDeviceType": "ebs",
    "VirtualizationType": "hvm",
    "Hypervisor": "xen",
    "EnaSupport": True,
    "SriovNetSupport": "simple",
    "UsageOperation": "RunInstances",
}


@cache
def _images_of(_region: str) -> list[Record]:
    return [_image(family, release, place) for place, family in enumerate(_families()) for release in _RELEASES]


def public_images() -> list[Record]:
    return _images_of(region())


def public_parameters() -> dict[str, str]:
    found = {}
    for place, family in enumerate(_families()):
        image = _image(family, _RELEASES[-1], place)
        for name in family.parameters:
            found[name] = image["ImageId"]
            if name.endswith("/image_id"):
                details = {"image_id": image["ImageId"], "image_name": image["Name"]}
                if family.owner == _EKS:
                    details["release_version"] = f"{name.split('/')[5]}.0-{_RELEASES[-1]}"
                folder = name.removesuffix("/image_id")
                found |= {f"{folder}/{key}": value for key, value in details.items()} | {folder: json.dumps(details)}
    return found
