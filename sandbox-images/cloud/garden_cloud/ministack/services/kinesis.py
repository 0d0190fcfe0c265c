from typing import Any

from ministack.services import kinesis

from ...gateway.messages import Document
from ..refusals import Refusal
from .operations import Operations, Stock

api = Operations("kinesis")


def patch(module: Any) -> None:
    api.install(module)


@api.on("DescribeLimits")
def _describe_limits(_: Document, __: Stock) -> Document:
    return {"ShardLimit": 20000, "OpenShardCount": 0, "OnDemandStreamCount": 0, "OnDemandStreamCountLimit": 50}


@api.on("CreateStream")
def _create_with_tags(given: Document, stock: Stock) -> None:
    stock()
    kinesis._streams[given["StreamName"]]["tags"] = given.get("Tags", {})


def _stream(given: Document) -> Document:
    name, stream = kinesis._resolve_stream(given)
    if not stream:
        raise Refusal("ResourceNotFoundException", f"Stream {name} not found")
    found: Document = stream
    return found


@api.on("UpdateStreamMode")
def _update_mode(given: Document, _: Stock) -> None:
    _stream(given)["StreamModeDetails"] = given["StreamModeDetails"]


@api.view("StreamDescription(Summary)?")
def _show_metrics(found: Document) -> None:
    found["EnhancedMonitoring"] = [{"ShardLevelMetrics": sorted(_stream(found).get("ShardLevelMetrics", []))}]
