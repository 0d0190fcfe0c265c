from typing import Any

from ministack.services import servicediscovery

from ...gateway.messages import Document
from .operations import Operations, Stock

api = Operations("servicediscovery")


def patch(module: Any) -> None:
    api.install(module)


@api.on("CreateService")
def _create_service(given: Document, stock: Stock) -> Document:
    return stock(NamespaceId=given.get("NamespaceId") or given.get("DnsConfig", {}).get("NamespaceId"))


@api.on("UpdateService")
def _update_service(given: Document, stock: Stock) -> Document:
    changes = dict(given["Service"])
    if "DnsConfig" in changes:
        changes["DnsConfig"] = (servicediscovery._services.get(given["Id"], {}).get("DnsConfig") or {}) | changes[
            "DnsConfig"
        ]
    return stock(Service=changes)
