from typing import Any

from ...gateway.messages import Document
from .operations import Operations, Stock

api = Operations("servicediscovery")


def patch(module: Any) -> None:
    api.install(module)


@api.on("CreateService")
def _create_service(given: Document, stock: Stock) -> Document:
    return stock(NamespaceId=given.get("NamespaceId") or given.get("DnsConfig", {}).get("NamespaceId"))
