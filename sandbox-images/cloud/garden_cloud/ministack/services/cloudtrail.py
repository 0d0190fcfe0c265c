from typing import Any

from ministack.services import cloudtrail

from ...gateway.messages import Document
from ..refusals import Refusal
from .operations import Operations, Stock

api = Operations("cloudtrail")


def patch(module: Any) -> None:
    api.install(module)


@api.before("LookupEvents")
def _refuse_lookup(_: Document) -> None:
    """An empty list would say that nothing has happened."""
    raise Refusal("OperationNotEmulated", "This sandbox's CloudTrail records no events, so it has no LookupEvents.")


@api.on("CreateTrail", "UpdateTrail")
def _set_trail(given: Document, stock: Stock) -> Document:
    reply = stock()
    logs = {name: value for name, value in given.items() if name.startswith("CloudWatchLogs")}
    cloudtrail._trails.get(reply["Name"], {}).update(logs)
    if "TagsList" in given:
        cloudtrail._trail_tags[reply["TrailARN"]] = {tag["Key"]: tag.get("Value", "") for tag in given["TagsList"]}
    return reply | logs
