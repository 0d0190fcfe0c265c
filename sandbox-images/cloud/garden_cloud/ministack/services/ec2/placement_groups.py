"""Placement groups."""

from ...refusals import Refusal
from ..query.records import Record, arn
from .kind import API
from .kinds import INSTANCES, PLACEMENT_GROUPS


def placement_group_named(name: str) -> Record:
    for group in PLACEMENT_GROUPS.where(GroupName=name):
        return group
    raise Refusal("InvalidPlacementGroup.Unknown", f"The placement group '{name}' is unknown.")


@API.action
def create_placement_group(given: Record) -> Record:
    name = API.need(given, "GroupName")
    if PLACEMENT_GROUPS.where(GroupName=name):
        raise Refusal("InvalidPlacementGroup.Duplicate", f"The placement group '{name}' already exists.")
    defaults: dict[str, Record] = {"partition": {"PartitionCount": 2}, "spread": {"SpreadLevel": "rack"}}
    fields = {"State": "available", "GroupArn": arn("ec2", f"placement-group/{name}")}
    group = PLACEMENT_GROUPS.create(given, fields | defaults.get(given.get("Strategy", ""), {}))
    return {"PlacementGroup": PLACEMENT_GROUPS.show(group)}


@API.action
def describe_placement_groups(given: Record) -> Record:
    named = [placement_group_named(name)["GroupId"] for name in given.get("GroupNames", [])]
    return {"PlacementGroups": PLACEMENT_GROUPS.select(given, given.get("GroupIds", []) + named)}


@API.action
def delete_placement_group(given: Record) -> None:
    name = given["GroupName"]
    group = placement_group_named(name)
    if any(one["Placement"]["GroupName"] == name and one["State"]["Name"] != "terminated" for one in INSTANCES.all()):
        raise Refusal("InvalidPlacementGroup.InUse", f"The placement group '{name}' is in use and may not be deleted.")
    PLACEMENT_GROUPS.delete(group)
