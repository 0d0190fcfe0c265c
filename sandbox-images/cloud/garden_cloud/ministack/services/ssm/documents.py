"""Documents, which MiniStack lacks. They are kept, and never run."""

import hashlib
import time

from ministack.core.responses import AccountRegionScopedDict, get_account_id

from ....gateway.messages import Document
from ...refusals import Refusal
from ..operations import Operations, Stock, existing, retag
from ..query.records import changed

api = Operations("ssm")

_documents = AccountRegionScopedDict()


def _document(name: str) -> Document:
    return existing(_documents, name, "InvalidDocument", f"Document with name {name} does not exist.", 400)


def _version(given: Document) -> Document:
    document, asked = _document(given["Name"]), given.get("DocumentVersion") or "$DEFAULT"
    number = {"$DEFAULT": document["DefaultVersion"], "$LATEST": document["LatestVersion"]}.get(asked, asked)
    missing = "InvalidDocumentVersion", "The document version isn't valid or doesn't exist.", 400
    return document | existing(document["Versions"], number, *missing) | {"DocumentVersion": number}


@api.on("CreateDocument")
def _create(given: Document, stock: Stock) -> Document:
    if given["Name"] in _documents:
        raise Refusal("DocumentAlreadyExists", f"Document with same name {given['Name']} already exists")
    usual = {
        "DocumentType": "Command",
        "DocumentFormat": "JSON",
        "Tags": [],
        "DefaultVersion": "1",
        "HashType": "Sha256",
    }
    made = {"Status": "Active", "Owner": get_account_id(), "CreatedDate": time.time(), "Versions": {}, "AccountIds": []}
    _documents[given["Name"]] = usual | given | made
    return _add_version(given, stock)


@api.on("UpdateDocument")
def _add_version(given: Document, _: Stock) -> Document:
    document = _document(given["Name"])
    number = document["LatestVersion"] = str(len(document["Versions"]) + 1)
    version = {name: value for name, value in given.items() if name != "Tags"}
    document["Versions"][number] = version | {"Hash": hashlib.sha256(given["Content"].encode()).hexdigest()}
    return {"DocumentDescription": _version(given | {"DocumentVersion": number})}


@api.on("UpdateDocumentDefaultVersion")
def _set_default(given: Document, _: Stock) -> Document:
    document = _document(given["Name"])
    document["DefaultVersion"] = _version(given)["DocumentVersion"]
    return {"Description": document}


@api.on("DescribeDocument")
def _describe(given: Document, _: Stock) -> Document:
    return {"Document": _version(given)}


@api.on("GetDocument")
def _get(given: Document, _: Stock) -> Document:
    return _version(given)


@api.on("ListDocuments")
def _list(_: Document, __: Stock) -> Document:
    return {"DocumentIdentifiers": [_version({"Name": name}) for name in _documents]}


@api.on("DescribeDocumentPermission", "ModifyDocumentPermission")
def _share(given: Document, _: Stock) -> Document:
    document = _document(given["Name"])
    removed, added = given.get("AccountIdsToRemove", []), given.get("AccountIdsToAdd", [])
    document["AccountIds"] = changed(document["AccountIds"], added, removed)
    return document


@api.on("DeleteDocument")
def _delete(given: Document, _: Stock) -> None:
    del _documents[_document(given["Name"])["Name"]]


@api.on("ListTagsForResource", "AddTagsToResource", "RemoveTagsFromResource")
def _tag(given: Document, stock: Stock) -> Document:
    if given["ResourceType"] != "Document":
        return stock()
    return {"TagList": retag(_document(given["ResourceId"]), given)}
