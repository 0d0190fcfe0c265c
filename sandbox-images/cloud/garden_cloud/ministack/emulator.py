"""Runs MiniStack in this process, so that the control channel can reach its stores."""

import logging
import sys
from io import BytesIO
from typing import Any
from urllib.parse import unquote

from ministack.core import iam_evaluator

from ..aws import changes
from ..aws.catalog import is_read
from ..aws.existence import LOOKED_UP, existing
from ..aws.reader import Reader
from ..aws.screening import screen
from ..gateway import ports
from ..gateway.messages import Change, Document, Reply, Request
from . import calls, dispatch, models, patching, shapes, stores
from .calls import Call
from .catalog import SERVICES
from .iam import declaration
from .iam.asking import Asking

# Most lessons use some of these.
COMMON_SERVICES = ("ec2", "iam", "s3", "sts")


class MiniStackEmulator:
    snapshot_format = "tfgarden-aws-1 ministack-1.5.33"

    def __init__(self) -> None:
        dispatch.install()
        self._reader = Reader(f"http://{ports.HOST}:{ports.AWS}", models.loader, SERVICES)

    def answer(self, request: Request) -> Reply:
        # No bucket name starts with an underscore, so no AWS path does.
        if unquote(request.target).startswith("/_"):
            return Reply(404, [], BytesIO(b"This sandbox serves only the AWS APIs.\n"))
        call = calls.identify(request)
        if call.operation and request.screen:
            fault = screen(request, call.service, call.operation, call.params, lambda: _in_iam(call))
            if fault:
                return fault
        if not call.operation or is_read(call.name):
            return dispatch.answer(call)
        existed = existing(call.name, call.region, call.params, self.read) if call.service in LOOKED_UP else []
        reply = dispatch.answer(call)
        reply.changes = self._changes(call, reply, existed)
        return reply

    def read(self, call: Any) -> Document:
        return self._reader.read(call)

    def warm(self) -> None:
        for service in COMMON_SERVICES:
            self.prepare(service, "us-east-1")

    def prepare(self, service: str, region: str) -> bool:
        """Takes a service's name in a signature too."""
        before = len(sys.modules), models.description.cache_info().currsize
        for name, offered in SERVICES.items():
            if service in (name, offered.signed_as):
                patching.service_module(offered.module)
                models.model(name)
        return before != (len(sys.modules), models.description.cache_info().currsize)

    def save(self) -> bytes:
        return stores.save()

    def load(self, state: bytes) -> None:
        stores.load(state)

    def empty(self) -> None:
        identities = declaration.as_made()
        stores.empty()
        self.declare(identities)

    def declare(self, identities: Document) -> None:
        declaration.declare(identities)

    def _changes(self, call: Call, reply: Reply, existed: list[bool]) -> list[Change]:
        output: Document = {}
        try:
            body = reply.body.read()
            output = shapes.read_message(
                call.protocol, call.operation.output_shape, reply.status, dict(reply.headers), body
            )
        except Exception as error:
            logging.warning("Could not read the reply to %s: %r", call.name, error)
        reply.body.seek(0)
        refused = str(output.get("Error", {}).get("Code") or reply.status) if reply.status >= 400 else None
        done = changes.Call(call.service, call.operation, call.region, call.params, output, refused, existed)
        return changes.changes_of(done, self.read)


def _in_iam(call: Call) -> tuple[str | None, str]:
    return getattr(iam_evaluator.resolve_credential(call.access_key), "principal_arn", None), Asking(call).action
