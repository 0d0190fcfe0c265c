"""Tags of any resource."""

from ...refusals import Refusal
from ..query.records import Record, account, as_dict, as_pairs, region, stock
from .filters import filtered
from .kind import API, KINDS, TAGS, add_tags, checked_tags


def _type_of(resource_id: str) -> str:
    prefix = resource_id.rpartition("-")[0]
    for kind in KINDS:
        if kind.prefix == prefix:
            kind.get(resource_id)
            return kind.name
    if prefix in ("vai", "vatp", "vagr", "vae"):
        return str(stock("ec2")._guess_resource_type(resource_id))
    raise Refusal("InvalidID", f"The ID '{resource_id}' is not valid")


@API.action
def create_tags(given: Record) -> None:
    tags = checked_tags(given["Tags"])
    for resource_id in given["Resources"]:
        _type_of(resource_id)
        kept = [tag for tag in TAGS.get(resource_id, []) if not tag["Key"].startswith("aws:")]
        checked_tags(kept + given["Tags"])
    for resource_id in given["Resources"]:
        add_tags(resource_id, tags)


@API.action
def delete_tags(given: Record) -> None:
    for resource_id in given["Resources"]:
        _type_of(resource_id)
    for resource_id in given["Resources"]:
        tags = as_dict(TAGS.get(resource_id, []))
        for tag in given.get("Tags", [{"Key": key} for key in tags if not key.startswith("aws:")]):
            if "Value" not in tag or tag["Value"] == tags.get(tag.get("Key")):
                tags.pop(tag.get("Key"), None)
        TAGS[resource_id] = as_pairs(tags)


@API.action
def describe_tags(given: Record) -> Record:
    types = {kind.prefix: kind.name for kind in KINDS}
    found = [
        tag | {"ResourceId": resource_id, "ResourceType": types.get(resource_id.rpartition("-")[0]), "Tags": [tag]}
        for resource_id, tags in TAGS.items_scoped(account(), region())
        for tag in tags
    ]
    return {"Tags": filtered(found, given, API.model.shape_for("TagDescription"), {})}
