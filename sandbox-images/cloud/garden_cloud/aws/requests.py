"""Takes one request through LocalStack's handlers."""

import os
import sys
from typing import Any, cast
from urllib.parse import unquote, urlsplit

from localstack.aws.api import RequestContext
from localstack.aws.handlers import parse_service_request
from localstack.http import Response
from werkzeug import Request as WsgiRequest
from werkzeug.datastructures import Headers

from ..gateway import ports
from ..gateway.messages import Change, Reply, Request, new_body
from . import screening
from .catalog import SERVICES, is_read
from .changes import Call, Read, changes_of
from .existence import LOOKED_UP, existing


def answer(handlers: Any, request: Request, read: Read) -> Reply:
    environment = _environment(request)
    incoming = WsgiRequest(environment)
    # WSGI's own form loses their case, and the difference between a dash and an underscore.
    incoming.headers = Headers(request.headers)
    context, response = RequestContext(incoming), Response()
    context.original = request
    handlers.new_chain().handle(context, response)
    if refusal := getattr(context, "refusal", None):
        return cast(Reply, refusal)

    # Read to the end now, since a streamed S3 body keeps its object locked.
    chunks, _, headers = response.get_wsgi_response(environment)
    body = new_body()
    try:
        for chunk in chunks:
            body.write(chunk)
    finally:
        getattr(chunks, "close", response.close)()
    body.seek(0)
    return Reply(response.status_code, headers, body, _changes(context, response.status_code, read))


def look_before_writes(gateway: Any, read: Read) -> None:
    def look(_: object, context: Any, __: object) -> None:
        if context.operation and context.service.service_name in LOOKED_UP:
            context.existed = existing(context.operation.name, context.region, context.service_request or {}, read)

    gateway.request_handlers.insert(gateway.request_handlers.index(parse_service_request) + 1, look)
    gateway.request_handlers.insert(gateway.request_handlers.index(look), _screen)


def _screen(chain: Any, context: Any, _: object) -> None:
    if context.operation:
        service, given = context.service.service_name, context.service_request or {}
        context.refusal = screening.screen(context.original, service, context.operation, given)
        if context.refusal:
            chain.terminate()


def _environment(request: Request) -> dict[str, Any]:
    path, _, query = request.target.partition("?")
    size = request.body.seek(0, os.SEEK_END)
    request.body.seek(0)
    headers = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in request.headers}
    return headers | {
        "REQUEST_METHOD": request.method,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(path if path.startswith("/") else urlsplit(path).path, "latin-1"),
        "QUERY_STRING": query,
        "RAW_URI": request.target,
        "REQUEST_URI": request.target,
        "CONTENT_TYPE": request.header("content-type"),
        "CONTENT_LENGTH": str(size),
        "SERVER_NAME": ports.HOST,
        "SERVER_PORT": str(ports.AWS),
        "SERVER_PROTOCOL": "HTTP/1.1",
        "REMOTE_ADDR": ports.HOST,
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.input": request.body,
        "wsgi.input_terminated": True,
        "wsgi.errors": sys.stderr,
    }


def _changes(context: Any, status: int, read: Read) -> list[Change]:
    operation = context.operation
    if not operation or context.service.service_name not in SERVICES or is_read(operation.name):
        return []
    refused = str(getattr(context.service_exception, "code", "") or status) if status >= 400 else None
    given, output = context.service_request or {}, context.service_response or {}
    existed = getattr(context, "existed", [])
    call = Call(context.service.service_name, operation, context.region, given, output, refused, existed)
    return changes_of(call, read)
