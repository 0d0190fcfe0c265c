"""Tags of any resource."""

from ..query.records import Record, as_dict, as_pairs, without
from .stores import API, BALANCERS, LISTENERS, RULES, TAGS, TARGET_GROUPS, invalid


def _checked(given: Record) -> list[str]:
    for resource_arn in given["ResourceArns"]:
        kinds = [kind for kind in (BALANCERS, TARGET_GROUPS, LISTENERS, RULES) if f":{kind.prefix}/" in resource_arn]
        if not kinds:
            raise invalid(f"'{resource_arn}' is not a valid resource ARN")
        kinds[0].get(resource_arn)
    return list(given["ResourceArns"])


@API.action
def add_tags(given: Record) -> None:
    for resource_arn in _checked(given):
        TAGS[resource_arn] = as_pairs(as_dict(TAGS[resource_arn] + given["Tags"]))


@API.action
def remove_tags(given: Record) -> None:
    for resource_arn in _checked(given):
        TAGS[resource_arn] = as_pairs(without(as_dict(TAGS[resource_arn]), *given["TagKeys"]))


@API.action
def describe_tags(given: Record) -> Record:
    return {"TagDescriptions": [{"ResourceArn": one, "Tags": TAGS[one]} for one in _checked(given)]}
