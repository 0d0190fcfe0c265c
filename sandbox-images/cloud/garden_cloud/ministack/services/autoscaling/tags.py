"""The tags of groups."""

from ..ec2.filters import filtered
from ..query.records import Record, values
from .stores import API, GROUPS, NAME, as_invalid, group_in


def put_tag(group: Record, tag: Record) -> None:
    _remove_tag(group, tag)
    owner = {"ResourceId": group[NAME], "ResourceType": "auto-scaling-group"}
    group["Tags"].append({"Value": "", "PropagateAtLaunch": True} | tag | owner)


def _remove_tag(group: Record, tag: Record) -> None:
    group["Tags"] = [one for one in group["Tags"] if one["Key"] != tag["Key"]]


def _with_groups(given: Record) -> list[tuple[Record, Record]]:
    return [(group_in({NAME: API.need(tag, "ResourceId")}), tag) for tag in given["Tags"]]


@API.action
def create_or_update_tags(given: Record) -> None:
    for group, tag in _with_groups(given):
        put_tag(group, tag)


@API.action
def delete_tags(given: Record) -> None:
    for group, tag in _with_groups(given):
        _remove_tag(group, tag)


@API.action
def describe_tags(given: Record) -> Record:
    tags = [tag for group in values(GROUPS) for tag in group["Tags"]]
    with as_invalid():
        return {
            "Tags": filtered(tags, given, API.model.shape_for("TagDescription"), {"auto-scaling-group": "ResourceId"})
        }
