"""Corrects and adds a service's operations in terms of botocore's documents, whatever protocol carries them."""

import asyncio
import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Protocol, TypeVar

from ...gateway.messages import Document
from .. import calls, models, shapes
from ..refusals import Refusal
from . import parameters, replies
from .replies import Response

# Reads that return an object at all do so within this many structures.
_DEEPEST = 4
_BARE_AMPERSAND = re.compile(rb"&(?!#?\w+;)")
_FREE_TEXT = re.compile(rb"(<(\w*Description|Value)>)(.*?)(</\2>)", re.DOTALL)


class Stock(Protocol):
    def __call__(self, **changes: Any) -> Document:
        """MiniStack's answer; its refusal ends the call. `changes` replace members of a JSON body, or remove them."""


Handler = Callable[[Document, Stock], Document | None]
Look = Callable[[Document], None]
Function = TypeVar("Function", bound=Callable[..., Any])


class _Refused(Exception):
    def __init__(self, response: Response) -> None:
        self.response = response


class Operations:
    def __init__(self, service: str) -> None:
        self.service = service
        self._checks: dict[str, list[Look]] = {}
        self._handlers: dict[str, list[Handler]] = {}
        self._views: list[tuple[re.Pattern[str], Look]] = []
        self._is_viewed: dict[str, bool] = {}

    def before(self, *names: str) -> Callable[[Function], Function]:
        """For a function of the parameters that may raise a Refusal."""
        return partial(self._add, self._checks, names)

    def on(self, *names: str) -> Callable[[Function], Function]:
        """For a Handler. A later one wraps an earlier one, which it gets as its Stock."""
        return partial(self._add, self._handlers, names)

    def view(self, shape_names: str) -> Callable[[Look], Look]:
        """For a function that amends each structure whose shape's name fits this pattern, in every reply."""

        def add(amend: Look) -> Look:
            self._views.append((re.compile(shape_names), amend))
            return amend

        return add

    def shape(self, name: str) -> Any:
        return models.model(self.service).shape_for(name)

    def settings(self, shape_name: str, given: Document) -> Document:
        """The parameters of the current call that this shape has too, by the same name and of the same type."""
        asked, shown = calls.current.get().operation.input_shape.members, self.shape(shape_name).members
        return {
            name: value
            for name, value in given.items()
            if name in shown and (name not in asked or _kind(asked[name]) == _kind(shown[name]))
        }

    def install(self, module: Any) -> None:
        inner = module.handle_request

        async def handle_request(method: str, path: str, headers: Document, body: bytes, query: Document) -> Response:
            return self.answer(body, lambda sent: asyncio.run(inner(method, path, headers, sent, query)))

        module.handle_request = handle_request

    def answer(self, body: bytes, inner: Callable[[bytes], Response]) -> Response:
        call = calls.current.get(None)
        # MiniStack's services also call each other.
        if not call or call.service != self.service:
            return inner(body)
        if call.protocol == "query":
            inner = _escaping(inner)
        output = call.operation.output_shape
        if call.name in self._checks or call.name in self._handlers:
            parameters.check(call, call.params)
        for check in self._checks.get(call.name, []):
            check(call.params)
        if call.name not in self._is_viewed:
            self._is_viewed[call.name] = any(self._amends(name) for name in _names_within(output, _DEEPEST))
        if call.name not in self._handlers and not self._is_viewed[call.name]:
            return inner(body)

        def ask(**changes: Any) -> Document:
            status, headers, content = response = inner(_changed(body, changes) if changes else body)
            if status >= 300:
                raise _Refused(response)
            content = content.encode() if isinstance(content, str) else content
            return shapes.read_message(call.protocol, output, status, headers, content) if output else {}

        stock: Stock = ask
        for handler in self._handlers.get(call.name, []):
            stock = _around(handler, call.params, stock)
        try:
            document = stock()
        except _Refused as refused:
            return refused.response
        return replies.write(call, self._viewed(output, document) if self._is_viewed[call.name] else document)

    def _add(self, table: dict[str, list[Any]], names: tuple[str, ...], function: Function) -> Function:
        for name in names:
            table.setdefault(name, []).append(function)
        return function

    def _amends(self, shape_name: str) -> list[Look]:
        return [amend for pattern, amend in self._views if pattern.fullmatch(shape_name)]

    def _viewed(self, shape: Any, value: Any) -> Any:
        """A copy, since a handler may answer with what it stores."""
        if shape.type_name == "list" and value:
            return [self._viewed(shape.member, item) for item in value]
        if shape.type_name != "structure" or value is None or shape.is_document_type:
            return value
        members = shape.members
        viewed = {name: self._viewed(members[name], item) for name, item in value.items() if name in members}
        for amend in self._amends(shape.name):
            amend(viewed)
        return viewed


def existing(store: Any, key: object, code: str, message: str, status: int = 404) -> Document:
    if key not in store:
        raise Refusal(code, message, status)
    record: Document = store[key]
    return record


def retag(record: Document, given: Document) -> list[Document]:
    """Makes the changes of a call with `Tags` or `TagKeys`, for services whose tags are a list."""
    tags = {tag.get("Key"): tag for tag in record["Tags"] + given.get("Tags", [])}
    record["Tags"] = kept = [tag for key, tag in tags.items() if key not in given.get("TagKeys", [])]
    return kept


def _around(handler: Handler, given: Document, inner: Stock) -> Stock:
    return lambda **changes: handler(given, partial(inner, **changes)) or {}


def _escaping(inner: Callable[[bytes], Response]) -> Callable[[bytes], Response]:
    """MiniStack puts most descriptions and tags into its XML as they are."""

    def ask(body: bytes) -> Response:
        status, headers, content = inner(body)
        content = _BARE_AMPERSAND.sub(b"&amp;", content)
        return status, headers, _FREE_TEXT.sub(lambda it: it[1] + it[3].replace(b"<", b"&lt;") + it[4], content)

    return ask


def _changed(body: bytes, changes: Document) -> bytes:
    members = json.loads(body or "{}") | changes
    return json.dumps({name: value for name, value in members.items() if value is not None}).encode()


def _kind(shape: Any) -> str:
    return f"list of {_kind(shape.member)}" if shape.type_name == "list" else str(shape.type_name)


def _names_within(shape: Any, depth: int) -> Iterator[str]:
    if shape and shape.type_name == "list":
        yield from _names_within(shape.member, depth)
    elif shape and shape.type_name == "structure" and depth:
        yield shape.name
        for member in shape.members.values():
            yield from _names_within(member, depth - 1)
