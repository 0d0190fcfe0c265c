"""Writes an error as AWS does, in the protocol that the request was sent in."""

import json
import uuid
from io import BytesIO
from typing import Any
from xml.sax.saxutils import escape

import cbor2

from ..gateway.messages import Reply, Request

_XML = '<?xml version="1.0" encoding="UTF-8"?>\n'


def protocol_of(request: Request, operation: Any) -> str:
    """`operation` is botocore's OperationModel. Some services take several protocols, so the request has a say."""
    service = operation.service_model
    if request.header("smithy-protocol") == "rpc-v2-cbor":
        return "cbor"
    if service.service_name == "s3":
        return "s3"
    if service.protocol in ("ec2", "rest-json", "rest-xml"):
        return str(service.protocol)
    return "json" if request.header("x-amz-target") else "query"


def refusal(request: Request, operation: Any, status: int, code: str, message: str) -> Reply:
    protocol, metadata = protocol_of(request, operation), operation.service_model.metadata
    id, blame = str(uuid.uuid4()), "Sender" if status < 500 else "Receiver"
    headers = {"x-amz-request-id" if protocol == "s3" else "x-amzn-RequestId": id, "Content-Type": "text/xml"}
    error = f"<Code>{escape(code)}</Code><Message>{escape(message)}</Message>"
    if protocol in ("json", "cbor") and "awsQueryCompatible" in metadata:
        headers["x-amzn-query-error"] = f"{code};{blame}"
    match protocol:
        case "cbor":
            headers |= {"Content-Type": "application/cbor", "smithy-protocol": "rpc-v2-cbor"}
            body = cbor2.dumps({"__type": code, "message": message})
        case "json":
            headers["Content-Type"] = f"application/x-amz-json-{metadata.get('jsonVersion', '1.0')}"
            body = json.dumps({"__type": code, _message_field(operation, code): message}).encode()
        case "rest-json":
            headers |= {"Content-Type": "application/json", "x-amzn-ErrorType": code}
            body = json.dumps({_message_field(operation, code): message}).encode()
        case "s3":
            headers["Content-Type"] = "application/xml"
            body = f"{_XML}<Error>{error}<RequestId>{id}</RequestId></Error>".encode()
        case "ec2":
            errors = f"<Errors><Error>{error}</Error></Errors>"
            body = f"{_XML}<Response>{errors}<RequestID>{id}</RequestID></Response>".encode()
        case _:
            typed = f"<Error><Type>{blame}</Type>{error}</Error>"
            body = f"{_XML}<ErrorResponse>{typed}<RequestId>{id}</RequestId></ErrorResponse>".encode()
    return Reply(status, list(headers.items()), BytesIO(body))


def _message_field(operation: Any, code: str) -> str:
    """Go's SDK reads a modelled error's message only under the name that the model gives it."""
    shape = operation.service_model.shape_for_error_code(code)
    return "Message" if shape and "Message" in shape.members else "message"
