"""Answers the reads of cloud checks, named as the AWS CLI names them."""

import base64
import json
import threading
from collections.abc import Collection
from contextlib import closing
from datetime import datetime
from difflib import get_close_matches
from typing import Any

from botocore import xform_name
from botocore.client import BaseClient
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from botocore.response import StreamingBody
from botocore.session import Session

from .catalog import is_read, lacking_message

MAX_BYTES = 1_000_000
_CONFIG = Config(retries={"total_max_attempts": 1}, read_timeout=30, s3={"addressing_style": "path"})


class InvalidCall(Exception):
    """The call is at fault, or the emulator: it says nothing about the state of the cloud."""


class Reader:
    def __init__(self, endpoint: str, loader: Any, services: Collection[str]) -> None:
        self._endpoint = endpoint
        self._services = services
        self._session = Session()
        self._session.set_credentials("test", "test")
        # The gateway has already parsed the service models, and EC2's is large.
        self._session.register_component("data_loader", loader)
        self._clients: dict[tuple[str, str], BaseClient] = {}
        self._lock = threading.Lock()

    def read(self, call: Any) -> dict[str, Any]:
        try:
            return {"output": _plain(self._call(call))}
        except ClientError as error:
            if error.response["ResponseMetadata"]["HTTPStatusCode"] >= 500:
                return {"invalid": str(error)}
            details = error.response["Error"]
            return {"error": {"code": details.get("Code") or "", "message": details.get("Message") or ""}}
        except (InvalidCall, BotoCoreError) as error:
            return {"invalid": str(error)}

    def _call(self, call: Any) -> dict[str, Any]:
        match {"input": {}, "region": "us-east-1", **call} if isinstance(call, dict) else None:
            case {"service": str(service), "operation": str(name), "input": dict(given), "region": str(region)}:
                client = self._client("s3" if service == "s3api" else service, region)
                method = _read_method(client, service, name)
                if client.can_paginate(method):
                    return client.get_paginator(method).paginate(**given).build_full_result()
                return getattr(client, method)(**given)
        raise InvalidCall("A call needs a service and an operation as text, and may have an input object and a region.")

    def _client(self, service: str, region: str) -> BaseClient:
        if service not in self._services:
            raise InvalidCall(lacking_message(service, self._services))
        with self._lock:
            if (service, region) not in self._clients:
                self._clients[service, region] = self._session.create_client(
                    service, region, endpoint_url=self._endpoint, config=_CONFIG
                )
            return self._clients[service, region]


def _read_method(client: BaseClient, service: str, name: str) -> str:
    operations = {xform_name(operation, "-"): operation for operation in client.meta.service_model.operation_names}
    if name not in operations:
        hint = "".join(f' Did you mean "{match}"?' for match in get_close_matches(name, operations, n=1))
        raise InvalidCall(f'{service} has no operation "{name}".{hint}')
    if not is_read(operations[name]):
        raise InvalidCall(f"{service} {name} may change the cloud. Use a describe, get, list or head operation.")
    return xform_name(operations[name])


def _plain(response: dict[str, Any]) -> dict[str, Any]:
    response.pop("ResponseMetadata", None)
    streams = [key for key, value in response.items() if isinstance(value, StreamingBody)]
    bodies = {key: _start_of(response.pop(key)) for key in streams}
    text = json.dumps(response, default=_as_text)
    if len(text) > MAX_BYTES:
        raise InvalidCall("The answer is larger than 1 MB. Narrow the call with a filter or a prefix.")
    return json.loads(text) | bodies


def _start_of(body: StreamingBody) -> str:
    with closing(body):
        return body.read(MAX_BYTES).decode(errors="replace")


def _as_text(value: datetime | bytes) -> str:
    return value.isoformat() if isinstance(value, datetime) else base64.b64encode(value).decode()
