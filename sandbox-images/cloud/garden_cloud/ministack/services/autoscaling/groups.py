"""Groups and their settings."""

import copy

from ...refusals import Refusal
from ..ec2.filters import filtered
from ..ec2.kinds import SUBNETS
from ..ec2.launch_templates import template_in
from ..ec2.zones import zones
from ..query.records import Record, account, changed, merged, now, pick, values, without
from .members import launch_for, remove_member, settle, template_of
from .parts import HOOKS
from .stores import API, GROUPS, NAME, as_invalid, group_in, invalid, new_arn
from .tags import put_tag
from .traffic import checked_target_groups, traffic_sources

_SOURCES = ("LaunchTemplate", "MixedInstancesPolicy", "LaunchConfigurationName")
_BAD_TEMPLATE = "You must use a valid fully-formed launch template. "
_DEFAULTS: Record = {
    "DefaultCooldown": 300,
    "HealthCheckType": "EC2",
    "HealthCheckGracePeriod": 0,
    "TerminationPolicies": ["Default"],
    "NewInstancesProtectedFromScaleIn": False,
    "VPCZoneIdentifier": "",
    "AvailabilityZoneDistribution": {"CapacityDistributionStrategy": "balanced-best-effort"},
    "CapacityReservationSpecification": {"CapacityReservationPreference": "default"},
    "Parts": {},
    "Notifications": {},
    **{
        name: []
        for name in (
            "AvailabilityZones",
            "Instances",
            "Activities",
            "Refreshes",
            "EnabledMetrics",
            "SuspendedProcesses",
        )
    },
}
_DISTRIBUTION = {
    "OnDemandAllocationStrategy": "prioritized",
    "OnDemandBaseCapacity": 0,
    "OnDemandPercentageAboveBaseCapacity": 100,
    "SpotAllocationStrategy": "lowest-price",
}
_PROCESSES = (
    "Launch",
    "Terminate",
    "AddToLoadBalancer",
    "AlarmNotification",
    "AZRebalance",
    "HealthCheck",
    "InstanceRefresh",
    "ReplaceUnhealthy",
    "ScheduledActions",
)
_METRICS = (
    "GroupMinSize",
    "GroupMaxSize",
    "GroupDesiredCapacity",
    "GroupInServiceInstances",
    "GroupPendingInstances",
    "GroupStandbyInstances",
    "GroupTerminatingInstances",
    "GroupTotalInstances",
)


def _check_sizes(group: Record) -> None:
    least, most, wanted = group["MinSize"], group["MaxSize"], group["DesiredCapacity"]
    if least > most:
        raise invalid(f"Max bound, {most}, must be greater than or equal to min bound, {least}")
    if not least <= wanted <= most:
        raise invalid(f"Desired capacity:{wanted} must be between the specified min size:{least} and max size:{most}")


def _place(group: Record) -> None:
    subnet_ids = [one.strip() for one in group["VPCZoneIdentifier"].split(",")] if group["VPCZoneIdentifier"] else []
    with as_invalid():
        subnets = list(map(SUBNETS.get, subnet_ids))
    if len({subnet["VpcId"] for subnet in subnets}) > 1:
        raise invalid("The subnets must all belong to the same VPC")
    group["AvailabilityZones"] = [subnet["AvailabilityZone"] for subnet in subnets] or group["AvailabilityZones"]
    if not group["AvailabilityZones"]:
        raise invalid("At least one Availability Zone or VPC Subnet is required.")
    if unknown := [zone for zone in group["AvailabilityZones"] if zone not in zones()]:
        raise invalid(f"The specified Availability Zones are invalid: [{', '.join(unknown)}]")


def _check_source(group: Record) -> None:
    if len(pick(group, *_SOURCES)) != 1 or not (template_of(group) or group.get("LaunchConfigurationName")):
        raise invalid(
            "Valid requests must contain either LaunchTemplate, LaunchConfigurationName, InstanceId or "
            "MixedInstancesPolicy parameter."
        )
    templates = [template_of(group)]
    if policy := group.get("MixedInstancesPolicy"):
        policy["InstancesDistribution"] = _DISTRIBUTION | policy.get("InstancesDistribution", {})
        templates += [one.get("LaunchTemplateSpecification") for one in policy["LaunchTemplate"].get("Overrides", [])]
    with as_invalid(_BAD_TEMPLATE if template_of(group) else ""):
        for template in filter(None, templates):
            template.update(pick(template_in(template), "LaunchTemplateId", "LaunchTemplateName"))
            template["Version"] = template.get("Version") or "$Default"
        launch_for(group, 0)


@API.action
def create_auto_scaling_group(given: Record) -> None:
    name = given[NAME]
    if name in GROUPS:
        raise Refusal(
            "AlreadyExists",
            f"AutoScalingGroup by this name already exists - A group with the name {name} already exists",
        )
    group = merged(_DEFAULTS, {"DesiredCapacity": given["MinSize"]} | given) | {
        "AutoScalingGroupARN": new_arn("autoScalingGroup", f"autoScalingGroupName/{name}"),
        "CreatedTime": now(),
        "TargetGroupARNs": checked_target_groups(given),
        "Tags": [],
    }
    role = f"arn:aws:iam::{account()}:role/aws-service-role/autoscaling.amazonaws.com/AWSServiceRoleForAutoScaling"
    group.setdefault("ServiceLinkedRoleARN", role)
    _check_sizes(group)
    _place(group)
    _check_source(group)
    GROUPS[name] = group
    for tag in given.get("Tags", []):
        put_tag(group, tag)
    for hook in given.get("LifecycleHookSpecificationList", []):
        HOOKS.put(hook | {NAME: name})
    settle(group)


@API.action
def update_auto_scaling_group(given: Record) -> None:
    group = copy.deepcopy(group_in(given))
    group = (without(group, *_SOURCES) if pick(given, *_SOURCES) else group) | given
    if "DesiredCapacity" not in given:
        group["DesiredCapacity"] = min(max(group["DesiredCapacity"], group["MinSize"]), group["MaxSize"])
    # AWS takes -1 for "no longer set".
    if -1 in group.get("InstanceMaintenancePolicy", {}).values():
        del group["InstanceMaintenancePolicy"]
    if group.get("DefaultInstanceWarmup") == -1:
        del group["DefaultInstanceWarmup"]
    _check_sizes(group)
    if pick(given, "VPCZoneIdentifier", "AvailabilityZones"):
        _place(group)
    if pick(given, *_SOURCES):
        _check_source(group)
    GROUPS[given[NAME]] = group
    settle(group)


@API.action
def set_desired_capacity(given: Record) -> None:
    update_auto_scaling_group(pick(given, NAME, "DesiredCapacity"))


@API.action
def describe_auto_scaling_groups(given: Record) -> Record:
    names = given.get("AutoScalingGroupNames")
    found = [
        group | {"TrafficSources": traffic_sources(group), "AvailabilityZones": changed([], group["AvailabilityZones"])}
        for group in values(GROUPS)
        if not names or group[NAME] in names
    ]
    with as_invalid():
        return {"AutoScalingGroups": filtered(found, given, API.model.shape_for("AutoScalingGroup"), {})}


@API.action
def delete_auto_scaling_group(given: Record) -> None:
    group = group_in(given)
    if group["Instances"] and not given.get("ForceDelete"):
        raise Refusal(
            "ResourceInUse",
            "You cannot delete an AutoScalingGroup while there are instances or pending Spot instance "
            "request(s) still in the group.",
        )
    for member in list(group["Instances"]):
        remove_member(group, member)
    del GROUPS[given[NAME]]


def _metrics(given: Record) -> list[Record]:
    return [{"Metric": name, "Granularity": "1Minute"} for name in given.get("Metrics") or _METRICS]


@API.action
def enable_metrics_collection(given: Record) -> None:
    group = group_in(given)
    group["EnabledMetrics"] = changed(group["EnabledMetrics"], add=_metrics(given))


@API.action
def disable_metrics_collection(given: Record) -> None:
    group = group_in(given)
    group["EnabledMetrics"] = changed(group["EnabledMetrics"], remove=_metrics(given)) if given.get("Metrics") else []


def _processes(given: Record) -> list[Record]:
    return [
        {"ProcessName": name, "SuspensionReason": "User suspended"}
        for name in given.get("ScalingProcesses") or _PROCESSES
    ]


@API.action
def suspend_processes(given: Record) -> None:
    group = group_in(given)
    group["SuspendedProcesses"] = changed(group["SuspendedProcesses"], add=_processes(given))


@API.action
def resume_processes(given: Record) -> None:
    group = group_in(given)
    group["SuspendedProcesses"] = changed(group["SuspendedProcesses"], remove=_processes(given))
    settle(group)
