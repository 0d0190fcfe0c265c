"""What belongs to a group and goes with it: policies, schedules, hooks, notifications and its warm pool."""

from collections.abc import Callable
from dataclasses import dataclass

from ..query.records import Record, merged, now, values
from .stores import API, GROUPS, NAME, group_in, groups_in, invalid, new_arn


@dataclass(frozen=True)
class Part:
    # The field of the answer that lists them, under which the group keeps them too.
    listed: str
    key: str
    complete: Callable[[Record, Record], Record]

    def put(self, given: Record) -> Record:
        parts = group_in(given)["Parts"].setdefault(self.listed, {})
        parts[given[self.key]] = part = self.complete(given, parts.get(given[self.key], {}))
        return part

    def _all(self, given: Record) -> list[Record]:
        return [part for group in groups_in(given) for part in group["Parts"].get(self.listed, {}).values()]

    def _is(self, part: Record, names: list[str]) -> bool:
        return part[self.key] in names or part.get("PolicyARN") in names

    def describe(self, given: Record) -> Record:
        names = given.get(f"{self.key}s")
        return {self.listed: [part for part in self._all(given) if not names or self._is(part, names)]}

    def delete(self, given: Record) -> None:
        for part in self._all(given):
            if self._is(part, [given[self.key]]):
                del group_in(part)["Parts"][self.listed][part[self.key]]
                return
        raise invalid(f"{self.key} '{given[self.key]}' not found")


def _policy(given: Record, old: Record) -> Record:
    kind = given.get("PolicyType", "SimpleScaling")
    path = f"autoScalingGroupName/{given[NAME]}:policyName/{given['PolicyName']}"
    defaults: Record = {
        "PolicyType": kind,
        "Enabled": True,
        "PolicyARN": old.get("PolicyARN") or new_arn("scalingPolicy", path),
    }
    if kind == "TargetTrackingScaling":
        API.need(given, "TargetTrackingConfiguration")
        defaults["TargetTrackingConfiguration"] = {"DisableScaleIn": False}
    elif kind in ("SimpleScaling", "StepScaling"):
        API.need(given, "AdjustmentType")
        defaults["MetricAggregationType"] = "Average" if kind == "StepScaling" else None
    return merged(defaults, given)


def _schedule(given: Record, old: Record) -> Record:
    if given.get("StartTime", "9")[:19] < now()[:19]:
        raise invalid("Given start time is in the past")
    path = f"autoScalingGroupName/{given[NAME]}:scheduledActionName/{given['ScheduledActionName']}"
    return given | {"ScheduledActionARN": old.get("ScheduledActionARN") or new_arn("scheduledUpdateGroupAction", path)}


def _hook(given: Record, old: Record) -> Record:
    hook: Record = {"DefaultResult": "ABANDON", "HeartbeatTimeout": 3600} | old | given
    API.need(hook, "LifecycleTransition")
    return hook | {"GlobalTimeout": min(100 * hook["HeartbeatTimeout"], 172800)}


HOOKS = Part("LifecycleHooks", "LifecycleHookName", _hook)
for _part, _actions in (
    (Part("ScalingPolicies", "PolicyName", _policy), ("PutScalingPolicy", "DescribePolicies", "DeletePolicy")),
    (
        Part("ScheduledUpdateGroupActions", "ScheduledActionName", _schedule),
        ("PutScheduledUpdateGroupAction", "DescribeScheduledActions", "DeleteScheduledAction"),
    ),
    (HOOKS, ("PutLifecycleHook", "DescribeLifecycleHooks", "DeleteLifecycleHook")),
):
    for _action, _handler in zip(_actions, (_part.put, _part.describe, _part.delete), strict=True):
        API.add(_action, _handler)


@API.action
def put_notification_configuration(given: Record) -> None:
    group_in(given)["Notifications"][given["TopicARN"]] = given["NotificationTypes"]


@API.action
def delete_notification_configuration(given: Record) -> None:
    group_in(given)["Notifications"].pop(given["TopicARN"], None)


@API.action
def describe_notification_configurations(given: Record) -> Record:
    return {
        "NotificationConfigurations": [
            {NAME: group[NAME], "TopicARN": topic, "NotificationType": kind}
            for group in values(GROUPS)
            if group[NAME] in (given.get("AutoScalingGroupNames") or [group[NAME]])
            for topic, kinds in group["Notifications"].items()
            for kind in kinds
        ]
    }


@API.action
def put_warm_pool(given: Record) -> None:
    group_in(given)["WarmPoolConfiguration"] = {"MinSize": 0, "PoolState": "Stopped"} | given


@API.action
def describe_warm_pool(given: Record) -> Record:
    return {"WarmPoolConfiguration": group_in(given).get("WarmPoolConfiguration"), "Instances": []}


@API.action
def delete_warm_pool(given: Record) -> None:
    group_in(given).pop("WarmPoolConfiguration", None)
