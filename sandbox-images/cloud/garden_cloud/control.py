"""The control channel: a Unix socket file, which the learner's container cannot see.

A request is "OPERATION\\n" and a body. A reply is "EXIT-STATUS LENGTH\\n" and a payload.
"""

import json
import logging
import threading
import uuid
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from typing import Any, Protocol

from . import snapshot
from .azure.stand_in import AzureStandIn
from .failures import Failure
from .writes import WriteCounter

SOCKET = Path("/run/tfgarden/cloud.sock")


class Emulator(Protocol):
    # Names the layout of saved state. A snapshot loads only where it is the same.
    snapshot_format: str

    def wait_until_ready(self) -> None: ...
    def warm(self) -> None: ...
    def save(self) -> bytes: ...
    def load(self, state: bytes) -> None: ...
    def read(self, call: Any) -> dict[str, Any]: ...


class Control:
    def __init__(self, aws: Emulator, azure: AzureStandIn, writes: WriteCounter) -> None:
        self._aws = aws
        self._azure = azure
        self._writes = writes
        self._instance = uuid.uuid4().hex
        self._snapshot_lock = threading.Lock()

    def run(self, operation: str, body: bytes) -> bytes:
        self._aws.wait_until_ready()
        operations = {
            "status": self._status,
            "warm": self._warm,
            "save": self._save,
            "load": self._load,
            "read": self._read,
        }
        return operations[operation](body)

    def _status(self, _: bytes) -> bytes:
        return _json_line({"instance": self._instance, "writes": self._writes.count})

    def _warm(self, _: bytes) -> bytes:
        self._aws.warm()
        return b""

    def _save(self, _: bytes) -> bytes:
        with self._snapshot_lock:
            return snapshot.pack(self._aws.snapshot_format, self._aws.save(), self._azure.save())

    def _load(self, saved: bytes) -> bytes:
        aws, azure = snapshot.unpack(self._aws.snapshot_format, saved)
        with self._snapshot_lock:
            self._aws.load(aws)
            self._azure.load(azure)
        self._writes.bump()
        return self._status(b"")

    def _read(self, body: bytes) -> bytes:
        try:
            calls = json.loads(body)
        except ValueError as error:
            raise Failure(f"The input of read is not JSON: {error}") from error
        if not isinstance(calls, list):
            raise Failure("The input of read must be a JSON array of calls.")
        return _json_line([self._read_one(call) for call in calls])

    def _read_one(self, call: Any) -> dict[str, Any]:
        is_azure = isinstance(call, dict) and call.get("service") == "az"
        return (self._azure if is_azure else self._aws).read(call)


def _json_line(value: object) -> bytes:
    return json.dumps(value).encode() + b"\n"


def serve_in_background(control: Control) -> None:
    class Handler(StreamRequestHandler):
        def handle(self) -> None:
            operation = self.rfile.readline().decode().strip()
            try:
                status, payload = 0, control.run(operation, self.rfile.read())
            except Failure as failure:
                status, payload = failure.exit_status, f"{failure}\n".encode()
            except Exception as error:
                logging.exception("%s failed", operation)
                status, payload = 1, f"The emulated cloud's {operation} failed: {error!r}\n".encode()
            self.wfile.write(f"{status} {len(payload)}\n".encode())
            self.wfile.write(payload)

    SOCKET.unlink(missing_ok=True)
    server = ThreadingUnixStreamServer(str(SOCKET), Handler)
    server.daemon_threads = True
    threading.Thread(target=server.serve_forever, name="control", daemon=True).start()
