"""Finds the operation of a REST request, by the method, path and markers that its model gives."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any
from urllib.parse import parse_qsl, unquote

from . import models

_LABEL = re.compile(r"\{([^}]+)\}")

Query = dict[str, list[str]]


@dataclass
class _Route:
    operation: str
    path: re.Pattern[str]
    labels: list[str]
    fixed_segments: int
    # Such as S3's "?tagging" or "?list-type=2".
    markers: dict[str, str]
    # Required query parameters and headers, which alone tell CopyObject from PutObject.
    required: list[str]
    is_current: bool


def find(service: str, method: str, path: str, query: Query, headers: dict[str, str]) -> tuple[str, dict[str, str]]:
    """The operation's name, or "", and the values in the path, which must still be encoded."""

    def rank(route: _Route) -> tuple[int, ...]:
        is_whole = all(name in query or name.lower() in headers for name in route.required)
        detail = (route.fixed_segments, len(route.markers), is_whole, len(route.required))
        return *detail, route.is_current, -len(route.operation)

    matches = [
        (route, match)
        for route in _routes(service).get(method, [])
        if all(name in query and value in ("", *query[name]) for name, value in route.markers.items())
        and (match := route.path.fullmatch(path))
    ]
    if not matches:
        return "", {}
    route, match = max(matches, key=lambda pair: rank(pair[0]))
    return route.operation, dict(zip(route.labels, map(unquote, match.groups()), strict=True))


@cache
def _routes(service: str) -> dict[str, list[_Route]]:
    description = models.description(service)
    routes: dict[str, list[_Route]] = {}
    for name, operation in description["operations"].items():
        shape = description["shapes"][operation["input"]["shape"]] if "input" in operation else {}
        routes.setdefault(operation["http"]["method"], []).append(_route(name, operation, shape))
    return routes


def _route(name: str, operation: Any, shape: Any) -> _Route:
    path, _, markers = operation["http"]["requestUri"].partition("?")
    parts = _LABEL.split(path.rstrip("/"))
    pattern = "".join(
        re.escape(part) if at % 2 == 0 else "(.+)" if part.endswith("+") else "([^/]+)" for at, part in enumerate(parts)
    )
    members = [shape["members"][member] for member in shape.get("required", [])]
    return _Route(
        name,
        re.compile(f"{pattern}/?"),
        [label.removesuffix("+") for label in parts[1::2]],
        sum(1 for segment in path.split("/") if segment and not _LABEL.match(segment)),
        dict(parse_qsl(markers, keep_blank_values=True)),
        [member["locationName"] for member in members if member.get("location") in ("querystring", "header")],
        not operation.get("deprecated"),
    )
