from copy import deepcopy
from typing import Any

from . import reader, resources
from .errors import Document
from .store import Store


class AzureStandIn:
    """A write changes a copy of the store, which takes its place only if every rule was met."""

    def __init__(self) -> None:
        self._store = Store([])

    def request(self, method: str, path: str, body: Document) -> tuple[int, Document | None]:
        if method == "GET":
            return resources.handle(self._store, method, path, body)
        store = deepcopy(self._store)
        answer = resources.handle(store, method, path, body)
        self._store = store
        return answer

    def id_of(self, path: str) -> str | None:
        """In the spelling that the object was made with."""
        document = self._store.find(path)
        return document["id"] if document else None

    def read(self, call: Document) -> dict[str, Any]:
        match {"input": {}, **call}:
            case {"operation": str(command), "input": dict(options)}:
                return reader.read(self._store, command, options)
        return {"invalid": "A call of az needs an operation as text, and may have an input object."}

    def save(self) -> list[Document]:
        return list(self._store)

    def load(self, documents: list[Document]) -> None:
        self._store = Store(documents)
