"""What AWS checks of any request by its model, before a service looks at it."""

import re
from typing import Any

from ...gateway.messages import Document
from ..calls import Call
from ..refusals import Refusal

# Once stored, one of these would make every later answer in XML unreadable.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def check(call: Call, given: Document) -> None:
    if call.protocol in ("ec2", "query") and any(_NOT_XML.search(one) for sent in call.form.values() for one in sent):
        raise Refusal("InvalidCharacter", "The request contains a character that is not allowed.")
    if call.operation.input_shape:
        _require(call, call.operation.input_shape, given)


def missing(call: Call, name: str) -> Refusal:
    name = name[0].lower() + name[1:]
    if call.protocol == "ec2":
        return Refusal("MissingParameter", f"The request must contain the parameter {name}")
    problem = f"Value null at '{name}' failed to satisfy constraint: Member must not be null"
    code = "ValidationError" if call.protocol == "query" else "ValidationException"
    return Refusal(code, f"1 validation error detected: {problem}")


def _require(call: Call, shape: Any, value: Any) -> None:
    if shape.type_name == "list" and isinstance(value, list):
        for item in value:
            _require(call, shape.member, item)
    elif shape.type_name == "structure" and isinstance(value, dict):
        for name, member in shape.members.items():
            if name in value:
                _require(call, member, value[name])
            elif name in shape.required_members and not member.metadata.get("idempotencyToken"):
                raise missing(call, name)
