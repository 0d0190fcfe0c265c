from typing import Any

from ministack.services import kinesis

from ...gateway.messages import Document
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
