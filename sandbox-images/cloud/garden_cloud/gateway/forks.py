"""Decides which fork serves the checker: the one that the server asked for, or else one made on demand."""

import re
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from .cloud import Cloud
from .fork import Fork, ForkDied
from .messages import Document, service_of
from .wire import PATIENCE_SECONDS

IDLE_SECONDS = 10
# Outdated forks finish their requests, but a stream of writes must not pile them up.
MAX_OUTDATED = 3

_SIGNED_FOR = re.compile(rb"Credential=[^/\s]*/\d{8}/(?P<region>[\w-]+)/(?P<service>[\w-]+)/aws4_request")


class Forks:
    def __init__(self, cloud: Cloud) -> None:
        self._cloud = cloud
        self._lock = threading.RLock()
        self._current: Fork | None = None
        self._is_explicit = False
        self._outdated: list[Fork] = []
        self._jobs: Counter[Fork] = Counter()
        self._last_used = 0.0
        self._prepared: set[tuple[str, str]] = set()
        self._on_demand = threading.Event()
        threading.Thread(target=self._end_idle_forks, name="forks", daemon=True).start()

    def fork(self, emptied: bool) -> Document:
        with self._lock:
            self.discard()
            # First, so that no fork is made on demand in place of one that failed.
            self._is_explicit = True
            self._current = Fork(self._cloud, emptied)
            return self._current.origin

    def discard(self) -> None:
        with self._lock:
            self._retire()
            while self._outdated:
                self._outdated.pop().end()
            self._is_explicit = False
            self._prepared.clear()

    def serve_request(self, connection: socket.socket) -> bool:
        """Each request is routed afresh, so a kept connection never reads an outdated fork."""
        with suppress(OSError, ForkDied):
            connection.settimeout(PATIENCE_SECONDS)
            if start := connection.recv(8192, socket.MSG_PEEK):
                if scope := _SIGNED_FOR.search(start):
                    self.prepare(scope["service"].decode(), scope["region"].decode())
                with self._use() as fork:
                    return fork.serve_request(connection)
        return False

    def read(self, calls: list[Any]) -> bytes:
        for call in calls:
            if isinstance(call, dict):
                self.prepare(service_of(call), str(call.get("region", "us-east-1")))
        with self._use() as fork:
            return fork.ask("read", calls)

    def ask(self, question: str) -> bytes:
        with self._use() as fork:
            return fork.ask(question)

    @contextmanager
    def _use(self) -> Iterator[Fork]:
        with self._lock:
            fork = self._choose()
            self._jobs[fork] += 1
        try:
            yield fork
        finally:
            with self._lock:
                self._jobs -= Counter([fork])
                self._last_used = time.monotonic()
                self._end_outdated()

    def _choose(self) -> Fork:
        fork = self._current
        if self._is_explicit:
            if not fork:
                raise ForkDied
            return fork
        if fork and fork.origin["writes"] == self._cloud.writes and fork.is_alive():
            return fork
        self._retire()
        self._current = Fork(self._cloud)
        self._on_demand.set()
        return self._current

    def prepare(self, service: str, region: str) -> None:
        """The parent loads the service, so that this is paid for once and not by every fork."""
        with self._lock:
            if (region, service) in self._prepared:
                return
            self._prepared.add((region, service))
            was_slow = self._cloud.prepare(service, region)
            fork = self._current
            # A new copy is quicker than loading it there too, but what the checker wrote must stay.
            if was_slow and fork and not (self._is_explicit or fork.was_written_to or self._jobs[fork]):
                self._retire()

    def _end_idle_forks(self) -> None:
        while True:
            self._on_demand.wait()
            time.sleep(1)
            with self._lock:
                if self._is_explicit or not self._current:
                    self._on_demand.clear()
                elif not self._jobs[self._current] and time.monotonic() - self._last_used > IDLE_SECONDS:
                    self._retire()

    def _retire(self) -> None:
        if self._current:
            self._outdated.append(self._current)
        self._current = None
        self._end_outdated()

    def _end_outdated(self) -> None:
        busy = [fork for fork in self._outdated if self._jobs[fork]][-MAX_OUTDATED:]
        for fork in self._outdated:
            if fork not in busy:
                fork.end()
        self._outdated = busy
