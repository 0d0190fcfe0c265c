"""Target groups and their targets. A target that can be reached counts as healthy."""

from ...refusals import Refusal
from ..ec2.kinds import INSTANCES, VPCS
from ..query.records import Record, changed, pick
from .actions import balancers_of
from .stores import API, BALANCERS, TARGET_GROUPS, TARGETS, check_name, invalid

_HTTP = ("HTTP", "HTTPS")


def _defaults(given: Record) -> Record:
    common = {"HealthyThresholdCount": 5, "UnhealthyThresholdCount": 2, "IpAddressType": "ipv4"}
    if given["TargetType"] == "lambda":
        return common | {"HealthCheckEnabled": False, "HealthCheckIntervalSeconds": 35, "HealthCheckTimeoutSeconds": 30}
    http = given["Protocol"] in _HTTP
    return common | {
        "ProtocolVersion": "HTTP1" if http else None,
        "HealthCheckEnabled": True,
        "HealthCheckProtocol": given["Protocol"] if http else "TCP",
        "HealthCheckPort": "traffic-port",
        "HealthCheckIntervalSeconds": 30,
        "HealthCheckTimeoutSeconds": 5 if http else 10,
    }


def _checked(group: Record) -> Record:
    if group["HealthCheckTimeoutSeconds"] >= group["HealthCheckIntervalSeconds"] and group.get("Protocol") in _HTTP:
        raise invalid(
            f"Health check timeout '{group['HealthCheckTimeoutSeconds']}' must be smaller than the interval "
            f"'{group['HealthCheckIntervalSeconds']}'"
        )
    if group.get("HealthCheckProtocol") == "TCP":
        return group | {"HealthCheckPath": None, "Matcher": None}
    grpc = group.get("ProtocolVersion") == "GRPC"
    codes = {"GrpcCode": "12"} if grpc else {"HttpCode": "200" if group.get("Protocol", "HTTP") in _HTTP else "200-399"}
    path = group.get("HealthCheckPath") or ("/AWS.ALB/healthcheck" if grpc else "/")
    return group | {"HealthCheckPath": path, "Matcher": group.get("Matcher") or codes}


def _show(group: Record) -> Record:
    return group | {"LoadBalancerArns": balancers_of(group["TargetGroupArn"])}


@API.action
def create_target_group(given: Record) -> Record:
    name, given = given["Name"], {"TargetType": "instance"} | given
    check_name(name, "Target group")
    if given["TargetType"] != "lambda":
        for field, label in (("Protocol", "protocol"), ("Port", "port"), ("VpcId", "VPC ID")):
            if not given.get(field):
                raise invalid(f"A {label} must be specified")
        if given["VpcId"] not in VPCS.store:
            raise invalid(f"The VPC ID '{given['VpcId']}' is not found")
    settings = _checked(_defaults(given) | given | {"TargetGroupName": name})
    for other in TARGET_GROUPS.where("TargetGroupName", name):
        same = ("TargetType", "Protocol", "Port", "VpcId")
        if pick(other, *same) == pick(settings, *same):
            return {"TargetGroups": [_show(other)]}
        raise Refusal(
            "DuplicateTargetGroupName",
            f"A target group with the same name '{name}' exists, but with different settings",
        )
    return {"TargetGroups": [_show(TARGET_GROUPS.create(name, settings))]}


@API.action
def modify_target_group(given: Record) -> Record:
    group = TARGET_GROUPS.of(given)
    group.update(_checked(group | given))
    return {"TargetGroups": [_show(group)]}


@API.action
def describe_target_groups(given: Record) -> Record:
    asked = [
        *map(TARGET_GROUPS.get, given.get("TargetGroupArns", [])),
        *map(TARGET_GROUPS.named, given.get("Names", [])),
    ]
    found = list(map(_show, asked or TARGET_GROUPS.all()))
    if given.get("LoadBalancerArn"):
        balancer_arn = BALANCERS.of(given)["LoadBalancerArn"]
        found = [group for group in found if balancer_arn in group["LoadBalancerArns"]]
    return {"TargetGroups": found}


@API.action
def delete_target_group(given: Record) -> None:
    group_arn = given["TargetGroupArn"]
    if balancers_of(group_arn):
        raise Refusal("ResourceInUse", f"Target group '{group_arn}' is currently in use by a listener or a rule")
    TARGET_GROUPS.delete(given)


def _target(group: Record, target: Record) -> Record:
    return {"Id": target["Id"], "Port": target.get("Port", group.get("Port"))}


def _registered(group: Record) -> list[Record]:
    """Without the instances that have been terminated."""
    targets: list[Record] = TARGETS.get(group["TargetGroupArn"], [])
    if group["TargetType"] != "instance":
        return targets
    return [one for one in targets if _instance_state(one) not in (None, "terminated")]


def _instance_state(target: Record) -> str | None:
    instance = INSTANCES.store.get(target["Id"])
    return instance["State"]["Name"] if instance else None


@API.action
def register_targets(given: Record) -> None:
    group = TARGET_GROUPS.of(given)
    for target in given["Targets"] if group["TargetType"] == "instance" else []:
        if not _instance_state(target):
            raise Refusal("InvalidTarget", f"The following targets are not valid instances: '{target['Id']}'")
        if _instance_state(target) != "running":
            raise Refusal(
                "InvalidTarget",
                f"The following targets are not in a running state and cannot be registered: '{target['Id']}'",
            )
        if INSTANCES.show(INSTANCES.get(target["Id"]))["VpcId"] != group["VpcId"]:
            raise Refusal(
                "InvalidTarget",
                f"The following targets are not in the target group VPC '{group['VpcId']}': '{target['Id']}'",
            )
    deregister_targets(given)
    added = [target | _target(group, target) for target in given["Targets"]]
    TARGETS[group["TargetGroupArn"]] = changed(_registered(group), add=added)


@API.action
def deregister_targets(given: Record) -> None:
    group = TARGET_GROUPS.of(given)
    gone = [_target(group, target) for target in given["Targets"]]
    TARGETS[group["TargetGroupArn"]] = [one for one in _registered(group) if _target(group, one) not in gone]


@API.action
def describe_target_health(given: Record) -> Record:
    group = TARGET_GROUPS.of(given)
    registered = {str(_target(group, one)): one for one in _registered(group)}
    found = []
    for key, target in {str(_target(group, one)): one for one in given.get("Targets") or registered.values()}.items():
        health = {"State": "healthy"}
        if key not in registered:
            health = {"State": "unused", "Reason": "Target.NotRegistered"}
        elif not balancers_of(group["TargetGroupArn"]):
            health = {"State": "unused", "Reason": "Target.NotInUse"}
        elif _instance_state(target) == "stopped":
            health = {"State": "unused", "Reason": "Target.InvalidState"}
        shown = registered.get(key, target)
        found.append({"Target": shown, "HealthCheckPort": shown.get("Port"), "TargetHealth": health})
    return {"TargetHealthDescriptions": found}
