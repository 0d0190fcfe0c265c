"""The objects, by id. As in Azure, an id matches in any case and keeps the spelling that it was made with."""

import uuid
from collections.abc import Iterator

from .errors import ArmError, Document, field

GROUP = "Microsoft.Resources/resourceGroups"
NETWORK = "Microsoft.Network/virtualNetworks"
SUBNET = "Microsoft.Network/virtualNetworks/subnets"
SECURITY_GROUP = "Microsoft.Network/networkSecurityGroups"
INTERFACE = "Microsoft.Network/networkInterfaces"
ENDPOINT = "Microsoft.Network/privateEndpoints"


def group_name(id: str) -> str:
    return id.split("/")[4]


def group_id(id: str) -> str:
    return "/".join(id.split("/")[:5])


def parent_id(id: str) -> str:
    return id.rsplit("/", 2)[0]


def links(documents: list[Document]) -> list[Document]:
    return [{"id": document["id"]} for document in documents]


class Store:
    """A reference is stored with its target's own spelling, so stored ids can be compared as they are."""

    def __init__(self, documents: list[Document]) -> None:
        self._documents = {document["id"].lower(): document for document in documents}

    def __iter__(self) -> Iterator[Document]:
        return iter(list(self._documents.values()))

    def find(self, id: str) -> Document | None:
        return self._documents.get(id.lower())

    def get(self, id: str) -> Document:
        if document := self.find(id):
            return document
        if not self.find(group_id(id)):
            raise ArmError("ResourceGroupNotFound", f"Resource group '{group_name(id)}' could not be found.", 404)
        path = id.split("/", 6)[6]
        message = f"The Resource '{path}' under resource group '{group_name(id)}' was not found."
        raise ArmError("ResourceNotFound", message, 404)

    def all(self, type: str, under: str = "") -> list[Document]:
        prefix = f"{under.lower()}/"
        return [found for key, found in self._documents.items() if found["type"] == type and key.startswith(prefix)]

    def remove(self, id: str) -> None:
        del self._documents[id.lower()]

    def put(self, id: str, type: str, body: Document, properties: Document) -> Document:
        """`resourceGuid` lasts through updates, so it tells an object from a later one of the same name."""
        old = self.find(id)
        id = old["id"] if old else id
        guid = old["properties"]["resourceGuid"] if old else str(uuid.uuid4())
        document = {"id": id, "name": id.rsplit("/", 1)[1], "type": type}
        if type != SUBNET:
            document |= {"location": _location(body, old), "tags": field(body, "tags", dict, {})}
        document["properties"] = properties | {"provisioningState": "Succeeded", "resourceGuid": guid}
        self._documents[id.lower()] = document
        return document

    def resolve(self, owner: Document, reference: Document, type: str | None) -> Document:
        """The link to store for a reference in a request. `None` is a type that the stand-in lacks."""
        id = field(reference, "id", str)
        target = self.find(id)
        if not target or target["type"] != type or self.location_of(target) != self.location_of(owner):
            raise ArmError(
                "InvalidResourceReference",
                f"Resource {id} referenced by resource {owner['id']} was not found. Please make sure that the "
                "referenced resource exists, and that both resources are in the same region.",
            )
        return {"id": target["id"]}

    def location_of(self, document: Document) -> str:
        return (self.get(parent_id(document["id"])) if document["type"] == SUBNET else document)["location"]


def _location(body: Document, old: Document | None) -> str:
    location = field(body, "location", str, "").replace(" ", "").lower()
    if not location:
        raise ArmError("LocationRequired", "The location property is required for this definition.")
    if old and old["location"] != location:
        raise ArmError(
            "InvalidResourceGroupLocation" if old["type"] == GROUP else "InvalidResourceLocation",
            f"'{old['name']}' already exists in location '{old['location']}', and cannot be made in '{location}'.",
            409,
        )
    return location
