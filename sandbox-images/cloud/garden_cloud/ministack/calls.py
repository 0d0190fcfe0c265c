"""Says which service, operation and parameters a request is, once, for all that must know before it is answered."""

import logging
import re
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import parse_qs, unquote, urlsplit

from ministack import app
from ministack.core import router, sigv4

from ..aws.refusals import CBOR as CBOR
from ..gateway.messages import Document, Request
from . import models, routes, shapes
from .catalog import SERVICES
from .routes import Query

_SCOPE = re.compile(r"/\d{8}/(?:[^/,\s]*/)?([^/,\s]+)/aws4_request")
_CBOR_PATH = re.compile(r"/service/[^/]+/operation/(\w+)")
# Where services share a name in signatures, the first is meant unless `_service` finds otherwise.
_BY_SIGNATURE = {service.signed_as: name for name, service in reversed(SERVICES.items())}


@dataclass
class Call:
    request: Request
    # As it was sent, still encoded.
    path: str
    query: Query
    # By names in lower case.
    headers: dict[str, str]
    body: bytes
    # botocore's name, if it is one of SERVICES.
    service: str = ""
    # As the request was sent, in botocore's words: CloudWatch takes three.
    protocol: str = ""
    name: str = ""
    # botocore's OperationModel. None if the service is not offered or has no such operation.
    operation: Any = None
    labels: dict[str, str] = field(default_factory=dict)

    @property
    def region(self) -> str:
        return str(router.extract_region(self.headers, self.query))

    @property
    def access_key(self) -> str:
        return str(router.extract_access_key_id(self.headers, self.query))

    @cached_property
    def form(self) -> Query:
        """The flat parameters of the query protocols."""
        is_form = self.headers.get("content-type", "").startswith("application/x-www-form-urlencoded")
        text = self._content().decode(errors="replace") if is_form else ""
        return self.query | parse_qs(text, keep_blank_values=True)

    @cached_property
    def params(self) -> Document:
        """As boto3 would be given them. Nothing has checked them, and what cannot be read is left out."""
        shape = self.operation and self.operation.input_shape
        found: Document = {}
        try:
            if shape and self.protocol in ("query", "ec2"):
                found = shapes.read_form(self.protocol, shape, self.form)
            elif shape:
                found = shapes.read_address(shape, self.labels, self.query)
                found = shapes.read_message(self.protocol, shape, 200, self.headers, self._content()) | found
        except Exception as error:
            logging.warning("Could not read the parameters of %s: %r", self.name, error)
        return found

    def _content(self) -> bytes:
        headers = dict(self.headers)
        body = self.body
        with suppress(app._IncompleteRequestBody):
            body = app._decode_aws_chunked_body(body, headers)
        # To S3, an encoding is a setting of the object.
        return body if self.service == "s3" else bytes(app._decompress_request_body(body, headers))


# The call that is being answered.
current: ContextVar[Call] = ContextVar("call")


def identify(request: Request) -> Call:
    path, _, query = request.target.partition("?")
    headers: dict[str, str] = {}
    for name, value in request.headers:
        key, text = name.lower(), sigv4.decode_header_value(value.encode("latin-1", errors="replace"))
        headers[key] = f"{headers[key]}, {text}" if key in headers else text
    request.body.seek(0)
    path = path if path.startswith("/") else urlsplit(path).path or "/"
    call = Call(request, path, parse_qs(query, keep_blank_values=True), headers, request.body.read())
    call.service = _service(call)
    call.protocol = _protocol(call)
    if call.service in SERVICES:
        call.name = _route(call) if call.protocol.startswith("rest") else _action(call)
        if call.name in models.description(call.service)["operations"]:
            call.operation = models.model(call.service).operation_model(call.name)
    return call


def bucket_in_host(call: Call) -> str | None:
    bucket: str | None = app._extract_s3_vhost_bucket(call.headers.get("host", "")) if call.service == "s3" else None
    return None if bucket in app._NON_S3_VHOST_NAMES else bucket


def _service(call: Call) -> str:
    scope = _SCOPE.search(call.headers.get("authorization") or call.query.get("X-Amz-Credential", [""])[0])
    name = (
        scope[1] if scope else router.detect_service(call.request.method, unquote(call.path), call.headers, call.form)
    )
    if name == "s3" and call.path.startswith("/v20180820/"):
        return "s3control"
    if name == "apigateway" and call.path.startswith("/v2/"):
        return "apigatewayv2"
    if name == "elasticloadbalancing" and call.form.get("Version") == ["2012-06-01"]:
        return "elb"
    if name == "dynamodb" and call.headers.get("x-amz-target", "").startswith("DynamoDBStreams"):
        return "dynamodbstreams"
    return _BY_SIGNATURE.get(name, name)


def _protocol(call: Call) -> str:
    usual: str = models.description(call.service)["metadata"]["protocol"] if call.service in SERVICES else ""
    if usual.startswith("rest") or usual == "ec2":
        return usual
    if _CBOR_PATH.fullmatch(call.path):
        return CBOR
    if "x-amz-target" in call.headers:
        return "json"
    return "query" if usual or "Action" in call.form else "rest-json"


def _route(call: Call) -> str:
    bucket = bucket_in_host(call)
    path = f"/{bucket}{call.path}" if bucket else call.path
    name, call.labels = routes.find(call.service, call.request.method, path, call.query, call.headers)
    return name


def _action(call: Call) -> str:
    """A request that names two is none: MiniStack might do one while the other was allowed and recorded."""
    names = {*call.query.get("Action", []), *call.form.get("Action", [])}
    if target := call.headers.get("x-amz-target"):
        names.add(target.rpartition(".")[2])
    if path := _CBOR_PATH.fullmatch(call.path):
        names.add(path[1])
    return " and ".join(sorted(names))
