"""Reads the code and the message of an error, in whichever protocol it was sent."""

import html
import json
import re
from contextlib import suppress
from http.client import responses

import cbor2

from .messages import Document, Reply

MAX_BYTES = 2**16


def error_in(reply: Reply) -> tuple[str, str]:
    headers = {name.lower(): value for name, value in reply.headers}
    reply.body.seek(0)
    fields = _fields(reply.body.read(MAX_BYTES), "cbor" in headers.get("content-type", ""))
    reply.body.seek(0)
    code = (
        headers.get("x-amzn-query-error", "").partition(";")[0]
        or headers.get("x-amzn-errortype", "").partition(":")[0]
        or headers.get("x-amz-error-code")
        or str(fields.get("__type") or fields.get("code") or "")
        # The reply to a HEAD has no body.
        or responses.get(reply.status, str(reply.status)).replace(" ", "")
    )
    return code.rpartition("#")[2], str(fields.get("message") or headers.get("x-amz-error-message", ""))


def _fields(body: bytes, is_cbor: bool) -> Document:
    with suppress(ValueError, EOFError, RecursionError, cbor2.CBORError):
        document = cbor2.loads(body) if is_cbor else json.loads(body)
        if isinstance(document, dict):
            inner = document.get("error")
            return {
                str(name).lower(): value for name, value in (inner if isinstance(inner, dict) else document).items()
            }
    found = re.findall(r"<(Code|Message)>([^<]*)</", body.decode(errors="replace"))
    return {name.lower(): html.unescape(text) for name, text in reversed(found)}
