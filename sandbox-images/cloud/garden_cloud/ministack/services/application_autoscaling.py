"""Application Auto Scaling, which MiniStack lacks. It keeps targets, policies and schedules, and scales nothing."""

import time
import uuid

from ministack.core.responses import AccountRegionScopedDict, get_account_id

from ...gateway.messages import Document
from .. import calls
from ..refusals import Refusal
from .operations import Operations, Stock, existing
from .query.records import arn
from .replies import Response

api = Operations("application-autoscaling")

_TARGET = ("ServiceNamespace", "ResourceId", "ScalableDimension")

_targets = AccountRegionScopedDict()


async def handle_request(method: str, path: str, headers: Document, body: bytes, query: Document) -> Response:
    return api.answer(body, _lacking)


def _lacking(_: bytes) -> Response:
    raise Refusal("OperationNotEmulated", f"This sandbox has no {calls.current.get().name}.")


def _key(given: Document) -> tuple[str, ...]:
    return tuple(given[name] for name in _TARGET)


def _target(given: Document) -> Document:
    named = "service namespace: {}, resource ID: {}, scalable dimension: {}".format(*_key(given))
    return existing(_targets, _key(given), "ObjectNotFoundException", f"No scalable target registered for {named}", 400)


def _fits(found: Document, given: Document) -> bool:
    """A filter is a member's name, or its plural for a list."""
    return all(
        given.get(name, value) == value and value in (given.get(f"{name}s") or [value]) for name, value in found.items()
    )


@api.on("RegisterScalableTarget")
def _register(given: Document, _: Stock) -> Document:
    namespace = given["ServiceNamespace"]
    role = f"aws-service-role/{namespace}.application-autoscaling.amazonaws.com/AWSServiceRoleForApplicationAutoScaling"
    new = {
        "ScalableTargetARN": arn("application-autoscaling", f"scalable-target/{uuid.uuid4().hex}"),
        "RoleARN": f"arn:aws:iam::{get_account_id()}:role/{role}",
        "CreationTime": time.time(),
        "Tags": {},
        "ScalingPolicies": {},
        "ScheduledActions": {},
    }
    target: Document = _targets.get(_key(given), new) | given
    if target.get("MinCapacity", 0) > target.get("MaxCapacity", 0):
        raise Refusal("ValidationException", "Maximum capacity cannot be less than minimum capacity")
    _targets[_key(given)] = target
    return target


@api.on("DescribeScalableTargets")
def _describe_targets(given: Document, _: Stock) -> Document:
    return {"ScalableTargets": [target for target in _targets.values() if _fits(target, given)]}


@api.on("DeregisterScalableTarget")
def _deregister(given: Document, _: Stock) -> None:
    del _targets[_key(_target(given))]


def _add_part(kind: str, plural: str, prefix: str) -> None:
    @api.on(f"Put{kind}")
    def put(given: Document, _: Stock) -> Document:
        parts, name = _target(given)[plural], given[f"{prefix}Name"]
        place = f"resource/{given['ServiceNamespace']}/{given['ResourceId']}:{prefix.lower()}Name/{name}"
        part_arn = parts.get(name, {}).get(f"{prefix}ARN") or arn("autoscaling", f"{kind}:{uuid.uuid4()}:{place}")
        # A schedule keeps what an update leaves out.
        kept = parts.get(name, {}) if kind == "ScheduledAction" else {}
        part = parts[name] = kept | given | {f"{prefix}ARN": part_arn, "CreationTime": time.time()}
        return part

    @api.on(f"Describe{plural}")
    def describe(given: Document, _: Stock) -> Document:
        return {
            plural: [part for target in _targets.values() for part in target[plural].values() if _fits(part, given)]
        }

    @api.on(f"Delete{kind}")
    def delete(given: Document, _: Stock) -> None:
        parts, name = _target(given)[plural], given[f"{prefix}Name"]
        existing(parts, name, "ObjectNotFoundException", f"No {kind} found with the name: {name}", 400)
        del parts[name]


_add_part("ScalingPolicy", "ScalingPolicies", "Policy")
_add_part("ScheduledAction", "ScheduledActions", "ScheduledAction")


@api.on("ListTagsForResource", "TagResource", "UntagResource")
def _tag(given: Document, _: Stock) -> Document:
    by_arn = {target["ScalableTargetARN"]: target for target in _targets.values()}
    target = existing(by_arn, given["ResourceARN"], "ResourceNotFoundException", "The resource does not exist.")
    tags = target["Tags"] | given.get("Tags", {})
    target["Tags"] = {key: value for key, value in tags.items() if key not in given.get("TagKeys", [])}
    return target
