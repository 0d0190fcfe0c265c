"""The rules of listeners."""

from ...refusals import Refusal
from ..query.records import Record, pick
from .actions import checked_actions
from .stores import API, BALANCERS, LISTENERS, RULES, invalid

# AWS shows the values of these both plainly and in their configuration.
_CONFIGS = {"path-pattern": "PathPatternConfig", "host-header": "HostHeaderConfig"}
_MOST_VALUES = 5


def _condition(condition: Record) -> Record:
    if not (name := _CONFIGS.get(condition.get("Field", ""))):
        return condition
    config = condition.get(name) or pick(condition, "Values", "RegexValues")
    return condition | {name: config} | config


def _checked(rule: Record) -> Record:
    conditions = list(map(_condition, rule["Conditions"]))
    configs = [value for condition in conditions for name, value in condition.items() if name.endswith("Config")]
    if sum(len(config.get("Values", [])) + len(config.get("RegexValues", [])) for config in configs) > _MOST_VALUES:
        raise invalid(f"A rule can only have '{_MOST_VALUES}' condition values")
    actions = checked_actions(rule["Actions"], BALANCERS.of(LISTENERS.of(rule)))
    return rule | {"Conditions": conditions, "Actions": actions}


def _check_priority(listener_arn: str, priority: int, moving: list[Record]) -> None:
    if not 1 <= priority <= 50000:
        raise invalid(f"Priority '{priority}' must be between 1 and 50000")
    if any(
        rule["Priority"] == str(priority) and rule not in moving for rule in RULES.where("ListenerArn", listener_arn)
    ):
        raise Refusal("PriorityInUse", f"Priority '{priority}' is currently in use")


def _changeable(given: Record, done: str) -> Record:
    rule = RULES.of(given)
    if rule["IsDefault"]:
        raise Refusal("OperationNotPermitted", f"Default rule '{given['RuleArn']}' cannot be {done}")
    return rule


@API.action
def create_rule(given: Record) -> Record:
    listener = LISTENERS.of(given)
    _check_priority(given["ListenerArn"], given["Priority"], [])
    settings = _checked(given) | {"Priority": str(given["Priority"]), "IsDefault": False}
    return {"Rules": [RULES.create(LISTENERS.path(listener), settings)]}


@API.action
def modify_rule(given: Record) -> Record:
    rule = _changeable(given, "modified")
    rule.update(_checked(rule | given | ({"Transforms": []} if given.get("ResetTransforms") else {})))
    return {"Rules": [rule]}


@API.action
def set_rule_priorities(given: Record) -> Record:
    rules = [_changeable(one, "modified") for one in given["RulePriorities"]]
    priorities = [API.need(one, "Priority") for one in given["RulePriorities"]]
    for rule, priority in zip(rules, priorities, strict=True):
        _check_priority(rule["ListenerArn"], priority, rules)
    for rule, priority in zip(rules, priorities, strict=True):
        rule["Priority"] = str(priority)
    return {"Rules": rules}


@API.action
def describe_rules(given: Record) -> Record:
    if given.get("RuleArns"):
        return {"Rules": list(map(RULES.get, given["RuleArns"]))}
    rules = RULES.where("ListenerArn", LISTENERS.of(given)["ListenerArn"])
    return {"Rules": sorted(rules, key=lambda rule: rule["Priority"].zfill(5))}


@API.action
def delete_rule(given: Record) -> None:
    RULES.delete(_changeable(given, "deleted"))
