"""Records are plain data in the shape of AWS's answers, kept for each account and region."""

import copy
import importlib
from datetime import UTC, datetime
from typing import Any

from ministack.core.responses import get_account_id, get_region

Record = dict[str, Any]


def account() -> str:
    return str(get_account_id())


def region() -> str:
    return str(get_region())


def arn(service: str, resource: str) -> str:
    return f"arn:aws:{service}:{region()}:{account()}:{resource}"


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def stock(name: str) -> Any:
    """MiniStack's module for a service. It is loaded only if a call needs it."""
    return importlib.import_module(f"ministack.services.{name}")


def values(store: Any) -> list[Record]:
    return list(store.values_scoped(account(), region()))


def pick(record: Record, *names: str) -> Record:
    return {name: record[name] for name in names if name in record}


def without(record: Record, *names: str) -> Record:
    return {name: value for name, value in record.items() if name not in names}


def merged(base: Record, changes: Record) -> Record:
    """A copy in which structures are merged, and lists replaced."""
    result = copy.deepcopy(base)
    for name, value in changes.items():
        both = isinstance(value, dict) and isinstance(result.get(name), dict)
        result[name] = merged(result[name], value) if both else copy.deepcopy(value)
    return result


def changed(items: list[Any], add: list[Any] | None = None, remove: list[Any] | None = None) -> list[Any]:
    result = [item for item in items if item not in (remove or [])]
    for item in add or []:
        if item not in result:
            result.append(item)
    return result


def as_dict(pairs: list[Record]) -> dict[str, str]:
    return {pair.get("Key", ""): pair.get("Value", "") for pair in pairs}


def as_pairs(entries: dict[str, str]) -> list[Record]:
    return [{"Key": key, "Value": value} for key, value in entries.items()]
