"""EC2's condition keys. Each belongs to one resource of a call: an instance has a type, and its subnet has none."""

from collections.abc import Iterator
from contextlib import suppress

from ministack.core.responses import get_region

from ..refusals import Refusal
from ..services.ec2 import kinds, launch, volumes
from ..services.ec2.defaults import prepare
from ..services.query.records import as_dict, merged
from .asking import Asking
from .conditions import Keys, keys_of_tags, picked
from .records import Record

_ZONE = {"ec2:AvailabilityZone": "AvailabilityZone Placement.AvailabilityZone"}
_DISK = {"ec2:Encrypted": "Encrypted", "ec2:VolumeSize": "Size VolumeSize"}
_OWNER = {"ec2:Owner": "ImageOwnerAlias OwnerId"}
# By type of resource: each key, and where a request or a record has it.
_SOURCES = {
    "image": _OWNER | {"ec2:ImageID": "ImageId", "ec2:Public": "Public"},
    "instance": {
        **_ZONE,
        "ec2:EbsOptimized": "EbsOptimized",
        "ec2:InstanceMarketType": "InstanceMarketOptions.MarketType InstanceLifecycle",
        "ec2:InstanceMetadataTags": "MetadataOptions.InstanceMetadataTags",
        "ec2:InstanceProfile": "IamInstanceProfile.Arn",
        "ec2:InstanceType": "InstanceType",
        "ec2:MetadataHttpEndpoint": "MetadataOptions.HttpEndpoint",
        "ec2:MetadataHttpPutResponseHopLimit": "MetadataOptions.HttpPutResponseHopLimit",
        "ec2:MetadataHttpTokens": "MetadataOptions.HttpTokens",
        "ec2:Tenancy": "Placement.Tenancy",
    },
    "network-interface": _ZONE | {"ec2:AssociatePublicIpAddress": "AssociatePublicIpAddress"},
    "snapshot": _DISK | _OWNER,
    "subnet": _ZONE,
    "volume": {
        **_ZONE,
        **_DISK,
        "ec2:VolumeIops": "Iops",
        "ec2:VolumeThroughput": "Throughput",
        "ec2:VolumeType": "VolumeType",
    },
}
_KINDS = {
    "image": kinds.IMAGES,
    "instance": kinds.INSTANCES,
    "network-acl": kinds.ACLS,
    "network-interface": kinds.INTERFACES,
    "route-table": kinds.ROUTE_TABLES,
    "security-group": kinds.GROUPS,
    "snapshot": kinds.SNAPSHOTS,
    "subnet": kinds.SUBNETS,
    "volume": kinds.VOLUMES,
}


def keys_by_resource(call: Asking, arns: list[str]) -> Iterator[tuple[str, Keys]]:
    """A launch has an entry for each of its disks, and for what its template names."""
    prepare()
    request, made = call.sent.params, {}
    # What is wrong with a request is told only to whoever may make it.
    with suppress(Refusal):
        if call.operation == "CreateVolume":
            made = {"volume": [_volume_of(request)]}
        elif call.operation == "RunInstances":
            plan = launch.checked_launch(request)
            request, made = plan.request, _made_by(plan)
            image = f"arn:aws:ec2:{get_region()}::image/{plan.image['ImageId']}"
            arns = [*arns, image, call.arn(f"subnet/{plan.subnet['SubnetId']}")]
    names_what_is_new = any(arn.endswith("/*") for arn in arns)
    for arn in dict.fromkeys(arns):
        kind, _, name = arn.rpartition(":")[2].partition("/")
        is_new = name == "*"
        tags = _tags_for(kind, request) if is_new or not names_what_is_new else {}
        for record in made.get(kind, [request]) if is_new else [_existing(kind, name, call)]:
            keys = picked(_SOURCES.get(kind, {}), record) | _of_network(kind, record, call)
            yield arn, keys | keys_of_tags(tags, [])


def _volume_of(request: Record) -> Record:
    snapshot = kinds.SNAPSHOTS.of(request) if request.get("SnapshotId") else {}
    inherited = {"Size": snapshot.get("VolumeSize", 0), "Encrypted": snapshot.get("Encrypted")}
    return volumes.volume_settings(inherited | request)


def _made_by(plan: launch.Launch) -> dict[str, list[Record]]:
    place = {name: plan.subnet[name] for name in ("AvailabilityZone", "VpcId")}
    defaults = launch.defaults_of(plan) | {"InstanceLifecycle": "on-demand"}
    public = {"AssociatePublicIpAddress": plan.subnet["MapPublicIpOnLaunch"]}
    return {
        "instance": [merged(defaults, plan.request) | place | {"IamInstanceProfile": plan.profile}],
        "network-interface": [place | public | one for one in plan.interfaces],
        "volume": [place | disk for disk in plan.disks.values()],
    }


def _existing(kind: str, name: str, call: Asking) -> Record:
    with suppress(Refusal):
        record = _KINDS[kind].show(_KINDS[kind].get(name)) if kind in _KINDS else {}
        if call.operation == "ModifyInstanceMetadataOptions":
            return merged(record, {"MetadataOptions": call.sent.params})
        return record
    return {}


def _of_network(kind: str, record: Record, call: Asking) -> Keys:
    keys = {}
    if record.get("VpcId") and kind not in ("instance", "volume"):
        keys["ec2:Vpc"] = call.arn(f"vpc/{record['VpcId']}")
    if record.get("SubnetId") and kind == "network-interface":
        keys["ec2:Subnet"] = call.arn(f"subnet/{record['SubnetId']}")
    return keys


def _tags_for(kind: str, request: Record) -> dict[str, str]:
    given = request.get("TagSpecifications", [])
    # The ARN of a less common type is inferred, and may not spell it as the request does.
    own = [one for one in given if one.get("ResourceType") == kind or kind not in _SOURCES]
    return as_dict([tag for one in own for tag in one.get("Tags", [])])
