"""The patches by which REST APIs are updated. Every value is sent as text, so the model gives its type."""

from typing import Any

from ....gateway.messages import Document
from ... import calls
from ...refusals import Refusal
from ...shapes import scalar
from ..query.records import changed


def apply(record: Document, operations: list[Document]) -> None:
    shape = calls.current.get().operation.output_shape
    for operation in operations:
        path = operation.get("path", "")
        steps = [step.replace("~1", "/").replace("~0", "~") for step in path.split("/")[1:]]
        try:
            _apply(record, shape, steps, operation.get("op", "replace"), operation.get("value"))
        except (AttributeError, LookupError, StopIteration, ValueError) as error:
            raise Refusal("BadRequestException", f"Invalid patch path '{path}'") from error


def _apply(record: Document, shape: Any, steps: list[str], action: str, value: str | None) -> None:
    name, *rest = steps
    if shape.type_name == "structure":
        # The paths' spelling differs in places, as in "/restapiId".
        name = {member.lower(): member for member in shape.members}[name.lower()]
    member = shape.value if shape.type_name == "map" else shape.members[name]
    if name == "apiStages":
        record[name] = _with_stage(record.get(name) or [], member.member, rest, action, value)
    elif member.type_name == "list":
        record[name] = _with_item(record.get(name) or [], "/".join(rest), action, value)
    elif rest:
        record[name] = record.get(name) or {}
        is_flat = member.type_name == "map" and member.value.type_name != "structure"
        _apply(record[name], member, ["/".join(rest)] if is_flat else rest, action, value)
    elif action == "remove" or (value in (None, "") and shape.type_name == "structure"):
        record.pop(name, None)
    else:
        record[name] = scalar(member, "" if value is None else str(value))


def _with_item(items: list[str], named: str, action: str, value: str | None) -> list[str]:
    if action == "remove":
        return changed(items, remove=[named or value])
    if action == "add":
        return changed(items, add=[named or value])
    replaced = items[int(named) : int(named) + 1] if named.isdecimal() else [named] if named else items
    return changed(items, [value] if value else [], replaced)


def _with_stage(stages: list[Document], shape: Any, steps: list[str], action: str, value: str | None) -> list[Document]:
    """A usage plan's stages are named "API:STAGE", and their methods "/PATH/METHOD"."""
    api_id, _, name = (steps[0] if steps else value or "").partition(":")
    same = [stage for stage in stages if (stage["apiId"], stage["stage"]) == (api_id, name)]
    if not steps:
        return changed(stages, [{"apiId": api_id, "stage": name}] if action == "add" else [], same)
    limit = steps[-1:] if steps[-1].endswith("Limit") else []
    method = "/".join(steps[2 : len(steps) - len(limit)])
    _apply(same[0], shape, [steps[1], method, *limit], action, value)
    return stages
