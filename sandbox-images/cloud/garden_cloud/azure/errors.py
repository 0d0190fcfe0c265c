from typing import Any

Document = dict[str, Any]

_JSON_NAMES = {dict: "an object", list: "an array", str: "a string", int: "a number"}


class ArmError(Exception):
    """A refusal, with the code that Azure gives for it."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status
        self.details = {"code": code, "message": message}


def field(document: Any, name: str, kind: type, default: Any = None) -> Any:
    """A member of a request's body. With no default, it is required."""
    if not isinstance(document, dict):
        raise ArmError("InvalidRequestFormat", f"Cannot parse the request: expected an object with '{name}'.")
    value = default if document.get(name) is None else document[name]
    if not isinstance(value, kind):
        raise ArmError("InvalidRequestFormat", f"Cannot parse the request: '{name}' must be {_JSON_NAMES[kind]}.")
    return value
