"""Answers the requests that the gateway takes on the stand-in's port."""

import json
import logging
from io import BytesIO
from urllib.parse import parse_qsl, unquote

from ..gateway.messages import Asked, Change, Reply, Request
from . import sign_in
from .errors import ArmError, Document
from .stand_in import AzureStandIn

MAX_BODY_BYTES = 4 * 2**20

_FINISHED = "/operations/finished"
_AZ = "/az/"
_FAULTS = {
    "throttled": ("TooManyRequests", "The request is being throttled. Please try again later.", 429),
    "denied": ("AuthorizationFailed", "The client does not have authorization to perform this action.", 403),
}


def answer(stand_in: AzureStandIn, request: Request) -> Reply:
    path, _, query = request.target.partition("?")
    path = unquote(path).rstrip("/")
    old_id = stand_in.id_of(path)
    call = {"PUT": "Update" if old_id else "Create", "PATCH": "Update", "DELETE": "Delete"}.get(request.method)
    refused = None
    try:
        _screen(request, call, old_id or path, query)
        status, document = _route(stand_in, request, path, query)
    except ArmError as error:
        status, document, refused = error.status, {"error": error.details}, error.details["code"]
    except Exception as error:
        logging.exception("%s %s failed", request.method, request.target)
        # Clients retry a 500, but not a 501.
        refused = "StandInFailure"
        status, document = 501, {"error": {"code": refused, "message": repr(error)}}
    headers = [("Content-Type", "application/json; charset=utf-8")]
    if request.method == "PUT" and status < 300:
        # With no operation to poll at once, the provider sleeps for 10 s after each write.
        headers += [("Azure-AsyncOperation", sign_in.ORIGIN + _FINISHED), ("Retry-After", "0")]
    reply = Reply(status, headers, BytesIO(b"" if document is None else json.dumps(document).encode()))
    # `az` is told of an error in the body alone.
    if path.startswith(_AZ) and document and "error" in document:
        reply.error = document["error"]["code"], document["error"]["message"]
    if call and path.lower().startswith("/subscriptions/"):
        id = old_id or stand_in.id_of(path) or path
        made = [id] if call == "Create" and not refused else []
        reply.changes.append(Change("azure", call, {"id": id}, made=made, refused=refused))
    return reply


def _screen(request: Request, call: str | None, path: str, query: str) -> None:
    if path.startswith(_AZ):
        names = [value for _, value in parse_qsl(query)]
    elif path.lower().startswith("/subscriptions/"):
        names = [path]
    else:
        return
    if request.screen and (fault := request.screen(Asked("azure", call or "Read", not call, names))):
        code, message, status = _FAULTS.get(fault.error, (fault.error, "The request could not be completed.", 400))
        raise ArmError(code, fault.message or message, fault.status or status)


def _route(stand_in: AzureStandIn, request: Request, path: str, query: str) -> tuple[int, Document | None]:
    content = request.body.read(MAX_BODY_BYTES + 1)
    if len(content) > MAX_BODY_BYTES:
        raise ArmError("RequestEntityTooLarge", "A request may have at most 4 MB.", 413)
    if document := sign_in.answer(path):
        return 200, document
    if path == _FINISHED:
        return 200, {"status": "Succeeded"}
    if path.startswith(_AZ):
        options = dict(parse_qsl(query, keep_blank_values=True))
        return 200, stand_in.read({"operation": path.removeprefix(_AZ), "input": options})
    try:
        body = json.loads(content or "{}")
    except ValueError as error:
        raise ArmError("InvalidRequestContent", f"The request content is not JSON: {error}") from None
    return stand_in.request(request.method, path, body)
