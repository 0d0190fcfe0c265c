"""The calls on one object that a call amounts to, so that a batch or a copy does not get round their faults."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

from ..gateway.messages import Document, Part
from . import changes, naming
from .catalog import is_read

_UPLOADS = ("CreateMultipartUpload", "UploadPart", "UploadPartCopy", "CompleteMultipartUpload")
_S3_CALLS = dict.fromkeys(("CopyObject", "PostObject", *_UPLOADS), "PutObject") | {"SelectObjectContent": "GetObject"}
_BATCH = re.compile(r"^(Batch|Transact)|Batch$")
# An entry's own `Id` only pairs it with its result.
_ITEM_NAME = re.compile(r".+(Name|Id|Arn|Identifier)")


def parts_of(operation: Any, given: Document, names: list[str]) -> list[Part]:
    """`names` are those of the whole call."""
    parts: list[Part] = []
    # Nothing has checked the shape of the parameters, and the emulator refuses what is malformed.
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        parts.extend(_others(operation, given, names))
    with suppress(AttributeError, LookupError, TypeError, ValueError):
        parts.extend(_items(operation, given))
    return parts


def paths_in(given: Document) -> list[str]:
    """An S3 object also goes by its bucket and its key together."""
    return [f"{given['Bucket']}/{given['Key']}"] if given.get("Bucket") and given.get("Key") else []


def _items(operation: Any, given: Document) -> Iterator[Part]:
    """As the trail has them, but a table's item goes by its table alone, since its key is data."""
    if operation.name in changes.ITEM_WRITES:
        for single, request in changes.table_requests(operation.name, given):
            yield Part(single, [str(request["TableName"])])
        return
    call = changes.Call(operation.service_model.service_name, operation, "", given, {}, None, [])
    for single, names, _ in changes.items_of(call, lambda _: {}):
        yield Part(single, list(names.values()), paths_in(names))


def _others(operation: Any, given: Document, names: list[str]) -> Iterator[Part]:
    """What the trail does not take apart: reads, copies, uploads, and batches that are one write to it."""
    name, model = operation.name, operation.service_model
    if model.service_name == "s3":
        if name in _S3_CALLS:
            yield Part(_S3_CALLS[name], names, paths_in(given))
        if source := given.get("CopySource"):
            bucket, _, key = unquote(source.partition("?versionId=")[0]).removeprefix("/").partition("/")
            yield Part("GetObject", [bucket, key], [f"{bucket}/{key}"])
        return
    plain = _BATCH.sub("", name)
    # A read in the plural, such as GetRestApis, is a listing.
    if naming.batch_in(operation, given) or (plain == name and is_read(name)):
        return
    for single in {plain, plain.removesuffix("s")} - {name}:
        if single in model.operation_names:
            yield Part(single, names + list(_names_of_items(given)))


def _names_of_items(given: Document) -> Iterator[str]:
    for items in given.values():
        for item in items if isinstance(items, list) else []:
            # A transaction wraps each in its kind.
            fields = item.get("Get", item) if isinstance(item, dict) else {}
            for name, value in fields.items():
                if isinstance(value, str) and _ITEM_NAME.fullmatch(name) and not name.startswith("Message"):
                    yield value
