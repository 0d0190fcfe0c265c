"""EBS volumes, their snapshots, and the region's settings for encrypting them."""

import uuid

from ...refusals import Refusal
from ..query.records import Record, account, arn, now, pick, region
from .kind import API, invalid
from .kinds import INSTANCES, SNAPSHOTS, VOLUMES
from .zones import zone_in, zones

_SETTINGS = API.store("_ebs_settings")
_SIZES = {"gp2": (1, 16384), "gp3": (1, 65536), "io1": (4, 16384), "io2": (4, 65536), "standard": (1, 1024)}
_SIZES |= {"st1": (125, 16384), "sc1": (125, 16384)}
_CHANGEABLE = ("Size", "VolumeType", "Iops", "Throughput", "MultiAttachEnabled")

VOLUMES.described_by("DescribeVolumes")
VOLUMES.filter_by({"status": "State", "attachment.status": "Attachments.State"})
VOLUMES.derives(lambda volume: {"State": "in-use" if volume["Attachments"] else "available"})
SNAPSHOTS.described_by("DescribeSnapshots")
SNAPSHOTS.filter_by({"status": "State"})


def _key_arn(key: str | None) -> str:
    key = key or _SETTINGS.get("key") or f"key/{uuid.uuid5(uuid.NAMESPACE_URL, arn('kms', 'alias/aws/ebs'))}"
    return key if key.startswith("arn:") else arn("kms", key if "/" in key else f"key/{key}")


def _performance(given: Record) -> Record:
    kind, size, iops = given["VolumeType"], given["Size"], given.get("Iops")
    if kind not in _SIZES:
        raise Refusal("UnknownVolumeType", f"Unsupported volume type '{kind}' for volume creation.")
    least, most = _SIZES[kind]
    if not least <= size <= most:
        problem = f"small; minimum is {least}" if size < least else f"large; maximum is {most}"
        raise invalid(f"Volume of {size} GiB is too {problem} GiB.")
    if kind in ("io1", "io2") and not iops:
        raise Refusal("InvalidParameterCombination", f"The parameter iops must be specified for {kind} volumes.")
    for name, kinds in (("Iops", ("gp3", "io1", "io2")), ("Throughput", ("gp3",))):
        if given.get(name) and kind not in kinds:
            raise Refusal(
                "InvalidParameterCombination", f"The parameter {name.lower()} is not supported for {kind} volumes."
            )
    if kind == "gp3":
        return {"Iops": iops or 3000, "Throughput": given.get("Throughput") or 125}
    return {"Iops": min(max(3 * size, 100), 16000) if kind == "gp2" else iops, "Throughput": None}


def volume_settings(given: Record) -> Record:
    """Checks a volume without making it."""
    encrypted = bool(given.get("Encrypted") or _SETTINGS.get("encrypt"))
    if given.get("KmsKeyId") and not encrypted:
        raise Refusal(
            "InvalidParameterDependency", "The parameter [KmsKeyId] requires the parameter Encrypted to be set."
        )
    settings = {"VolumeType": "gp2", "MultiAttachEnabled": False, "SnapshotId": ""} | given
    key = _key_arn(given.get("KmsKeyId")) if encrypted else None
    return settings | _performance(settings) | {"Encrypted": encrypted, "KmsKeyId": key}


def add_volume(settings: Record, zone: str) -> Record:
    return VOLUMES.create(
        settings, AvailabilityZone=zone, AvailabilityZoneId=zones()[zone], CreateTime=now(), Attachments=[]
    )


def attach(volume: Record, instance_id: str, device: str, delete_on_termination: bool) -> Record:
    attachment = pick(volume, "VolumeId") | {"InstanceId": instance_id, "Device": device, "State": "attached"}
    volume["Attachments"].append(attachment | {"AttachTime": now(), "DeleteOnTermination": delete_on_termination})
    return attachment


def attached_volumes(instance: Record) -> list[tuple[Record, Record]]:
    """Each with its attachment."""
    pairs = ((volume, attachment) for volume in VOLUMES.all() for attachment in volume["Attachments"])
    return [pair for pair in pairs if pair[1]["InstanceId"] == instance["InstanceId"]]


@API.action
def create_volume(given: Record) -> Record:
    zone = zone_in(given) or API.need(given, "AvailabilityZone")
    if zone not in zones():
        raise Refusal("InvalidZone.NotFound", f"The zone '{zone}' does not exist.")
    if given.get("SnapshotId"):
        snapshot = SNAPSHOTS.of(given)
        given = {"Size": snapshot["VolumeSize"]} | pick(snapshot, "Encrypted", "KmsKeyId") | given
    if "Size" not in given:
        raise Refusal("MissingParameter", "The request must contain the parameter size or snapshotId")
    return VOLUMES.show(add_volume(volume_settings(given), zone))


@API.action
def delete_volume(given: Record) -> None:
    volume = VOLUMES.of(given)
    for attachment in volume["Attachments"]:
        raise Refusal("VolumeInUse", f"Volume {given['VolumeId']} is currently attached to {attachment['InstanceId']}")
    VOLUMES.delete(volume)


@API.action
def modify_volume(given: Record) -> Record:
    volume = VOLUMES.of(given)
    kind = given.get("VolumeType", volume["VolumeType"])
    kept = ("Iops", "Throughput") if kind == volume["VolumeType"] != "gp2" else ()
    wanted = pick(volume, "Size", "VolumeType", "MultiAttachEnabled", *kept) | pick(given, *_CHANGEABLE)
    if wanted["Size"] < volume["Size"]:
        raise invalid("New size cannot be smaller than existing size")
    wanted |= _performance(wanted)
    change = {"VolumeId": given["VolumeId"], "ModificationState": "completed", "Progress": 100, "StartTime": now()}
    change |= {f"Original{name}": volume[name] for name in _CHANGEABLE}
    volume.update(wanted, Modification=change | {f"Target{name}": wanted[name] for name in _CHANGEABLE})
    return {"VolumeModification": volume["Modification"]}


@API.action
def describe_volumes_modifications(given: Record) -> Record:
    found = VOLUMES.select({}, given.get("VolumeIds"))
    return {"VolumesModifications": [volume["Modification"] for volume in found if "Modification" in volume]}


@API.action
def attach_volume(given: Record) -> Record:
    volume, instance, device = VOLUMES.of(given), INSTANCES.of(given), given["Device"]
    if instance["State"]["Name"] == "terminated":
        raise Refusal("IncorrectState", f"Instance '{given['InstanceId']}' is not 'running'.")
    if volume["AvailabilityZone"] != instance["Placement"]["AvailabilityZone"]:
        raise Refusal(
            "InvalidVolume.ZoneMismatch",
            f"The volume '{given['VolumeId']}' is not in the same availability zone as instance "
            f"'{given['InstanceId']}'",
        )
    if volume["Attachments"] and not volume["MultiAttachEnabled"]:
        raise Refusal("VolumeInUse", f"{given['VolumeId']} is already attached to an instance")
    if any(attachment["Device"] == device for _, attachment in attached_volumes(instance)):
        raise invalid(f"Invalid value '{device}' for unixDevice. Attachment point {device} is already in use")
    return attach(volume, given["InstanceId"], device, delete_on_termination=False)


@API.action
def detach_volume(given: Record) -> Record:
    volume = VOLUMES.of(given)
    for attachment in volume["Attachments"]:
        if given.get("InstanceId") in (None, attachment["InstanceId"]):
            instance = INSTANCES.of(attachment)
            if attachment["Device"] == instance["RootDeviceName"] and instance["State"]["Name"] == "running":
                raise Refusal(
                    "IncorrectState",
                    f"Unable to detach root volume '{given['VolumeId']}' from instance '{instance['InstanceId']}'",
                )
            volume["Attachments"].remove(attachment)
            return {**attachment, "State": "detaching"}
    raise Refusal("IncorrectState", f"Volume '{given['VolumeId']}' is in the 'available' state.")


def add_snapshot(given: Record, source: Record, size: int) -> Record:
    defaults = pick(source, "Encrypted", "KmsKeyId") | {"Description": "", "StorageTier": "standard"}
    return SNAPSHOTS.show(
        SNAPSHOTS.create(given, defaults, VolumeSize=size, State="completed", Progress="100%", StartTime=now())
    )


@API.action
def create_snapshot(given: Record) -> Record:
    volume = VOLUMES.of(given)
    return add_snapshot(given, volume, volume["Size"])


@API.action
def copy_snapshot(given: Record) -> Record:
    source = SNAPSHOTS.store.get_scoped(account(), given.get("SourceRegion", region()), given["SourceSnapshotId"])
    source = source or SNAPSHOTS.get(given["SourceSnapshotId"])
    return add_snapshot(given | {"VolumeId": "vol-ffffffff"}, source, source["VolumeSize"])


@API.action
def delete_snapshot(given: Record) -> None:
    SNAPSHOTS.delete(SNAPSHOTS.of(given))


@API.action
def get_ebs_encryption_by_default(_: Record) -> Record:
    return {"EbsEncryptionByDefault": _SETTINGS.get("encrypt", False)}


@API.action
def enable_ebs_encryption_by_default(given: Record) -> Record | None:
    _SETTINGS["encrypt"] = True
    return get_ebs_encryption_by_default(given)


@API.action
def disable_ebs_encryption_by_default(given: Record) -> Record | None:
    _SETTINGS["encrypt"] = False
    return get_ebs_encryption_by_default(given)


@API.action
def get_ebs_default_kms_key_id(_: Record) -> Record:
    return {"KmsKeyId": _SETTINGS.get("key") or "alias/aws/ebs"}


@API.action
def modify_ebs_default_kms_key_id(given: Record) -> Record | None:
    _SETTINGS["key"] = _key_arn(given["KmsKeyId"])
    return get_ebs_default_kms_key_id(given)


@API.action
def reset_ebs_default_kms_key_id(given: Record) -> Record | None:
    _SETTINGS.pop("key", None)
    return get_ebs_default_kms_key_id(given)
