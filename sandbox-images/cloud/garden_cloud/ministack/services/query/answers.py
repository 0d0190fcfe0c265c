"""Writes an answer by its shape."""

import uuid
from base64 import b64encode
from typing import Any
from xml.sax.saxutils import escape

from .records import Record


def document(operation: Any, result: Record) -> bytes:
    shape, request_id = operation.output_shape, str(uuid.uuid4())
    metadata = operation.service_model.metadata
    if metadata["protocol"] == "ec2":
        content = _write({"Return": True} | result, shape) if shape else _element("return", "true")
        content = _element("requestId", request_id) + content
    else:
        content = _element(f"{operation.name}Result", _write(result, shape)) if shape else ""
        content += _element("ResponseMetadata", _element("RequestId", request_id))
    root = f"{operation.name}Response"
    return f'<{root} xmlns="{metadata["xmlNamespace"]}">{content}</{root}>'.encode()


def _write(value: Any, shape: Any) -> str:
    """Leaves out whatever the shape does not have, so a record may hold more than it shows."""
    if shape.type_name == "structure":
        return "".join(
            _element(member.serialization.get("name", name), _write(value[name], member))
            for name, member in shape.members.items()
            if value.get(name) is not None
        )
    if shape.type_name == "list":
        tag = shape.member.serialization.get("name", "member")
        return "".join(_element(tag, _write(item, shape.member)) for item in value)
    if isinstance(value, bytes):
        return b64encode(value).decode()
    return str(value).lower() if isinstance(value, bool) else escape(str(value), {"\r": "&#13;"})


def _element(tag: str, content: str) -> str:
    return f"<{tag}>{content}</{tag}>"
