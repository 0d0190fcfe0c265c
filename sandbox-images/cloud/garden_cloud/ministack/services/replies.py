"""Writes a document, as botocore would give it, as the reply of an operation. What its shape lacks is left out."""

import base64
import json
import uuid
from datetime import UTC, datetime
from typing import Any
from xml.sax.saxutils import escape

import cbor2

from ...gateway.messages import Document
from ..calls import CBOR, Call

# MiniStack's form: the status, the headers and the body.
Response = tuple[int, dict[str, str], bytes]


def write(call: Call, document: Document) -> Response:
    shape = call.operation.output_shape
    members = shape.members if shape else {}
    status = call.operation.http.get("responseCode", 200)
    in_headers = {name for name, member in members.items() if member.serialization.get("location") == "header"}
    headers = {_sent_as(name, members[name]): str(document[name]) for name in in_headers if name in document}
    document = {name: value for name, value in document.items() if name not in in_headers}
    if payload := shape and shape.serialization.get("payload"):
        shape, document = members[payload], document.get(payload, {})

    if call.protocol == CBOR:
        headers |= {"Content-Type": "application/cbor", "smithy-protocol": "rpc-v2-cbor"}
        return status, headers, cbor2.dumps(_plain(shape, document, is_cbor=True) if shape else {})
    if call.protocol.endswith("json"):
        kind = "application/json" if call.protocol == "rest-json" else "application/x-amz-json-1.1"
        body = json.dumps(_plain(shape, document, is_cbor=False) if shape else {})
    else:
        kind, body = "text/xml", _xml_body(call, shape, document)
    return status, headers | {"Content-Type": kind}, b"" if status == 204 else body.encode()


def xml_members(shape: Any, document: Document) -> str:
    present = ((name, member) for name, member in shape.members.items() if document.get(name) is not None)
    return "".join(_xml(_sent_as(name, member), member, document[name]) for name, member in present)


def _xml_body(call: Call, shape: Any, document: Document) -> str:
    if call.protocol == "rest-xml":
        return _xml(_sent_as(shape.name, shape), shape, document) if shape else ""
    request_id = uuid.uuid4()
    if call.protocol == "ec2":
        result = xml_members(shape, {"Return": True} | document) if shape else "<return>true</return>"
        content = f"<requestId>{request_id}</requestId>{result}"
    else:
        content = _xml(f"{call.name}Result", shape, document) if shape else ""
        content += f"<ResponseMetadata><RequestId>{request_id}</RequestId></ResponseMetadata>"
    namespace = call.operation.metadata.get("xmlNamespace", "")
    return f'<{call.name}Response xmlns="{namespace}">{content}</{call.name}Response>'


def _xml(tag: str, shape: Any, value: Any) -> str:
    match shape.type_name:
        case "structure":
            inner = xml_members(shape, value)
        case "list" if shape.serialization.get("flattened"):
            return "".join(_xml(tag, shape.member, item) for item in value)
        case "list":
            inner = "".join(_xml(_sent_as("member", shape.member), shape.member, item) for item in value)
        case "map":
            pairs = (_xml("key", shape.key, key) + _xml("value", shape.value, item) for key, item in value.items())
            inner = "".join(f"<entry>{pair}</entry>" for pair in pairs)
        case kind if kind == "boolean" or isinstance(value, bool):
            inner = str(value).lower()
        case "timestamp":
            inner = _iso(value)
        case _:
            inner = (
                base64.b64encode(value).decode() if isinstance(value, bytes) else escape(str(value), {"\r": "&#13;"})
            )
    return f"<{tag}>{inner}</{tag}>"


def _plain(shape: Any, value: Any, is_cbor: bool) -> Any:
    match shape.type_name:
        case "structure" if not shape.is_document_type:
            present = ((name, member) for name, member in shape.members.items() if value.get(name) is not None)
            return {_sent_as(name, member): _plain(member, value[name], is_cbor) for name, member in present}
        case "list":
            return [_plain(shape.member, item, is_cbor) for item in value]
        case "map":
            return {key: item and _plain(shape.value, item, is_cbor) for key, item in value.items()}
        case "timestamp" if is_cbor:
            return cbor2.CBORTag(1, value)
        case "timestamp" if shape.serialization.get("timestampFormat") == "iso8601":
            return _iso(value)
        case "blob" if not is_cbor:
            return base64.b64encode(value).decode()
    return value


def _sent_as(name: str, shape: Any) -> str:
    return str(shape.serialization.get("name", name))


def _iso(time: str | float) -> str:
    return time if isinstance(time, str) else datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
