"""Takes one call through MiniStack, to the service that it was identified as and to nothing else."""

import logging
from contextvars import Context
from io import BytesIO
from typing import Any
from urllib.parse import unquote

from ministack import app
from ministack.core import iam_actions, responses, router

from ..aws.catalog import lacking_message
from ..gateway import ports
from ..gateway.messages import Document, Reply
from . import calls, capacity, confinement, iam, inline, models, patching
from .calls import Call
from .catalog import RUNS_CODE, SERVICES
from .refusals import FAILED, Refusal, reply_to


def install() -> None:
    # These serve everything that is not an AWS API: reset, settings, downloads and the data planes.
    app._handle_pre_body_request = _nothing
    app._handle_post_body_shortcuts = _authorize
    app._handle_special_data_plane_request = _other_s3_addresses
    app.detect_service = lambda *_: SERVICES[calls.current.get().service].signed_as
    app.SERVICE_HANDLERS = {service.signed_as: _handle for service in SERVICES.values()}
    # Each would load whole models: the first, those of every service.
    router._is_aws_service_name = lambda _: False
    responses._service_model = lambda _: models.model(calls.current.get().service)
    iam_actions._load_botocore_model = lambda name: models.description(name) if name in SERVICES else {}
    iam.install()


def answer(call: Call) -> Reply:
    # MiniStack keeps a request's account, region and caller in context variables.
    return Context().run(_answer, call)


def _answer(call: Call) -> Reply:
    calls.current.set(call)
    confinement.in_call.set(True)
    try:
        _check_offered(call)
        capacity.check(call)
        with iam.acting_for(call):
            return _through_app(call)
    except Refusal as refusal:
        return reply_to(call, refusal)
    except Exception as error:
        return reply_to(call, _failure(call, error))


def _check_offered(call: Call) -> None:
    if call.service not in SERVICES:
        raise Refusal("ServiceNotEmulated", lacking_message(call.service, SERVICES))
    if not call.operation:
        asked = call.name or f"{call.request.method} {call.path}"
        code = "InvalidAction" if call.protocol in ("query", "ec2") else "UnknownOperationException"
        raise Refusal(code, f"The action {asked} is not valid for this web service.")


def _through_app(call: Call) -> Reply:
    request = call.request
    headers = [(name.lower().encode(), value.encode("latin-1", errors="replace")) for name, value in request.headers]
    if "content-length" not in call.headers and call.body:
        headers.append((b"content-length", str(len(call.body)).encode()))
    scope = {
        "type": "http",
        "scheme": "http",
        "client": (ports.HOST, 0),
        "method": request.method,
        "path": unquote(call.path),
        "raw_path": call.path.encode("latin-1"),
        "query_string": request.target.partition("?")[2].encode("latin-1"),
        "headers": headers,
    }
    reply = Reply(FAILED, [], BytesIO())

    async def receive() -> Document:
        return {"type": "http.request", "body": call.body}

    async def send(message: Document) -> None:
        if message["type"] == "http.response.start":
            reply.status = FAILED if message["status"] >= 500 else message["status"]
            reply.headers = [(name.decode("latin-1"), value.decode("latin-1")) for name, value in message["headers"]]
        else:
            reply.body = BytesIO(message["body"])

    inline.run(app.app(scope, receive, send))
    return reply


async def _handle(method: str, path: str, headers: Document, body: bytes, query: Document) -> Any:
    call = calls.current.get()
    if call.name in RUNS_CODE.get(call.service, ()):
        raise Refusal("OperationNotEmulated", f"This sandbox runs nothing that is uploaded, so it has no {call.name}.")
    try:
        module = patching.service_module(SERVICES[call.service].module)
        status, sent, content = await module.handle_request(method, path, headers, body, query)
    except Exception as error:
        raise _failure(call, error) from error
    if not isinstance(content, bytes | str):
        raise Refusal("OperationNotEmulated", f"This sandbox streams no events, so it has no {call.name}.")
    return status, sent, content


async def _other_s3_addresses(
    method: str, path: str, headers: Document, body: bytes, query: Document, request_id: str, **_: object
) -> Any:
    service = calls.current.get().service
    if service == "s3control":
        # Its patch wraps this handler.
        patching.service_module("s3")
        return await app._handle_s3_control_request(path, method, body, query, request_id, headers)
    if not calls.bucket_in_host(calls.current.get()):
        return None
    # MiniStack would read the first part of some such paths as the bucket.
    if answered := await app._handle_s3_vhost_request(headers["host"], path, method, headers, body, query):
        return answered
    raise Refusal("InvalidURI", "This sandbox serves that key only with the bucket in the path.")


async def _authorize(*_: object) -> None:
    iam.authorize(calls.current.get())


async def _nothing(*_: object) -> None:
    return None


def _failure(call: Call, error: Exception) -> Refusal:
    logging.error("%s %s failed", call.service, call.name, exc_info=error)
    return Refusal("InternalFailure", f"The emulated cloud failed at {call.service} {call.name}: {error!r}", FAILED)
