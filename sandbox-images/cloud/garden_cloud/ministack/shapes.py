"""Reads requests and replies as the documents that botocore takes and gives. Times stay as they were sent."""

import base64
from typing import Any

from botocore.awsrequest import HeadersDict
from botocore.parsers import ResponseParserFactory

from ..gateway.messages import Document
from .routes import Query

_parsers = ResponseParserFactory()
_parsers.set_parser_defaults(timestamp_parser=lambda time: time)


def read_message(protocol: str, shape: Any, status: int, headers: dict[str, str], body: bytes) -> Document:
    """Outside the query protocols a request is laid out like a reply, so botocore's parsers read both."""
    payload = shape and status < 300 and shape.serialization.get("payload")
    # The parser would take it for text.
    blob = {payload: body} if payload and shape.members[payload].type_name == "blob" else {}
    message = {"status_code": status, "headers": HeadersDict(headers), "body": b"" if blob else body}
    document: Document = _parsers.create_parser(protocol).parse(message, shape)
    document.pop("ResponseMetadata", None)
    return document | blob


def read_address(shape: Any, labels: dict[str, str], query: Query) -> Document:
    """The parameters of a REST request that are in its path and its query."""
    found: Document = {}
    for name, member in shape.members.items():
        place, sent_as = member.serialization.get("location"), member.serialization.get("name", name)
        if place == "uri" and sent_as in labels:
            found[name] = scalar(member, labels[sent_as])
        elif place == "querystring" and sent_as in query:
            found[name] = query[sent_as] if member.type_name == "list" else scalar(member, query[sent_as][0])
    return found


def read_form(protocol: str, shape: Any, form: Query) -> Document:
    tree: Document = {}
    for name, values in form.items():
        node = tree
        # EC2's names differ from its model's in their first letters.
        for part in name.lower().split("."):
            node = node.setdefault(part, {})
        node[""] = values[0]
    return dict(_from_form(protocol, shape, tree))


def _from_form(protocol: str, shape: Any, node: Document) -> Any:
    if shape.type_name == "structure":
        names = {name: _form_name(protocol, name, member) for name, member in shape.members.items()}
        return {name: _from_form(protocol, shape.members[name], node[at]) for name, at in names.items() if at in node}
    if shape.type_name == "list":
        return [_from_form(protocol, shape.member, item) for item in _numbered(node)]
    if shape.type_name == "map":
        key, value = (getattr(shape, part).serialization.get("name", part).lower() for part in ("key", "value"))
        return {entry[key][""]: _from_form(protocol, shape.value, entry.get(value, {})) for entry in _numbered(node)}
    return scalar(shape, node.get("", ""))


def _form_name(protocol: str, name: str, member: Any) -> str:
    sent = member.serialization
    return str((protocol == "ec2" and sent.get("queryName")) or sent.get("name", name)).lower()


def _numbered(node: Document) -> list[Document]:
    """The items of "List.1", or of "List.member.1"."""
    for name, inner in node.items():
        if name and not name.isdecimal():
            return _numbered(inner)
    return [node[number] for number in sorted(filter(None, node), key=int)]


def scalar(shape: Any, text: str) -> Any:
    match shape.type_name:
        case "boolean":
            return text.lower() == "true"
        case "integer" | "long":
            return int(text)
        case "float" | "double":
            return float(text)
        case "blob":
            return base64.b64decode(text)
    return text
