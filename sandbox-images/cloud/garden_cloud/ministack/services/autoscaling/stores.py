"""Groups and launch configurations, each kept by its name. A group's record holds all of its parts."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from ...refusals import Refusal
from ..query.api import Api
from ..query.records import Record, arn, values

API = Api("autoscaling")
GROUPS = API.store("_asgs")
CONFIGURATIONS = API.store("_launch_configs")
NAME = "AutoScalingGroupName"


def invalid(message: str) -> Refusal:
    return Refusal("ValidationError", message)


@contextmanager
def as_invalid(preface: str = "") -> Iterator[None]:
    """Auto Scaling passes on what other services refuse under its own code."""
    try:
        yield
    except Refusal as refusal:
        raise invalid(preface + refusal.message) from None


def new_arn(kind: str, path: str) -> str:
    return arn("autoscaling", f"{kind}:{uuid.uuid4()}:{path}")


def group_in(given: Record) -> Record:
    if found := GROUPS.get(API.need(given, NAME)):
        group: Record = found
        return group
    raise invalid(f"AutoScalingGroup name not found - AutoScalingGroup '{given[NAME]}' not found")


def groups_in(given: Record) -> list[Record]:
    """The one that is named, or else all."""
    return [group_in(given)] if given.get(NAME) else values(GROUPS)
