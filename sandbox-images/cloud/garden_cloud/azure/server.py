"""The stand-in's HTTPS port, which the learner can reach."""

import json
import logging
import socket
import ssl
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from typing import Any
from urllib.parse import parse_qsl, unquote

from . import sign_in
from .errors import ArmError, Document
from .stand_in import AzureStandIn

KEY_AND_CERTIFICATE = "/opt/tfgarden/azure.pem"
MAX_BODY_BYTES = 4 * 2**20
# A fixed number, so that idle connections cannot use up the threads that the control channel needs.
WORKERS = 16

_FINISHED = "/operations/finished"
_AZ = "/az/"


class Handler(BaseHTTPRequestHandler):
    server: AzureStandIn
    timeout = 10

    def respond(self) -> None:
        try:
            status, document = self._answer()
        except ArmError as error:
            status, document = error.status, {"error": error.details}
        except Exception as error:
            logging.exception("%s %s failed", self.command, self.path)
            # Clients retry a 500, but not a 501.
            status, document = 501, {"error": {"code": "StandInFailure", "message": repr(error)}}
        payload = b"" if document is None else json.dumps(document).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json; charset=utf-8")
        self.send_header("Content-Length", str(len(payload)))
        if self.command == "PUT" and status < 300:
            # With no operation to poll at once, the provider sleeps for 10 s after each write.
            self.send_header("Azure-AsyncOperation", sign_in.ORIGIN + _FINISHED)
            self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(payload)

    do_GET = do_PUT = do_PATCH = do_POST = do_DELETE = respond

    def _answer(self) -> tuple[int, Document | None]:
        path, _, query = self.path.partition("?")
        path, content = unquote(path).rstrip("/"), self._content()
        if document := sign_in.answer(path):
            return 200, document
        if path == _FINISHED:
            return 200, {"status": "Succeeded"}
        if path.startswith(_AZ):
            options = dict(parse_qsl(query, keep_blank_values=True))
            return 200, self.server.read({"operation": path.removeprefix(_AZ), "input": options})
        try:
            body = json.loads(content or "{}")
        except ValueError as error:
            raise ArmError("InvalidRequestContent", f"The request content is not JSON: {error}") from None
        return self.server.request(self.command, path, body)

    def _content(self) -> bytes:
        length = self.headers.get("Content-Length", "0")
        if not length.isdecimal() or int(length) > MAX_BODY_BYTES:
            raise ArmError("RequestEntityTooLarge", "A request needs a Content-Length of at most 4 MB.", 413)
        return self.rfile.read(int(length))

    def log_message(self, *_: Any) -> None:
        pass


def serve_in_background(stand_in: AzureStandIn) -> None:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(KEY_AND_CERTIFICATE)
    listener = socket.create_server((sign_in.HOST, sign_in.PORT))
    workers = ThreadPoolExecutor(WORKERS, "azure")

    def serve(connection: socket.socket, address: tuple[str, int]) -> None:
        connection.settimeout(Handler.timeout)
        with suppress(OSError), connection, context.wrap_socket(connection, server_side=True) as secure:
            Handler(secure, address, stand_in)

    def accept() -> None:
        while True:
            workers.submit(serve, *listener.accept())

    threading.Thread(target=accept, name="azure", daemon=True).start()
