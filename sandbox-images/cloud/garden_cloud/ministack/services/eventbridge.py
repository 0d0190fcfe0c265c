import json
from typing import Any

from ministack.services import eventbridge

from ...gateway.messages import Document
from ..refusals import Refusal
from .operations import Operations, Stock

api = Operations("events")


def patch(module: Any) -> None:
    api.install(module)


@api.on(
    *("PutRule", "DescribeRule", "DeleteRule", "EnableRule", "DisableRule", "ListRules"),
    *("PutTargets", "RemoveTargets", "ListTargetsByRule"),
)
def _accept_bus_arn(given: Document, stock: Stock) -> Document:
    return stock(EventBusName=given.get("EventBusName", "default").rpartition(":event-bus/")[2] or None)


@api.on("PutRule")
def _replace_rule(given: Document, stock: Stock) -> Document:
    return stock(Description=given.get("Description", ""), RoleArn=given.get("RoleArn", ""))


@api.on("UpdateEventBus")
def _replace_bus_settings(given: Document, stock: Stock) -> Document:
    reply = stock()
    for name in {"DeadLetterConfig", "KmsKeyIdentifier", "Description"} - given.keys():
        eventbridge._event_buses[given.get("Name", "default")].pop(name, None)
    return reply


@api.on("PutPermission")
def _put_permission(given: Document, stock: Stock) -> None:
    bus = given.get("EventBusName", "default")
    if bus not in eventbridge._event_buses:
        raise Refusal("ResourceNotFoundException", f"Event bus {bus} does not exist.")
    if "Policy" in given:
        eventbridge._event_bus_policies[bus] = _read_policy(given["Policy"])
        return
    account, condition = given.get("Principal", "*"), given.get("Condition")
    stock(
        Principal=account if account == "*" else {"AWS": f"arn:aws:iam::{account}:root"},
        Condition=condition and {condition["Type"]: {condition["Key"]: condition["Value"]}},
    )


def _read_policy(text: str) -> Document:
    try:
        policy: Document = json.loads(text)
        statements = policy["Statement"]
    except (ValueError, LookupError, TypeError):
        raise Refusal("ValidationException", "Policy is not a valid resource policy.") from None
    return policy | {"Statement": statements if isinstance(statements, list) else [statements]}
