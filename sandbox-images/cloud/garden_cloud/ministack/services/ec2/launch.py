"""Launches instances. All that a request names is checked before anything is made."""

from dataclasses import dataclass

from ...refusals import Refusal
from ..query.records import Record, account, merged, now, pick, without
from . import interfaces, volumes
from .images import image_for
from .instance_settings import metadata_defaults
from .instance_types import type_named
from .instances import RUNNING, check_architecture, cpu_options, live_instances, terminate
from .key_pairs import key_named
from .kind import API, add_tags, invalid, new_id
from .kinds import INSTANCES, INTERFACES, SNAPSHOTS, SPOT_REQUESTS, SUBNETS, VOLUMES
from .launch_templates import check_user_data, template_in, version_of
from .placement_groups import placement_group_named
from .profiles import associate_profile, profile_for
from .security_groups import default_vpc_id, group_named
from .zones import zone_in, zones

MOST_INSTANCES = 200

_DEFAULTS: Record = {
    "EbsOptimized": False,
    "DisableApiStop": False,
    "DisableApiTermination": False,
    "InstanceInitiatedShutdownBehavior": "stop",
    "Placement": {"Tenancy": "default", "GroupName": ""},
    "EnclaveOptions": {"Enabled": False},
    "HibernationOptions": {"Configured": False},
    "MaintenanceOptions": {"AutoRecovery": "default"},
    "MetadataOptions": {
        "State": "applied",
        "HttpEndpoint": "enabled",
        "HttpTokens": "optional",
        "HttpPutResponseHopLimit": 1,
        "HttpProtocolIpv6": "disabled",
        "InstanceMetadataTags": "disabled",
    },
}
_FROM_IMAGE = (
    *("ImageId", "Architecture", "Platform", "PlatformDetails", "UsageOperation", "RootDeviceName", "RootDeviceType"),
    *("VirtualizationType", "Hypervisor", "EnaSupport", "BootMode"),
)


@dataclass
class Launch:
    request: Record
    image: Record
    subnet: Record
    # What each network interface is to be, the primary first.
    interfaces: list[Record]
    # By device name.
    disks: dict[str, Record]
    profile: Record | None
    tags: dict[str, str]


def _with_template(given: Record) -> tuple[Record, dict[str, str]]:
    if not given.get("LaunchTemplate"):
        return given, {}
    version = version_of(template_in(given["LaunchTemplate"]), given["LaunchTemplate"].get("Version"))
    data = version["LaunchTemplateData"]
    # An empty profile in the request is Terraform's way of naming none.
    request = merged(
        data, given if any(given.get("IamInstanceProfile", {}).values()) else without(given, "IamInstanceProfile")
    )
    for name in ("TagSpecifications", "BlockDeviceMappings"):
        request[name] = data.get(name, []) + given.get(name, [])
    origin = {"id": version["LaunchTemplateId"], "version": str(version["VersionNumber"])}
    return request, {f"aws:ec2launchtemplate:{key}": value for key, value in origin.items()}


def _subnet(request: Record, primary: Record) -> Record:
    zone = zone_in(request.get("Placement", {}))
    if zone and zone not in zones():
        raise invalid(f"Invalid availability zone: [{zone}]")
    if primary.get("NetworkInterfaceId") or primary.get("SubnetId"):
        subnet = SUBNETS.of(INTERFACES.of(primary) if primary.get("NetworkInterfaceId") else primary)
        if zone not in (None, subnet["AvailabilityZone"]):
            raise invalid(
                f"Value ({zone}) for parameter availabilityZone is invalid. "
                f"Subnet '{subnet['SubnetId']}' is in the availability zone {subnet['AvailabilityZone']}"
            )
        return subnet
    for subnet in SUBNETS.where(VpcId=default_vpc_id(), DefaultForAz=True):
        if zone in (None, subnet["AvailabilityZone"]):
            return subnet
    raise Refusal(
        "MissingInput", f"No subnets found for the default VPC '{default_vpc_id()}'. Please specify a subnet."
    )


def _network(request: Record) -> tuple[Record, list[Record]]:
    wanted = sorted(request.get("NetworkInterfaces", []), key=lambda one: one.get("DeviceIndex", 0))
    groups, names = request.get("SecurityGroupIds", []), request.get("SecurityGroups", [])
    if wanted and (groups or names):
        raise Refusal(
            "InvalidParameterCombination",
            "Network interfaces and an instance-level security groups may not be specified on the same request",
        )
    if names and request.get("SubnetId"):
        raise Refusal("InvalidParameterCombination", "The parameter groupName cannot be used with the parameter subnet")
    primary = pick(request, "SubnetId", "PrivateIpAddress", "Ipv6Addresses", "Ipv6AddressCount")
    primary |= wanted[0] if wanted else {"Groups": groups + [group_named(name)["GroupId"] for name in names]}
    primary |= pick(request, "SubnetId")
    subnet = _subnet(request, primary)
    wanted = [one | pick(one if one.get("SubnetId") else subnet, "SubnetId") for one in (primary, *wanted[1:])]
    for one in wanted:
        if one.get("NetworkInterfaceId"):
            interfaces.check_unattached(INTERFACES.of(one))
        else:
            interfaces.checked_groups(SUBNETS.of(one), one.get("Groups"))
    return subnet, wanted


def _disks(request: Record, image: Record) -> dict[str, Record]:
    own = {one["DeviceName"]: one["Ebs"] for one in image.get("BlockDeviceMappings", []) if "Ebs" in one}
    disks = {name: without(disk, "Iops", "Throughput") for name, disk in own.items()}
    for mapping in request.get("BlockDeviceMappings", []):
        name = API.need(mapping, "DeviceName")
        if "Ebs" in mapping:
            disks[name] = disks.get(name, {}) | mapping["Ebs"]
        elif "NoDevice" in mapping:
            disks.pop(name, None)
    for name, disk in disks.items():
        least = (
            own[name].get("VolumeSize", 0)
            if name in own
            else SNAPSHOTS.of(disk)["VolumeSize"]
            if disk.get("SnapshotId")
            else 0
        )
        size = disk.get("VolumeSize", least)
        if not size:
            raise Refusal(
                "InvalidBlockDeviceMapping", f"The request must contain the parameter size or snapshotId for {name}"
            )
        if size < least:
            raise Refusal(
                "InvalidBlockDeviceMapping",
                f"Volume of size {size}GB is smaller than snapshot '{disk.get('SnapshotId')}', expect size "
                f">= {least}GB",
            )
        disks[name] = volumes.volume_settings(disk | {"Size": size})
    return disks


def checked_launch(given: Record) -> Launch:
    request, tags = _with_template(given)
    request = {"InstanceType": "m1.small"} | request
    image = image_for(API.need(request, "ImageId"))
    check_architecture(type_named(request["InstanceType"]), image)
    check_user_data(request.get("UserData", ""))
    if request.get("KeyName"):
        key_named(request["KeyName"])
    if group := request.get("Placement", {}).get("GroupName"):
        placement_group_named(group)
    for kind in (INSTANCES, INTERFACES, VOLUMES):
        kind.tags_in(request)
    wanted = request.get("IamInstanceProfile", {})
    profile = profile_for(wanted) if any(wanted.values()) else None
    return Launch(request, image, *_network(request), _disks(request, image), profile, tags)


def defaults_of(launch: Launch) -> Record:
    """The instance's settings where the request has none."""
    request, subnet = launch.request, launch.subnet
    defaults = _DEFAULTS | {
        "CapacityReservationSpecification": request.get("CapacityReservationSpecification")
        or {"CapacityReservationPreference": "open"},
        "CpuOptions": cpu_options(request["InstanceType"]),
        "PrivateDnsNameOptions": subnet["PrivateDnsNameOptionsOnLaunch"],
        "CreditSpecification": {
            "CpuCredits": "unlimited" if request["InstanceType"].startswith(("t3", "t4")) else "standard"
        },
    }
    if launch.image.get("ImdsSupport"):
        defaults = merged(defaults, {"MetadataOptions": {"HttpTokens": "required", "HttpPutResponseHopLimit": 2}})
    return merged(defaults, {"MetadataOptions": metadata_defaults()})


def _record(launch: Launch, reservation_id: str) -> Record:
    request, subnet, defaults = launch.request, launch.subnet, defaults_of(launch)
    settings = pick(request, *defaults, "InstanceType", "KeyName", "UserData", "TagSpecifications")
    instance = INSTANCES.create(
        merged(settings, {"Placement": pick(subnet, "AvailabilityZone", "AvailabilityZoneId")}),
        defaults | pick(launch.image, *_FROM_IMAGE),
        ReservationId=reservation_id,
        State=RUNNING,
        LaunchTime=now(),
        AmiLaunchIndex=0,
        Monitoring={"State": "enabled" if request.get("Monitoring", {}).get("Enabled") else "disabled"},
    )
    add_tags(instance["InstanceId"], launch.tags)
    return instance


def _equip(instance: Record, launch: Launch) -> None:
    instance_id, tags = instance["InstanceId"], pick(launch.request, "TagSpecifications")
    for place, wanted in enumerate(launch.interfaces):
        existing = bool(wanted.get("NetworkInterfaceId"))
        interface = INTERFACES.of(wanted) if existing else interfaces.add_interface(wanted | tags)
        interfaces.attach(interface, instance_id, {"DeviceIndex": place, "DeleteOnTermination": not existing} | wanted)
        if place == 0 and wanted.get("AssociatePublicIpAddress", launch.subnet["MapPublicIpOnLaunch"] and not existing):
            interface.update(PublicIp=interfaces.new_public_address(), AssociatePublicIpAddress=True)
    for device, disk in launch.disks.items():
        volume = volumes.add_volume(disk | tags, launch.subnet["AvailabilityZone"])
        volumes.attach(volume, instance_id, device, disk.get("DeleteOnTermination", True))
    if launch.profile:
        associate_profile(instance_id, launch.profile)
    market = launch.request.get("InstanceMarketOptions", {})
    if market.get("MarketType") == "spot":
        options = market.get("SpotOptions", {})
        defaults = {"InstanceInterruptionBehavior": "terminate", "Type": options.get("SpotInstanceType", "one-time")}
        defaults["Status"] = {"Code": "fulfilled", "Message": "Your Spot request is fulfilled."}
        spot = SPOT_REQUESTS.create(
            options, defaults, InstanceId=instance_id, State="active", SpotPrice=options.get("MaxPrice")
        )
        instance.update(pick(spot, "SpotInstanceRequestId"), InstanceLifecycle="spot")


def run(launch: Launch, count: int) -> list[Record]:
    if len(live_instances()) + count > MOST_INSTANCES:
        raise Refusal("InstanceLimitExceeded", f"This sandbox holds {MOST_INSTANCES} instances in a region at most.")
    made, reservation_id = [], new_id("r")
    try:
        for _ in range(count):
            made.append(_record(launch, reservation_id))
            _equip(made[-1], launch)
    except Refusal:
        # Addresses can run out, or be taken, only now.
        for instance in made:
            terminate(instance)
            INSTANCES.delete(instance)
        raise
    return made


@API.action
def run_instances(given: Record) -> Record:
    if not 1 <= given["MinCount"] <= given["MaxCount"]:
        raise invalid(f"Invalid value '{given['MinCount']}' for minCount. It must be from 1 to maxCount.")
    made = run(checked_launch(given), given["MaxCount"])
    return {
        "ReservationId": made[0]["ReservationId"],
        "OwnerId": account(),
        "Instances": list(map(INSTANCES.show, made)),
    }
