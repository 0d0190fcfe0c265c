"""A throwaway copy of the cloud, in a child process. It has no port: its parent hands it each job."""

import json
import logging
import os
import signal
import socket
import threading
from contextlib import suppress
from functools import partial
from typing import NoReturn

from ..failures import Failure
from . import privilege, separation, turn, wire
from .cloud import Cloud
from .messages import Document

_REQUEST, _QUESTION = b"r", b"q"
# Begins a line in which the fork asks back, about a fault's condition.
_ASKING = b"?"


class ForkDied(Failure):
    def __init__(self) -> None:
        super().__init__("The fork of the emulated cloud has stopped.")


class Fork:
    def __init__(self, cloud: Cloud, emptied: bool = False) -> None:
        self._jobs, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs, turn.take():
            # Of the real cloud, at the moment of the copy.
            self.origin: Document = cloud.status()
            self._pid = os.fork()
            if self._pid == 0:
                _live(cloud, theirs, emptied)
        self._questions = cloud.questions
        self.was_written_to = False
        self._ended = False

    def serve_request(self, connection: socket.socket) -> bool:
        reusable, writes = json.loads(self._run(_REQUEST, b"", connection.fileno()))
        self.was_written_to |= writes != self.origin["writes"]
        return bool(reusable)

    def ask(self, question: str, calls: list[object] | None = None) -> bytes:
        return self._run(_QUESTION, json.dumps([question, calls]).encode())

    def is_alive(self) -> bool:
        self._ended = self._ended or os.waitpid(self._pid, os.WNOHANG)[0] != 0
        return not self._ended

    def end(self) -> None:
        if self.is_alive():
            os.kill(self._pid, signal.SIGKILL)
            os.waitpid(self._pid, 0)
            self._ended = True
        self._jobs.close()

    def _run(self, kind: bytes, body: bytes, *descriptors: int) -> bytes:
        ours, theirs = socket.socketpair()
        try:
            with ours, ours.makefile("rb") as stream:
                with theirs:
                    socket.send_fds(self._jobs, [kind], [theirs.fileno(), *descriptors])
                if body:
                    ours.sendall(body + b"\n")
                while (result := stream.readline()).startswith(_ASKING) and result.endswith(b"\n"):
                    ours.sendall(json.dumps(self._questions.ask(result[1:-1])).encode() + b"\n")
        except OSError as error:
            raise ForkDied from error
        if not result.endswith(b"\n"):
            raise ForkDied
        return result


def _live(cloud: Cloud, jobs: socket.socket, emptied: bool) -> NoReturn:
    try:
        separation.leave_parent(keep=jobs)
        privilege.admit(cloud.status()["instance"])
        if emptied:
            cloud.remove_objects()
        while True:
            kind, descriptors, _, _ = socket.recv_fds(jobs, 1, 2)
            if not kind:
                break
            sockets = [socket.socket(fileno=descriptor) for descriptor in descriptors]
            threading.Thread(target=_serve if kind == _REQUEST else _tell, args=(cloud, *sockets)).start()
    except BaseException:
        logging.exception("A fork failed")
    finally:
        os._exit(0)


def _serve(cloud: Cloud, job: socket.socket, connection: socket.socket) -> None:
    def ask(question: bytes) -> bool | None:
        job.sendall(_ASKING + question + b"\n")
        holds: bool | None = json.loads(stream.readline() or "null")
        return holds

    with suppress(OSError), job, job.makefile("rb") as stream:
        with connection:
            reusable = wire.serve_request(connection, partial(cloud.answer_in_fork, ask=ask))
        job.sendall(json.dumps([reusable, cloud.writes]).encode() + b"\n")


def _tell(cloud: Cloud, job: socket.socket) -> None:
    with suppress(OSError), job, job.makefile("rb") as stream:
        question, calls = json.loads(stream.readline())
        if question in ("begin-trial", "end-trial"):
            cloud.is_in_trial = question == "begin-trial"
            answer = b""
        else:
            answer = cloud.trail() if question == "trail" else json.dumps(cloud.read(calls)).encode()
        job.sendall(answer + b"\n")
