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


class _Packed(Mapping[str, Document]):
    """A lesson uses few of a service's shapes, so each stays as bytes until it is asked for."""

    def __init__(self, entries: dict[str, Document]) -> None:
        self._entries = {name: marshal.dumps(entry) for name, entry in entries.items()}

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


loader = _SmallLoader([str(_DATA)], include_default_search_paths=False)


@cache
def description(service: str) -> Document:
    newest = max((_DATA / service).iterdir())
    text = gzip.decompress((newest / "service-2.json.gz").read_bytes())
    whole: Document = json.loads(text, object_hook=_without_documentation)
    return whole | {"shapes": _Packed(whole["shapes"]), "operations": _Packed(whole["operations"])}


@cache
def model(service: str) -> Any:
    return ServiceModel(description(service), service)


def _without_documentation(entry: Document) -> Document:
    # A member may have that name too.
    if isinstance(entry.get("documentation"), str):
        entry["documentation"] = ""
    return entry
