"""The control channel: a Unix socket file, which the learner's container cannot see.

A request is "OPERATION\\n" and a body. A reply is "EXIT-STATUS LENGTH\\n" and a payload.
"""

import json
import logging
import threading
from collections.abc import Callable
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer
from typing import Any

from .failures import Failure
from .gateway import privilege
from .gateway.cloud import Cloud
from .gateway.forks import Forks

SOCKET = Path("/run/tfgarden/cloud.sock")


class Control:
    def __init__(self, cloud: Cloud, forks: Forks) -> None:
        self._cloud = cloud
        self._forks = forks

    def run(self, operation: str, body: bytes) -> bytes:
        operations: dict[str, Callable[[bytes], bytes | None]] = {
            "status": self._status,
            "warm": lambda _: self._cloud.warm(),
            "prepare": self._prepare,
            "save": lambda _: self._cloud.save(),
            "load": self._load,
            "reset": self._reset,
            "read": lambda body: _json_line(self._cloud.read(_calls_in(body))),
            "declare": lambda body: self._cloud.declare(json.loads(body)),
            "admit": lambda body: privilege.admit(body.decode()),
            "watch": self._watch,
            "trail": lambda _: self._cloud.trail(),
            "fork": lambda _: _json_line(self._forks.fork(emptied=False)),
            "fork-empty": lambda _: _json_line(self._forks.fork(emptied=True)),
            "fork-read": lambda body: self._forks.read(_calls_in(body)),
            "fork-trail": lambda _: self._forks.ask("trail"),
            "unfork": lambda _: self._forks.discard(),
            "calls": lambda _: self._cloud.calls(),
            "faults": lambda body: self._cloud.declare_faults(_calls_in(body)),
            "question": lambda _: self._cloud.questions.next(),
            "settle": lambda body: self._cloud.questions.settle(**json.loads(body)),
            "begin-trial": lambda _: self._forks.ask("begin-trial"),
            "end-trial": lambda _: self._forks.ask("end-trial"),
        }
        return operations[operation](body) or b""

    def _status(self, _: bytes) -> bytes:
        return _json_line(self._cloud.status())

    def _prepare(self, services: bytes) -> None:
        for service in services.decode().split():
            self._forks.prepare(service, "us-east-1")
        # The first request of all is slow too, whatever its service.
        self._cloud.read([{"service": "sts", "operation": "get-caller-identity"}])

    def _load(self, saved: bytes) -> bytes:
        self._cloud.load(saved)
        self._forks.discard()
        return self._status(b"")

    def _reset(self, _: bytes) -> bytes:
        self._cloud.reset()
        self._forks.discard()
        return self._status(b"")

    def _watch(self, body: bytes) -> None:
        calls = _calls_in(body)
        for call in calls:
            if not isinstance(call, dict) or not all(isinstance(call.get(name), str) for name in ("key", "service")):
                raise Failure("A watched call needs a key and a service as text.")
        self._cloud.watch({call.pop("key"): call for call in calls})


def _calls_in(body: bytes) -> list[Any]:
    try:
        calls = json.loads(body)
    except ValueError as error:
        raise Failure(f"The input is not JSON: {error}") from error
    if not isinstance(calls, list):
        raise Failure("The input must be a JSON array of calls.")
    return calls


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
