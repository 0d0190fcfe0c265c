from typing import Any

from ministack.services import acm

from ...gateway.messages import Document
from .operations import Operations, Stock

api = Operations("acm")


def patch(module: Any) -> None:
    api.install(module)


@api.on("RequestCertificate")
def _request(given: Document, stock: Stock) -> Document:
    reply = stock()
    certificate = acm._certificates[reply["CertificateArn"]]
    options = {"CertificateTransparencyLoggingPreference": "ENABLED", "Export": "DISABLED"} | given.get("Options", {})
    certificate.update(Options=options, KeyAlgorithm=given.get("KeyAlgorithm"))
    return reply


@api.on("UpdateCertificateOptions")
def _update_options(given: Document, stock: Stock) -> None:
    stock(Options=acm._certificates.get(given["CertificateArn"], {}).get("Options", {}) | given["Options"])


@api.view("CertificateDetail|CertificateSummary")
def _show(found: Document) -> None:
    certificate = acm._certificates[found["CertificateArn"]]
    found["KeyAlgorithm"] = (certificate.get("KeyAlgorithm") or "RSA_2048").replace("_", "-")
    found["Type"] = certificate["Type"]
