"""Images: the public ones, and those that an account makes."""

import copy

from ...refusals import Refusal
from ..query.records import Record, account, changed, now, pick, stock, without
from .image_catalog import COMMON, public_images, public_parameters
from .kind import API, invalid
from .kinds import IMAGES, INSTANCES
from .volumes import add_snapshot, attached_volumes, create_snapshot

IMAGES.provides(public_images)
IMAGES.filter_by(
    {"owner-alias": "ImageOwnerAlias", "is-public": "Public", "product-code": "ProductCodes.ProductCodeId"}
)


def image_for(name: str) -> Record:
    """By its id, or by a parameter that holds it."""
    if name.startswith("resolve:ssm:"):
        parameter = name.removeprefix("resolve:ssm:")
        found = public_parameters().get(parameter) or stock("ssm")._parameters.get(parameter, {}).get("Value")
        if not found:
            raise Refusal("SsmInvalidParameter", f"The following SSM parameters do not exist: {parameter}")
        name = found
    return IMAGES.get(name)


def _own(given: Record) -> Record:
    image = IMAGES.of(given)
    if image["OwnerId"] != account():
        raise Refusal("AuthFailure", f"Not authorized for image:{image['ImageId']}")
    return image


def _add_image(given: Record, source: Record) -> Record:
    name = API.need(given, "Name")
    for other in IMAGES.where(Name=name, OwnerId=account()):
        raise Refusal("InvalidAMIName.Duplicate", f"AMI name {name} is already in use by AMI {other['ImageId']}")
    inherited = (
        "Architecture",
        "Platform",
        "PlatformDetails",
        "RootDeviceName",
        "BlockDeviceMappings",
        "BootMode",
        "ImdsSupport",
    )
    defaults = COMMON | {
        "Architecture": "x86_64",
        "PlatformDetails": "Linux/UNIX",
        "ImageLocation": f"{account()}/{name}",
    }
    return IMAGES.create(
        given, defaults | pick(source, *inherited), Public=False, CreationDate=now(), LaunchPermissions=[]
    )


@API.action
def describe_images(given: Record) -> Record:
    owners = [account() if owner == "self" else owner for owner in given.get("Owners", [])]
    for owner in owners:
        if not owner.isdecimal() and owner not in ("amazon", "aws-marketplace", "aws-backup-vault", "microsoft"):
            raise Refusal("InvalidUserID.Malformed", f'Invalid user id: "{owner}"')
    found = IMAGES.select(given, given.get("ImageIds"))
    return {"Images": [one for one in found if not owners or {one["OwnerId"], one.get("ImageOwnerAlias")} & {*owners}]}


@API.action
def register_image(given: Record) -> Record:
    return _add_image(given, {})


@API.action
def copy_image(given: Record) -> Record:
    source = IMAGES.store.get_scoped(account(), given["SourceRegion"], given["SourceImageId"])
    source = copy.deepcopy(source or IMAGES.get(given["SourceImageId"]))
    for mapping in source.get("BlockDeviceMappings", []):
        if disk := mapping.get("Ebs"):
            disk.update(pick(given, "Encrypted"))
            disk["SnapshotId"] = add_snapshot({"VolumeId": "vol-ffffffff"}, disk, disk.get("VolumeSize", 8))[
                "SnapshotId"
            ]
    return _add_image(given, source)


@API.action
def create_image(given: Record) -> Record:
    instance = INSTANCES.of(given)
    image = _add_image(without(given, "BlockDeviceMappings"), instance)
    image["BlockDeviceMappings"] = [
        {
            "DeviceName": attachment["Device"],
            "Ebs": pick(create_snapshot(pick(volume, "VolumeId")) or {}, "SnapshotId", "VolumeSize", "Encrypted")
            | pick(volume, "VolumeType", "Iops", "Throughput")
            | pick(attachment, "DeleteOnTermination"),
        }
        for volume, attachment in attached_volumes(instance)
    ]
    return image


@API.action
def deregister_image(given: Record) -> None:
    IMAGES.delete(_own(given))


@API.action
def describe_image_attribute(given: Record) -> Record:
    image = _own(given)
    settings = ("Description", "BootMode", "ImdsSupport", "SriovNetSupport", "LastLaunchedTime", "UefiData")
    for name in settings:
        if name.lower() == given["Attribute"].lower():
            return {"ImageId": image["ImageId"], name: {"Value": image.get(name)}}
    if given["Attribute"] == "launchPermission":
        return pick(image, "ImageId", "LaunchPermissions")
    raise invalid(f"Value ({given['Attribute']}) for parameter attribute is invalid. Unknown attribute.")


@API.action
def modify_image_attribute(given: Record) -> None:
    image, permissions = _own(given), given.get("LaunchPermission", {})
    image.update({name: value.get("Value") for name, value in pick(given, "Description", "ImdsSupport").items()})
    image["LaunchPermissions"] = changed(image["LaunchPermissions"], permissions.get("Add"), permissions.get("Remove"))
