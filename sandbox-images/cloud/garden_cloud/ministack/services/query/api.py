"""One service's handlers and stores, and how they take the place of MiniStack's."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from ministack.core.responses import AccountRegionScopedDict

from ... import calls, models, shapes
from ...refusals import Refusal
from .. import parameters, replies
from .records import Record

Handler = Callable[[Record], Record | None]


class Api:
    def __init__(self, service: str) -> None:
        self._service = service
        self._handlers: dict[str, Handler] = {}
        self._stores: dict[str, Any] = {}

    @property
    def model(self) -> Any:
        return models.model(self._service)

    def action(self, handler: Handler) -> Handler:
        """Serves the action that the function is named for."""
        self.add(handler.__name__, handler)
        return handler

    def add(self, action: str, handler: Handler) -> None:
        self._handlers[action.replace("_", "").lower()] = handler

    def store(self, name: str) -> Any:
        """Under MiniStack's name for it, if it has one, since its other services look there."""
        return self._stores.setdefault(name, AccountRegionScopedDict())

    def need(self, given: Record, name: str) -> Any:
        """For what AWS requires although its model does not say so."""
        if given.get(name) in (None, "", []):
            raise parameters.missing(calls.current.get(), name)
        return given[name]

    def serve(
        self, module: Any, package: str, prepare: Callable[[], None], left_to_stock: tuple[str, ...] = ()
    ) -> None:
        """Serves the actions of every file in `package`. Those with a part of `left_to_stock` stay MiniStack's."""
        for file in iter_modules(import_module(package).__path__):
            import_module(f"{package}.{file.name}")
        stock_handler = module.handle_request

        async def handle_request(*request: Any) -> Any:
            prepare()
            is_theirs = any(part in calls.current.get().name for part in left_to_stock)
            return await (stock_handler if is_theirs else self.handle_request)(*request)

        vars(module).update(self._stores, handle_request=handle_request)

    async def handle_request(self, *_: Any) -> Any:
        call = calls.current.get()
        if call.name.lower() not in self._handlers:
            raise Refusal("OperationNotEmulated", f"This sandbox does not emulate {self._service} {call.name}.")
        result = self._handlers[call.name.lower()](self._read(call))
        return replies.write(call, result or {})

    def _read(self, call: calls.Call) -> Record:
        shape = call.operation.input_shape
        try:
            given = shapes.read_form(call.protocol, shape, call.form) if shape else {}
        except ValueError as error:
            code = "InvalidParameterValue" if self._service == "ec2" else "ValidationError"
            raise Refusal(code, f"A parameter has the wrong type: {error}") from None
        parameters.check(call, given)
        if given.get("DryRun"):
            raise Refusal("DryRunOperation", "Request would have succeeded, but DryRun flag is set.", 412)
        return given
