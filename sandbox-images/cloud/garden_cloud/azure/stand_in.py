import threading
from copy import deepcopy
from typing import Any

from ..writes import WriteCounter
from . import reader, resources
from .errors import Document
from .store import Store


class AzureStandIn:
    """A write changes a copy of the store, which takes its place only if every rule was met."""

    def __init__(self, writes: WriteCounter) -> None:
        self._writes = writes
        self._store = Store([])
        self._write_lock = threading.Lock()

    def request(self, method: str, path: str, body: Document) -> tuple[int, Document | None]:
        if method == "GET":
            return resources.handle(self._store, method, path, body)
        with self._write_lock:
            store = deepcopy(self._store)
            answer = resources.handle(store, method, path, body)
            # On both sides, so that no count is ever seen with two different stores.
            self._writes.bump()
            self._store = store
            self._writes.bump()
        return answer

    def read(self, call: Document) -> dict[str, Any]:
        match {"input": {}, **call}:
            case {"operation": str(command), "input": dict(options)}:
                return reader.read(self._store, command, options)
        return {"invalid": "A call of az needs an operation as text, and may have an input object."}

    def save(self) -> list[Document]:
        return list(self._store)

    def load(self, documents: list[Document]) -> None:
        with self._write_lock:
            self._store = Store(documents)
