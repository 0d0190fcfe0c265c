from .errors import Document, field
from .store import Store


class Kind:
    """The rules of one resource type. A refusal may come half way, since each request works on a copy."""

    type: str

    def __init__(self, store: Store) -> None:
        self.store = store

    def put(self, id: str, body: Document) -> Document:
        return self.store.put(id, self.type, body, field(body, "properties", dict, {}))

    def delete(self, document: Document) -> None:
        self.store.remove(document["id"])

    def derived(self, document: Document) -> Document:
        """The properties that follow from other objects. What a request says of them is ignored."""
        return {}

    def show(self, document: Document) -> Document:
        return document | {"properties": document["properties"] | self.derived(document)}

    def link(self, owner: Document, properties: Document, targets: dict[str, str | None]) -> None:
        """Checks each of these references that is set against the type that it must have."""
        for name, type in targets.items():
            if reference := properties.pop(name, None):
                properties[name] = self.store.resolve(owner, reference, type)
