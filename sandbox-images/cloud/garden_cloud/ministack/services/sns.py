from typing import Any

from ministack.services import sns

from ...gateway.messages import Document
from .operations import Operations, Stock, existing

api = Operations("sns")


def patch(module: Any) -> None:
    api.install(module)


@api.on("Subscribe")
def _subscribe(given: Document, stock: Stock) -> Document:
    """Nothing is delivered, so no endpoint could confirm a subscription."""
    reply = stock()
    topic = sns._topic_by_arn_any_scope(given["TopicArn"])
    for subscription in topic["subscriptions"]:
        if (subscription["protocol"], subscription["endpoint"]) == (given["Protocol"], given.get("Endpoint")):
            subscription["confirmed"] = True
            subscription["attributes"]["PendingConfirmation"] = "false"
            reply["SubscriptionArn"] = subscription["arn"]
    sns._refresh_subscription_counts(topic)
    return reply


@api.on("GetSubscriptionAttributes")
def _leave_out_cleared(_: Document, stock: Stock) -> Document:
    attributes = {name: value for name, value in stock()["Attributes"].items() if value not in ("", "{}")}
    if "FilterPolicy" not in attributes:
        attributes.pop("FilterPolicyScope", None)
    return {"Attributes": attributes}


@api.on("PutDataProtectionPolicy")
def _put_protection(given: Document, _: Stock) -> None:
    _topic(given)["protection"] = given["DataProtectionPolicy"]


@api.on("GetDataProtectionPolicy")
def _get_protection(given: Document, _: Stock) -> Document:
    return {"DataProtectionPolicy": _topic(given).get("protection", "")}


def _topic(given: Document) -> Document:
    return existing(sns._topics, given["ResourceArn"], "NotFound", "Topic does not exist")
