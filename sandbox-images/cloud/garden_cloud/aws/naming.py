"""Tells, from a service's model, the parameters that name an object from those that are its settings."""

import re
from collections.abc import Iterator
from typing import Any

from ..gateway.messages import Document

_NAME = re.compile(r"(.*?)(Name|Id|Arn|ARN|Url|Identifier|^name|^id)")
_GENERATED = re.compile(r"(.*?)(Id|Arn|ARN|Url)", re.IGNORECASE)
_NAMES = re.compile(r"(.*?)(Name|Id|Arn)s")
_CREATING = re.compile(r"Create|Run|Allocate|Associate|Register|Import|Copy|Request|Subscribe|PutRule")
# Names that the pattern misses, or that a model calls optional.
_ALWAYS = frozenset(
    {"Bucket", "Key", "VersionId", "Rule", "EventBusName", "GroupName"}
    | {"DestinationCidrBlock", "DestinationIpv6CidrBlock", "DestinationPrefixListId", "RuleNumber"}
    | {"cluster", "service", "family", "taskDefinition"}
)
_NEVER = frozenset(
    {"RequestId", "OwnerId", "RequesterId", "ReservationId", "ExternalId", "AccountId", "RevisionId", "registryId"}
    | {"DBName", "MetricName"}
)
# A model may require these of a new object, but they are its settings.
_ROLE = re.compile(r"(.*R|r)oleArn")


def names_in(operation: Any, given: Document) -> dict[str, str]:
    shape = operation.input_shape
    if not shape:
        return {}
    candidates = {
        name: str(given[name])
        for name, member in shape.members.items()
        if isinstance(given.get(name), str | int)
        and (name in _ALWAYS or _NAME.fullmatch(name))
        and name not in _NEVER
        and not member.metadata.get("sensitive")
    }
    names = {
        name: value
        for name, value in candidates.items()
        if name in _ALWAYS or name in shape.required_members or _is_about(_NAME, name, operation.name)
    }
    if operation.name.startswith("Create"):
        names = {name: value for name, value in names.items() if not _ROLE.fullmatch(name) and name != "taskDefinition"}
    # Some calls take one of several names, and so require none.
    return names if names or _CREATING.match(operation.name) else candidates


def batch_in(operation: Any, given: Document) -> tuple[str, str, list[str]] | None:
    """For a call on a list of objects: its name for one, the parameter's name for one, and the list."""
    name, shape = operation.name, operation.input_shape
    if name in ("CreateTags", "DeleteTags") and given.get("Resources"):
        return name, "ResourceId", list(map(str, given["Resources"]))
    if not shape or not name.endswith("s") or _CREATING.match(name):
        return None
    for parameter in shape.members:
        if isinstance(given.get(parameter), list) and _is_about(_NAMES, parameter, name):
            return name.removesuffix("s"), parameter.removesuffix("s"), list(map(str, given[parameter]))
    return None


def options_in(shape: Any, given: Any) -> Iterator[str]:
    """The values that the model lists as choices, less those that only say how the request was sent."""
    if isinstance(given, str) and given in getattr(shape, "enum", ()):
        yield given
    elif isinstance(given, list) and shape.type_name == "list":
        for item in given:
            yield from options_in(shape.member, item)
    elif isinstance(given, dict) and shape and shape.type_name == "structure":
        for name, member in shape.members.items():
            if name in given and name != "ChecksumAlgorithm":
                yield from options_in(member, given[name])


def made_by(call: str, given: Document, output: Document) -> list[str]:
    if not _CREATING.match(call):
        return []
    known = [value for value in given.values() if isinstance(value, str)]
    found = list(_generated(output, None))
    for name, value in output.items():
        # Such as Vpc, Instances or KeyMetadata, but not the ChangeInfo beside a new zone.
        if re.split(r"(?<=[a-z])(?=[A-Z])", name)[0].removesuffix("s").lower() in call.lower():
            for part in value if isinstance(value, list) else [value]:
                found += _generated(part, call) if isinstance(part, dict) else []
    return [value for value in dict.fromkeys(found) if value not in known]


def _generated(document: Document, about: str | None) -> Iterator[str]:
    for name, value in document.items():
        is_generated = isinstance(value, str) and value and _GENERATED.fullmatch(name) and name not in _NEVER
        if is_generated and (about is None or _is_about(_GENERATED, name, about)):
            yield value


def _is_about(pattern: re.Pattern[str], parameter: str, call: str) -> bool:
    """As GroupId is in DeleteSecurityGroup, and KmsKeyId is not in CreateLogGroup."""
    match = pattern.fullmatch(parameter)
    return match is not None and match[1].lower() in call.lower()
