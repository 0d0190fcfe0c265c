"""A group's instances: keeps as many as it wants, in its zones and in its target groups."""

import uuid

from ...refusals import Refusal
from ..alb.stores import TARGET_GROUPS
from ..alb.target_groups import deregister_targets, register_targets
from ..ec2.instances import RUNNING, terminate
from ..ec2.kind import add_tags
from ..ec2.kinds import INSTANCES
from ..ec2.launch import Launch, checked_launch, run
from ..ec2.launch_templates import template_in, version_of
from ..query.records import Record, now, pick, values
from .configurations import as_launch_request
from .stores import API, GROUPS, NAME, group_in, groups_in, invalid

_ACTIVITIES_KEPT = 100
# For a group that gives only requirements.
_ANY_TYPE = "m5.large"


def template_of(group: Record) -> Record | None:
    mixed = (group.get("MixedInstancesPolicy") or {}).get("LaunchTemplate", {})
    found: Record | None = group.get("LaunchTemplate") or mixed.get("LaunchTemplateSpecification")
    return found


def launch_for(group: Record, place: int) -> Launch:
    if template := template_of(group):
        overrides = (group.get("MixedInstancesPolicy") or {}).get("LaunchTemplate", {}).get("Overrides") or [{}]
        template = overrides[0].get("LaunchTemplateSpecification") or template
        request = {"LaunchTemplate": template} | pick(overrides[0], "InstanceType", "ImageId")
        data = version_of(template_in(template), template.get("Version"))["LaunchTemplateData"]
        if "InstanceRequirements" in data | overrides[0]:
            request["InstanceType"] = _ANY_TYPE
    else:
        request = as_launch_request(group["LaunchConfigurationName"])
    # The group's zone and subnet take the place of the template's.
    request["Placement"] = {"AvailabilityZone": group["AvailabilityZones"][place]}
    if group["VPCZoneIdentifier"]:
        request["SubnetId"] = group["VPCZoneIdentifier"].split(",")[place].strip()
    return checked_launch(request)


def _note(group: Record, description: str, failure: str | None = None) -> Record:
    activity = {"ActivityId": str(uuid.uuid4()), NAME: group[NAME], "Description": description, "Progress": 100}
    activity |= {"Cause": "The desired and the actual capacity differed.", "StartTime": now(), "EndTime": now()}
    activity |= {"StatusCode": "Failed" if failure else "Successful", "StatusMessage": failure}
    group["Activities"] = [activity, *group["Activities"]][:_ACTIVITIES_KEPT]
    return activity


def _add_member(group: Record) -> None:
    zones = [member["AvailabilityZone"] for member in group["Instances"]]
    place = min(range(len(group["AvailabilityZones"])), key=lambda one: zones.count(group["AvailabilityZones"][one]))
    launch = launch_for(group, place)
    (instance,) = run(launch, 1)
    tags = {tag["Key"]: tag["Value"] for tag in group["Tags"] if tag["PropagateAtLaunch"]}
    add_tags(instance["InstanceId"], tags | {"aws:autoscaling:groupName": group[NAME]})
    template = template_of(group)
    member = pick(instance, "InstanceId", "InstanceType", "ImageId") | pick(group, NAME, "LaunchConfigurationName")
    member |= {
        "AvailabilityZone": launch.subnet["AvailabilityZone"],
        "LaunchTemplate": template and template | {"Version": launch.tags["aws:ec2launchtemplate:version"]},
        "LifecycleState": "InService",
        "HealthStatus": "Healthy",
        "ProtectedFromScaleIn": group["NewInstancesProtectedFromScaleIn"],
    }
    group["Instances"].append(member)
    _note(group, f"Launching a new EC2 instance: {instance['InstanceId']}")


def remove_member(group: Record, member: Record) -> Record:
    if instance := INSTANCES.store.get(member["InstanceId"]):
        terminate(instance)
    group["Instances"].remove(member)
    return _note(group, f"Terminating EC2 instance: {member['InstanceId']}")


def route_traffic(group: Record, group_arns: list[str], on: bool) -> None:
    targets = [{"Id": member["InstanceId"]} for member in group["Instances"]]
    for group_arn in filter(TARGET_GROUPS.store.get, group_arns):
        (register_targets if on else deregister_targets)({"TargetGroupArn": group_arn, "Targets": targets})


def settle(group: Record) -> None:
    suspended = [process["ProcessName"] for process in group["SuspendedProcesses"]]
    for member in list(group["Instances"]):
        if INSTANCES.store.get(member["InstanceId"], {}).get("State") != RUNNING:
            remove_member(group, member)
    for member in [one for one in group["Instances"] if not one["ProtectedFromScaleIn"]]:
        if len(group["Instances"]) > group["DesiredCapacity"] and "Terminate" not in suspended:
            remove_member(group, member)
    try:
        while len(group["Instances"]) < group["DesiredCapacity"] and "Launch" not in suspended:
            _add_member(group)
        route_traffic(group, group["TargetGroupARNs"], on=True)
    except Refusal as refusal:
        failure = f"{refusal.message.rstrip('.')}. Launching EC2 instance failed."
        _note(group, f"Launching a new EC2 instance.  Status Reason: {failure}", failure)


@API.action
def describe_auto_scaling_instances(given: Record) -> Record:
    members = [member | {"HealthStatus": "HEALTHY"} for group in values(GROUPS) for member in group["Instances"]]
    wanted = given.get("InstanceIds")
    return {"AutoScalingInstances": [one for one in members if not wanted or one["InstanceId"] in wanted]}


@API.action
def describe_scaling_activities(given: Record) -> Record:
    return {"Activities": [activity for group in groups_in(given) for activity in group["Activities"]]}


@API.action
def set_instance_protection(given: Record) -> None:
    group = group_in(given)
    for member in group["Instances"]:
        if member["InstanceId"] in given["InstanceIds"]:
            member["ProtectedFromScaleIn"] = given["ProtectedFromScaleIn"]
    settle(group)


@API.action
def terminate_instance_in_auto_scaling_group(given: Record) -> Record:
    for group in values(GROUPS):
        for member in (one for one in group["Instances"] if one["InstanceId"] == given.get("InstanceId")):
            if given["ShouldDecrementDesiredCapacity"] and group["DesiredCapacity"] <= group["MinSize"]:
                raise invalid(
                    f"Currently, desiredSize equals minSize ({group['MinSize']}). Terminating instance without "
                    "replacement will violate group's min size constraint."
                )
            group["DesiredCapacity"] -= given["ShouldDecrementDesiredCapacity"]
            activity = remove_member(group, member)
            settle(group)
            return {"Activity": activity}
    raise invalid(f"Instance Id not found - No managed instance found for instance ID: {given.get('InstanceId')}")


@API.action
def start_instance_refresh(given: Record) -> Record:
    group = group_in(given)
    for member in [one for one in group["Instances"] if not one["ProtectedFromScaleIn"]]:
        remove_member(group, member)
    settle(group)
    refresh = given | {
        "InstanceRefreshId": str(uuid.uuid4()),
        "Status": "Successful",
        "StartTime": now(),
        "EndTime": now(),
    }
    group["Refreshes"].insert(0, refresh | {"PercentageComplete": 100, "InstancesToUpdate": 0})
    return refresh


@API.action
def describe_instance_refreshes(given: Record) -> Record:
    refreshes, wanted = group_in(given)["Refreshes"], given.get("InstanceRefreshIds")
    return {"InstanceRefreshes": [one for one in refreshes if not wanted or one["InstanceRefreshId"] in wanted]}


@API.action
def cancel_instance_refresh(given: Record) -> None:
    raise Refusal(
        "ActiveInstanceRefreshNotFound",
        f"No in progress or pending Instance Refresh found for Auto Scaling group {group_in(given)[NAME]}",
    )
