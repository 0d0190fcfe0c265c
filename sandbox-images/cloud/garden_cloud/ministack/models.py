"""botocore's service models, kept small: EC2's alone would take 25 MB as botocore loads it."""

import gzip
import json
import marshal
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from botocore.loaders import Loader
from botocore.model import ServiceModel

from ..gateway.messages import Document

_DATA = Path(Loader.BUILTIN_DATA_PATH)
_LARGE_PARTS = ("operations", "shapes")
# The reader has its one endpoint. In place of the list of AWS's, which takes 6 MB, every region is in one partition.
_PARTITION = {"partition": "aws", "dnsSuffix": "amazonaws.com", "regionRegex": ".", "regions": {}}
_S3 = {"partitionEndpoint": "us-east-1", "endpoints": {}}
_DEFAULTS = {"hostname": "{service}.{region}.{dnsSuffix}", "protocols": ["https"], "signatureVersions": ["v4"]}
_ENDPOINTS = {"version": 3, "partitions": [_PARTITION | {"defaults": _DEFAULTS, "services": {"s3": _S3}}]}


class _Packed(Mapping[str, Document]):
    """A lesson uses few of a service's shapes, so each stays as bytes until it is asked for."""

    def __init__(self, entries: dict[str, bytes]) -> None:
        self._entries = entries

    def __getitem__(self, name: str) -> Document:
        entry: Document = marshal.loads(self._entries[name])
        return entry

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)


class _SmallLoader(Loader):  # type: ignore[misc]
    def load_service_model(self, service_name: str, type_name: str, api_version: str | None = None) -> Any:
        if type_name == "service-2":
            return description(service_name)
        return super().load_service_model(service_name, type_name, api_version)

    def load_data_with_path(self, name: str) -> Any:
        if name == "endpoints":
            return _ENDPOINTS, str(_DATA / name)
        return super().load_data_with_path(name)


loader = _SmallLoader([str(_DATA)], include_default_search_paths=False)


@cache
def description(service: str) -> Document:
    # By way of one piece of bytes, so that nothing which stays lies among the model's objects and pins their memory.
    whole: Document = marshal.loads(_packed(service))
    return whole | {part: _Packed(whole[part]) for part in _LARGE_PARTS}


@cache
def model(service: str) -> Any:
    return ServiceModel(description(service), service)


def _packed(service: str) -> bytes:
    newest = max((_DATA / service).iterdir())
    whole = json.loads(gzip.decompress((newest / "service-2.json.gz").read_bytes()), object_hook=_without_documentation)
    for part in _LARGE_PARTS:
        whole[part] = {name: marshal.dumps(entry) for name, entry in whole[part].items()}
    return marshal.dumps(whole)


def _without_documentation(entry: Document) -> Document:
    # A member may have that name too.
    if isinstance(entry.get("documentation"), str):
        entry["documentation"] = ""
    return entry
