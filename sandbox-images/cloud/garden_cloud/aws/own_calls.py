"""Answers this process's own AWS calls without a connection, so that a fork's stay in the fork."""

from collections.abc import Callable
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from botocore.awsrequest import AWSResponse
from botocore.httpsession import URLLib3Session
from urllib3 import HTTPResponse

from ..gateway.messages import Reply, Request


def send_to(answer: Callable[[Request], Reply]) -> None:
    def send(_: object, call: Any) -> Any:
        url = urlsplit(call.url)
        target = (url.path or "/") + (f"?{url.query}" if url.query else "")
        headers = {"Host": url.netloc} | {name: _text(value) for name, value in call.headers.items()}
        content = call.body.read() if hasattr(call.body, "read") else call.body or b""
        body = BytesIO(content.encode() if isinstance(content, str) else content)
        reply = answer(Request(call.method, target, list(headers.items()), body))
        raw = HTTPResponse(
            reply.body,
            dict(reply.headers),
            reply.status,
            preload_content=False,
            decode_content=False,
            request_method=call.method,
        )
        return AWSResponse(call.url, reply.status, raw.headers, raw)

    URLLib3Session.send = send


def _text(value: str | bytes) -> str:
    return value.decode("latin-1") if isinstance(value, bytes) else value
