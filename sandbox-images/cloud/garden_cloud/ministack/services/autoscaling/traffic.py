"""The target groups that a group's instances join."""

from functools import partial

from ..alb.stores import TARGET_GROUPS
from ..query.records import Record, changed
from .members import route_traffic, settle
from .stores import API, group_in, invalid


def checked_target_groups(given: Record) -> list[str]:
    if given.get("LoadBalancerNames"):
        raise invalid("Provided Load Balancers may not be valid. Please ensure they exist and try again.")
    arns = given.get("TargetGroupARNs", []) + [one["Identifier"] for one in given.get("TrafficSources", [])]
    for group_arn in arns:
        if group_arn not in TARGET_GROUPS.store:
            raise invalid("Provided Target Groups may not be valid. Please ensure they exist and try again.")
        if TARGET_GROUPS.get(group_arn)["TargetType"] != "instance":
            raise invalid(
                "Provided Target Groups have invalid target type. "
                "Please ensure all provided Target Groups have target type of instance."
            )
    return list(dict.fromkeys(arns))


def traffic_sources(group: Record) -> list[Record]:
    return [{"Identifier": one, "Type": "elbv2", "State": "InService"} for one in group["TargetGroupARNs"]]


def _change(on: bool, given: Record) -> None:
    group = group_in(given)
    if on:
        group["TargetGroupARNs"] = changed(group["TargetGroupARNs"], add=checked_target_groups(given))
        settle(group)
    else:
        gone = given.get("TargetGroupARNs", []) + [one["Identifier"] for one in given.get("TrafficSources", [])]
        group["TargetGroupARNs"] = changed(group["TargetGroupARNs"], remove=gone)
        route_traffic(group, gone, on=False)


for _what in ("LoadBalancerTargetGroups", "TrafficSources", "LoadBalancers"):
    API.add(f"Attach{_what}", partial(_change, True))
    API.add(f"Detach{_what}", partial(_change, False))


@API.action
def describe_load_balancer_target_groups(given: Record) -> Record:
    sources = traffic_sources(group_in(given))
    return {"LoadBalancerTargetGroups": [one | {"LoadBalancerTargetGroupARN": one["Identifier"]} for one in sources]}


@API.action
def describe_traffic_sources(given: Record) -> Record:
    sources = traffic_sources(group_in(given))
    return {"TrafficSources": sources if given.get("TrafficSourceType", "elbv2") == "elbv2" else []}
