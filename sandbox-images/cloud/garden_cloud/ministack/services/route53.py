from typing import Any

from ministack.services import route53

from ...gateway.messages import Document
from ..refusals import Refusal
from .operations import Operations, Stock

api = Operations("route53")


def patch(module: Any) -> None:
    with_dot = module._normalise_name
    module._normalise_name = lambda name: name and with_dot(name).lower()
    api.install(module)


@api.on("CreateHealthCheck", "UpdateHealthCheck")
def _keep_health_check(given: Document, stock: Stock) -> Document:
    reply = stock()
    config = route53._health_checks[reply["HealthCheck"]["Id"]]["config"]
    config.update(given.get("HealthCheckConfig") or api.settings("HealthCheckConfig", given))
    reply["HealthCheck"]["HealthCheckConfig"] = config
    return reply


@api.on("GetDNSSEC")
def _get_signing(_: Document, __: Stock) -> Document:
    """Destroying a zone by force asks."""
    return {"Status": {"ServeSignature": "NOT_SIGNING"}, "KeySigningKeys": []}


@api.before("ChangeResourceRecordSets")
def _check_changes(given: Document) -> None:
    zone = route53._zones.get(given["HostedZoneId"].rpartition("/")[2])
    if not zone:
        return
    present = [_key(record) for record in route53._records[zone["id"]]]
    for change in given["ChangeBatch"].get("Changes", []):
        key = _key(change.get("ResourceRecordSet", {}))
        if change.get("Action") == "DELETE":
            present = [other for other in present if other != key]
        elif problem := _problem(change.get("Action"), key, present, zone["name"]):
            raise Refusal("InvalidChangeBatch", f"[{problem}]")
        else:
            present.append(key)


def _key(record: Document) -> tuple[str, str, str]:
    name = record.get("Name", "").lower().removesuffix(".") + "."
    return name, record.get("Type", ""), record.get("SetIdentifier") or ""


def _problem(action: str, key: tuple[str, str, str], present: list[tuple[str, str, str]], zone: str) -> str | None:
    name, kind, identifier = key
    beside = {other_kind for other_name, other_kind, _ in present if other_name == name} - {kind}
    refused = f"RRSet of type {kind} with DNS name {name} is not permitted"
    if not f".{name}".endswith(f".{zone}"):
        return f"RRSet with DNS name {name} is not permitted in zone {zone}"
    if action == "CREATE" and key in present:
        which = f", set-identifier='{identifier}'" if identifier else ""
        return f"Tried to create resource record set [name='{name}', type='{kind}'{which}] but it already exists"
    if kind == "CNAME" and name == zone:
        return f"{refused} at apex in zone {zone}"
    if kind == "CNAME" and beside:
        return f"{refused} as it conflicts with other records with the same DNS name in zone {zone}"
    if "CNAME" in beside:
        return (
            f"{refused} because a conflicting RRSet of type CNAME with the same DNS name already exists in zone {zone}"
        )
    return None
