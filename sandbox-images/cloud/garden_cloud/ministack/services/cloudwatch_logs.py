import time
import uuid
from typing import Any

from ministack.core.responses import AccountRegionScopedDict
from ministack.services import cloudwatch_logs

from ...gateway.messages import Document
from .operations import Operations, Stock, existing

api = Operations("logs")

_queries = AccountRegionScopedDict()


def patch(module: Any) -> None:
    api.install(module)


def _group(given: Document) -> Document:
    named = given.get("logGroupName") or given.get("logGroupIdentifier") or given.get("resourceIdentifier", "")
    name = named.rpartition(":log-group:")[2].removesuffix(":*")
    missing = "ResourceNotFoundException", "The specified log group does not exist.", 400
    return existing(cloudwatch_logs._log_groups, name, *missing)


@api.on("AssociateKmsKey", "DisassociateKmsKey")
def _set_key(given: Document, _: Stock) -> None:
    _group(given)["kmsKeyId"] = given.get("kmsKeyId")


@api.on("PutLogGroupDeletionProtection")
def _protect(given: Document, _: Stock) -> None:
    _group(given)["deletionProtectionEnabled"] = given.get("deletionProtectionEnabled", False)


@api.on("CreateLogGroup")
def _create_group(given: Document, stock: Stock) -> None:
    stock()
    _protect(given, stock)


@api.view("LogGroup")
def _show_protection(group: Document) -> None:
    group["deletionProtectionEnabled"] = _group(group).get("deletionProtectionEnabled", False)


@api.on("PutQueryDefinition")
def _put_query(given: Document, _: Stock) -> Document:
    query = {"queryDefinitionId": str(uuid.uuid4()), "lastModified": int(time.time() * 1000)} | given
    _queries[query["queryDefinitionId"]] = query
    return query


@api.on("DescribeQueryDefinitions")
def _describe_queries(given: Document, _: Stock) -> Document:
    prefix = given.get("queryDefinitionNamePrefix", "")
    return {"queryDefinitions": [query for query in _queries.values() if query["name"].startswith(prefix)]}


@api.on("DeleteQueryDefinition")
def _delete_query(given: Document, _: Stock) -> Document:
    return {"success": _queries.pop(given["queryDefinitionId"], None) is not None}
