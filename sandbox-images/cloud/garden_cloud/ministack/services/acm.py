from typing import Any

from ministack.services import acm

from ...gateway.messages import Document
from ..refusals import Refusal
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


@api.on("ImportCertificate")
def _import(given: Document, stock: Stock) -> Document:
    # Few lessons import one, and the library is large.
    from cryptography import x509

    try:
        parsed = x509.load_pem_x509_certificate(given["Certificate"])
    except ValueError:
        raise Refusal("ValidationException", "The certificate field contains no valid certificate.") from None
    names = [str(name.value) for name in parsed.subject.get_attributes_for_oid(x509.NameOID.COMMON_NAME)]
    for extension in parsed.extensions:
        if isinstance(extension.value, x509.SubjectAlternativeName):
            names += [name for name in extension.value.get_values_for_type(x509.DNSName) if name not in names]
    reply = stock()
    acm._certificates[reply["CertificateArn"]].update(
        DomainName=names[0] if names else "", SubjectAlternativeNames=names
    )
    return reply


@api.on("UpdateCertificateOptions")
def _update_options(given: Document, stock: Stock) -> None:
    stock(Options=acm._certificates.get(given["CertificateArn"], {}).get("Options", {}) | given["Options"])


@api.view("CertificateDetail|CertificateSummary")
def _show(found: Document) -> None:
    certificate = acm._certificates[found["CertificateArn"]]
    found["KeyAlgorithm"] = (certificate.get("KeyAlgorithm") or "RSA_2048").replace("_", "-")
    found["Type"] = certificate["Type"]
