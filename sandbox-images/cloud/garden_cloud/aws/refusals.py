"""Writes an error as AWS does, in the protocol that the request was sent in."""

import json
import uuid
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

import cbor2

from ..gateway.messages import Reply, Request

CBOR = "smithy-rpc-v2-cbor"

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'


def protocol_of(request: Request, model: Any) -> str:
    """In botocore's words, and `model` is its ServiceModel. Some services take several, so the request has a say."""
    if request.header("smithy-protocol") == "rpc-v2-cbor":
        return CBOR
    if model.protocol in ("ec2", "rest-json", "rest-xml"):
        return str(model.protocol)
    return "json" if request.header("x-amz-target") else "query"


def error_reply(protocol: str, model: Any, status: int, code: str, message: str) -> Reply:
    """A service that is not offered has no model."""
    metadata = model.metadata if model else {}
    if model and model.service_name == "s3":
        protocol = "s3"
    id, blame = str(uuid.uuid4()), "Sender" if status < 500 else "Receiver"
    headers = {"x-amz-request-id" if protocol == "s3" else "x-amzn-RequestId": id, "Content-Type": "text/xml"}
    error = f"<Code>{escape(code)}</Code><Message>{escape(message)}</Message>"
    if protocol in ("json", CBOR) and "awsQueryCompatible" in metadata:
        headers["x-amzn-query-error"] = f"{code};{blame}"
    match protocol:
        case "smithy-rpc-v2-cbor":
            headers |= {"Content-Type": "application/cbor", "smithy-protocol": "rpc-v2-cbor"}
            body = cbor2.dumps({"__type": code, "message": message})
        case "json" | "rest-json":
            kind = f"x-amz-json-{metadata.get('jsonVersion', '1.1')}" if protocol == "json" else "json"
            headers |= {"Content-Type": f"application/{kind}", "x-amzn-ErrorType": code}
            body = json.dumps({"__type": code, _message_field(model, code): message}).encode()
        case "s3":
            headers["Content-Type"] = "application/xml"
            body = f"{_XML}<Error>{error}<RequestId>{id}</RequestId></Error>".encode(errors="replace")
        case "ec2":
            errors = f"<Errors><Error>{error}</Error></Errors>"
            body = f"{_XML}<Response>{errors}<RequestID>{id}</RequestID></Response>".encode(errors="replace")
        case _:
            typed = f"<Error><Type>{blame}</Type>{error}</Error>"
            body = f"{_XML}<ErrorResponse>{typed}<RequestId>{id}</RequestId></ErrorResponse>".encode(errors="replace")
    return Reply(status, list(headers.items()), BytesIO(body))


def _message_field(model: Any, code: str) -> str:
    """Go's SDK reads a modelled error's message only under the name that the model gives it."""
    shape = model and model.shape_for_error_code(code)
    return "Message" if shape and "Message" in shape.members else "message"
