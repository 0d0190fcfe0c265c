"""Resource Manager's paths and verbs, over the rules of each type."""

import re

from .errors import ArmError, Document, field
from .interfaces import Endpoints, Interfaces
from .kind import Kind
from .networks import Networks, Subnets
from .security_groups import SecurityGroups
from .store import GROUP, SUBNET, Store

# Each comes before those that it may use, which is the order in which a group deletes them.
CONTENTS: list[type[Kind]] = [Endpoints, Interfaces, Networks, SecurityGroups]

_PATH = re.compile(
    r"(?P<subscription>/subscriptions/[^/]+)"
    r"(?:/resourceGroups(?:/(?P<group>[^/]+))?)?"
    r"(?:/(?P<everything>resources)|/providers/(?P<namespace>[^/]+)/(?P<rest>[^/]+(?:/[^/]+)*))?",
    re.IGNORECASE,
)


class Groups(Kind):
    type = GROUP

    def delete(self, document: Document) -> None:
        for kind in CONTENTS:
            for resource in self.store.all(kind.type, document["id"]):
                kind(self.store).delete(resource)
        super().delete(document)


_KINDS = {kind.type.lower(): kind for kind in [Groups, Subnets, *CONTENTS]}


def show(store: Store, document: Document) -> Document:
    return _KINDS[document["type"].lower()](store).show(document)


def contents(store: Store, scope: str) -> list[Document]:
    found = [document for kind in CONTENTS for document in store.all(kind.type, scope)]
    return [{name: value for name, value in document.items() if name != "properties"} for document in found]


def handle(store: Store, method: str, path: str, body: Document) -> tuple[int, Document | None]:
    """The status and body of the answer."""
    match = _PATH.fullmatch(path)
    if not match or path == match["subscription"]:
        raise _lacking(f"the path {path}")
    scope = match["subscription"] + (f"/resourceGroups/{match['group']}" if match["group"] else "")
    if match["everything"]:
        return _listing(method, contents(store, store.get(scope)["id"] if match["group"] else scope))
    if not match["rest"]:
        groups = Groups(store)
        return _one(groups, method, scope, body) if match["group"] else _listing(method, store.all(GROUP, scope))

    parts = match["rest"].split("/")
    type, names = "/".join([match["namespace"], *parts[::2]]), parts[1::2]
    is_list = len(parts) % 2 == 1
    # The provider asks for these whenever it reads an endpoint.
    if is_list and type.lower() == "microsoft.network/privateendpoints/privatednszonegroups":
        return _listing(method, [])
    if type.lower() not in _KINDS or type.lower() == GROUP.lower():
        raise _lacking(f"the resource type {type}")
    kind = _KINDS[type.lower()](store)
    if names and not match["group"]:
        raise _lacking(f"the path {path}, which names no resource group")
    if match["group"]:
        scope = store.get(scope)["id"]
    if kind.type == SUBNET:
        scope = store.get(f"{scope}/providers/{Networks.type}/{names[0]}")["id"]
    if is_list:
        return _listing(method, [kind.show(document) for document in store.all(kind.type, scope)])
    collection = "subnets" if kind.type == SUBNET else f"providers/{kind.type}"
    return _one(kind, method, f"{scope}/{collection}/{names[-1]}", body)


def _one(kind: Kind, method: str, id: str, body: Document) -> tuple[int, Document | None]:
    old = kind.store.find(id)
    if method == "PUT":
        return 200 if old else 201, kind.show(kind.put(id, body))
    if method == "DELETE":
        if old:
            kind.delete(old)
        return 200 if old else 204, None
    document = kind.store.get(id)
    if method == "PATCH" and kind.type != SUBNET:
        document["tags"] = field(body, "tags", dict, document["tags"])
    elif method != "GET":
        raise _not_allowed(method)
    return 200, kind.show(document)


def _listing(method: str, documents: list[Document]) -> tuple[int, Document]:
    if method != "GET":
        raise _not_allowed(method)
    return 200, {"value": documents}


def _not_allowed(method: str) -> ArmError:
    return ArmError("MethodNotAllowed", f"This path does not take {method}.", 405)


def _lacking(what: str) -> ArmError:
    return ArmError(
        "ResourceTypeNotEmulated",
        f"This sandbox's stand-in for Azure does not have {what}. It has resource groups, virtual networks, "
        "subnets, network security groups, network interfaces and private endpoints.",
    )
