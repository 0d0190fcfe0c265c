"""The control channel: a Unix socket file, which the learner's container cannot see.

A request is "OPERATION\\n" and a body. A reply is "EXIT-STATUS LENGTH\\n" and a payload.
"""

import json
import logging
import threading
import uuid
import zlib
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from typing import Any, Protocol

from .failures import BadSnapshot, Failure
from .writes import WriteCounter

SOCKET = Path("/run/tfgarden/cloud.sock")


class Emulator(Protocol):
    # Names the layout of saved state. A snapshot loads only where it is the same.
    snapshot_format: str

    def wait_until_ready(self) -> None: ...
    def save(self) -> bytes: ...
    def load(self, state: bytes) -> None: ...
    def read(self, call: Any) -> dict[str, Any]: ...


class Control:
    def __init__(self, emulator: Emulator, writes: WriteCounter) -> None:
        self._emulator = emulator
        self._writes = writes
        self._instance = uuid.uuid4().hex
        self._header = f"{emulator.snapshot_format}\n".encode()
        self._snapshot_lock = threading.Lock()

    def run(self, operation: str, body: bytes) -> bytes:
        self._emulator.wait_until_ready()
        operations = {"status": self._status, "save": self._save, "load": self._load, "read": self._read}
        return operations[operation](body)

    def _status(self, _: bytes) -> bytes:
        return _json_line({"instance": self._instance, "writes": self._writes.count})

    def _save(self, _: bytes) -> bytes:
        with self._snapshot_lock:
            return self._header + zlib.compress(self._emulator.save(), level=3)

    def _load(self, snapshot: bytes) -> bytes:
        if not snapshot.startswith(self._header):
            raise BadSnapshot("This is not a snapshot of this version of the emulated cloud.")
        try:
            state = zlib.decompress(snapshot.removeprefix(self._header))
        except zlib.error as error:
            raise BadSnapshot(f"The cloud snapshot is corrupt: {error}") from error
        with self._snapshot_lock:
            self._emulator.load(state)
        self._writes.bump()
        return b""

    def _read(self, body: bytes) -> bytes:
        try:
            calls = json.loads(body)
        except ValueError as error:
            raise Failure(f"The input of read is not JSON: {error}") from error
        if not isinstance(calls, list):
            raise Failure("The input of read must be a JSON array of calls.")
        return _json_line([self._emulator.read(call) for call in calls])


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
