"""The filters of every Describe action. A filter's name is looked up in the shape of what is described."""

import re
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from typing import Any

from ...refusals import Refusal
from ..query.records import Record

Path = tuple[str, ...]


def filtered(records: list[Record], given: Record, shape: Any, aliases: dict[str, str]) -> list[Record]:
    """`aliases` has the paths of filters that are not named after their fields."""
    for one in given.get("Filters") or given.get("Filter") or []:
        found = _reader(one.get("Name", ""), shape, aliases)
        patterns = [_pattern(value) for value in one.get("Values", [])]
        records = [record for record in records if any(_matches(value, patterns) for value in found(record))]
    return records


def _pattern(value: str) -> str:
    # Only * and ? are wildcards, and a backslash makes them plain.
    return re.sub(r"\\([*?\\])|(\[)", lambda match: f"[{match[1] or match[2]}]", value)


def _matches(value: object, patterns: list[str]) -> bool:
    if isinstance(value, bool):
        return str(value).lower() in map(str.lower, patterns)
    return any(fnmatchcase(str(value), pattern) for pattern in patterns)


def _reader(name: str, shape: Any, aliases: dict[str, str]) -> Callable[[Record], Iterator[object]]:
    if name.startswith("tag:"):
        return lambda record: (tag["Value"] for tag in record.get("Tags", []) if tag["Key"] == name[4:])
    alias = ({"tag-key": "Tags.Key", "tag-value": "Tags.Value"} | aliases).get(name)
    path = tuple(alias.split(".")) if alias else _path(shape, name)
    return lambda record: _at(record, path)


def _at(value: Any, path: Path) -> Iterator[object]:
    if isinstance(value, list):
        for item in value:
            yield from _at(item, path)
    elif value is not None:
        yield from _at(value.get(path[0]), path[1:]) if path else [value]


def _path(shape: Any, name: str) -> Path:
    path: Path = ()
    # AWS takes vpc-id and, for a few old filters, cidrBlock, but neither vpc_id nor VpcId.
    for part in name.split("."):
        found = _nearest(shape, part.replace("-", "").lower()) if re.fullmatch(r"[a-z][\w-]*", part) else None
        if not found:
            raise Refusal("InvalidParameterValue", f"The filter '{name}' is invalid")
        path, shape = path + found[0], found[1]
    if _members(shape):
        raise Refusal("InvalidParameterValue", f"The filter '{name}' is invalid")
    return path


def _nearest(shape: Any, word: str) -> tuple[Path, Any] | None:
    """The shallowest member of that name, alone or after its parent's, as in status-code."""
    spellings = {word, f"{word}s", f"{word}es", f"{word[:-1]}ies", f"{word}set", f"is{word}"}
    level: list[tuple[Path, Any]] = [((), shape)]
    while level:
        level = [((*path, name), member) for path, outer in level for name, member in _members(outer).items()]
        for path, member in level:
            if spellings & {path[-1].lower(), "".join(path[-2:]).lower()}:
                return path, member
    return None


def _members(shape: Any) -> Record:
    return dict(getattr(shape.member if shape.type_name == "list" else shape, "members", {}))
