from typing import Any

from ministack.core.responses import AccountRegionScopedDict, get_account_id
from ministack.services import ecr

from ...gateway.messages import Document
from .operations import Operations, Stock

api = Operations("ecr")

_EXCLUSIONS = "imageTagMutabilityExclusionFilters"

_registry = AccountRegionScopedDict()


def patch(module: Any) -> None:
    api.install(module)


@api.on("CreateRepository", "PutImageTagMutability")
def _keep_exclusions(given: Document, stock: Stock) -> Document:
    reply = stock()
    ecr._repositories[given["repositoryName"]][_EXCLUSIONS] = given.get(_EXCLUSIONS)
    return reply


@api.view("Repository")
def _show_repository(repository: Document) -> None:
    repository[_EXCLUSIONS] = ecr._repositories.get(repository["repositoryName"], {}).get(_EXCLUSIONS)
    encryption = repository["encryptionConfiguration"]
    if encryption.get("encryptionType", "").startswith("KMS"):
        from .kms import key_arn

        encryption["kmsKey"] = key_arn(encryption.get("kmsKey") or "alias/aws/ecr")


@api.on("PutRegistryScanningConfiguration")
def _put_scanning(given: Document, _: Stock) -> Document:
    _registry["scanning"] = given
    return {"registryScanningConfiguration": given}


@api.on("GetRegistryScanningConfiguration")
def _get_scanning(_: Document, __: Stock) -> Document:
    scanning = {"scanType": "BASIC", "rules": []} | _registry.get("scanning", {})
    return {"registryId": get_account_id(), "scanningConfiguration": scanning}


@api.on("PutReplicationConfiguration")
def _put_replication(given: Document, _: Stock) -> Document:
    _registry["replication"] = given
    return given


@api.on("DescribeRegistry")
def _describe_registry(_: Document, stock: Stock) -> Document:
    return stock() | dict(_registry.get("replication", {}))
