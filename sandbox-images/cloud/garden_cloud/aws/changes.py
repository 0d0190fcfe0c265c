"""Turns a writing call into a change for each object that it touches."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ..gateway.messages import Change, Document
from . import naming, partiql

Read = Callable[[Document], Document]
# The name of the call for one object, the parameters that name the object, and the error for it alone.
Item = tuple[str, dict[str, str], str | None]

_STATEMENTS = ("ExecuteStatement", "BatchExecuteStatement", "ExecuteTransaction")
ITEM_WRITES = ("PutItem", "UpdateItem", "DeleteItem", "BatchWriteItem", "TransactWriteItems", *_STATEMENTS)
_ITEM_CALLS = {"PutRequest": "PutItem", "DeleteRequest": "DeleteItem"}
_ITEM_CALLS |= {"Put": "PutItem", "Update": "UpdateItem", "Delete": "DeleteItem"}


@dataclass
class Call:
    service: str
    # botocore's OperationModel.
    operation: Any
    region: str
    given: Document
    output: Document
    refused: str | None
    # For each item, where that was looked up.
    existed: list[bool]


def changes_of(call: Call, read: Read) -> list[Change]:
    name = call.operation.name
    if name == "ReceiveMessage" and not call.refused and not call.output.get("Messages"):
        return []
    try:
        items = list(items_of(call, read))
        made = [] if call.refused else naming.made_by(name, call.given, call.output)
        options = list(naming.options_in(call.operation.input_shape, call.given))
    except (AttributeError, LookupError, TypeError, ValueError):
        # Nothing has checked the shape of the parameters, and a malformed write still counts.
        logging.exception("Could not name the objects of %s", name)
        items, made, options = [], [], []
    existed = iter(call.existed)
    return [
        Change(call.service, single, names, call.region, made, call.refused or refused, next(existed, None), options)
        for single, names, refused in items or [(name, {}, None)]
    ]


def items_of(call: Call, read: Read) -> Iterator[Item]:
    name, given = call.operation.name, call.given
    names = naming.names_in(call.operation, given)
    if name in ITEM_WRITES:
        yield from _table_items(call, read)
    elif name == "DeleteObjects":
        errors = {(error.get("Key"), error.get("VersionId")): error["Code"] for error in call.output.get("Errors", [])}
        for item in given["Delete"]["Objects"]:
            own = {part: item[part] for part in ("Key", "VersionId") if item.get(part)}
            yield "DeleteObject", names | own, errors.get((item["Key"], item.get("VersionId")))
    elif name == "ChangeResourceRecordSets":
        for change in given["ChangeBatch"]["Changes"]:
            zone = {"HostedZoneId": given["HostedZoneId"].rpartition("/")[2]}
            yield f"{change['Action'].title()}Record", zone | record_names(change["ResourceRecordSet"]), None
    elif name.endswith("Batch"):
        failures = {failure["Id"]: failure["Code"] for failure in call.output.get("Failed") or []}
        for entry in given.get("Entries") or given["PublishBatchRequestEntries"]:
            yield name.removesuffix("Batch"), names, failures.get(entry["Id"])
    elif name == "PutTargets":
        for target in given["Targets"]:
            yield "PutTarget", names | {"Id": target["Id"]}, None
    elif batch := naming.batch_in(call.operation, given):
        single, parameter, values = batch
        missing = call.output.get("InvalidParameters") or []
        for value in values:
            yield single, names | {parameter: value}, "ParameterNotFound" if value in missing else None
    else:
        yield name, names, None


def _table_items(call: Call, read: Read) -> Iterator[Item]:
    keys: dict[str, list[str]] = {}
    for single, request in table_requests(call.operation.name, call.given):
        table = str(request["TableName"])
        if table not in keys:
            keys[table] = key_names(table, call.region, read)
        attributes = request.get("Key") or request.get("Item") or {}
        parts = keys[table] or sorted(request.get("Key") or {})
        values = [value for part in parts for value in attributes.get(part, {}).values()]
        key = ", ".join(value.hex() if isinstance(value, bytes) else str(value) for value in values)
        yield single, {"TableName": table} | ({"Key": key} if key else {}), None


def record_names(record: Document) -> dict[str, str]:
    variant = {"SetIdentifier": record["SetIdentifier"]} if record.get("SetIdentifier") else {}
    name = record["Name"].lower().removesuffix(".").replace("\\052", "*")
    return {"Type": record["Type"]} | variant | {"Name": name}


def table_requests(name: str, given: Document) -> list[tuple[str, Document]]:
    if name in _STATEMENTS:
        return partiql.requests_in(given)
    if name == "BatchWriteItem":
        return [
            (_ITEM_CALLS[kind], request | {"TableName": table})
            for table, entries in given["RequestItems"].items()
            for entry in entries
            for kind, request in entry.items()
        ]
    if name == "TransactWriteItems":
        requests = [pair for entry in given["TransactItems"] for pair in entry.items()]
        return [(_ITEM_CALLS[kind], request) for kind, request in requests if kind in _ITEM_CALLS]
    return [(name, given)]


def key_names(table: str, region: str, read: Read) -> list[str]:
    """The partition key first. A PutItem does not say which of its attributes are the key."""
    answer = read(
        {"service": "dynamodb", "operation": "describe-table", "input": {"TableName": table}, "region": region}
    )
    schema = answer["output"]["Table"]["KeySchema"] if "output" in answer else []
    return [part["AttributeName"] for part in sorted(schema, key=lambda part: part["KeyType"])]
