"""Accepts connections, and gives each request to whatever serves the connection's owner."""

import logging
import select
import socket
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NoReturn

from .peers import owner_of

# For each user, so that neither can use up the other's, or the threads that the control channel needs.
WORKERS = 32
MAX_IDLE_CONNECTIONS = 256

# Serves one request, and says whether to keep the connection.
Serve = Callable[[socket.socket], bool]


class Listener:
    def __init__(self, servers: dict[int, Serve]) -> None:
        """`servers` is by user id. Anyone else's connection is closed."""
        self._servers = servers
        self._workers = {user: ThreadPoolExecutor(WORKERS, f"user-{user}") for user in servers}
        # By user and descriptor, oldest first. They hold no thread.
        self._idle: dict[int, dict[int, socket.socket]] = {user: {} for user in servers}
        self._lock = threading.Lock()
        self._poll = select.epoll()

    def run(self, ports: list[socket.socket]) -> NoReturn:
        listening = {port.fileno(): port for port in ports}
        for port in ports:
            port.setblocking(False)
            self._poll.register(port, select.EPOLLIN)
        while True:
            for descriptor, _ in self._poll.poll():
                if descriptor in listening:
                    with suppress(OSError):
                        self._admit(listening[descriptor].accept()[0])
                else:
                    self._wake(descriptor)

    def _admit(self, connection: socket.socket) -> None:
        user = owner_of(connection)
        if user is None or user not in self._servers:
            connection.close()
            return
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._rest(user, connection)

    def _rest(self, user: int, connection: socket.socket) -> None:
        with self._lock:
            idle = self._idle[user]
            idle[connection.fileno()] = connection
            self._poll.register(connection, select.EPOLLIN)
            if len(idle) > MAX_IDLE_CONNECTIONS:
                with idle.pop(next(iter(idle))) as oldest:
                    self._poll.unregister(oldest)

    def _wake(self, descriptor: int) -> None:
        with self._lock:
            for user, idle in self._idle.items():
                if connection := idle.pop(descriptor, None):
                    self._poll.unregister(connection)
                    self._workers[user].submit(self._serve, user, connection)

    def _serve(self, user: int, connection: socket.socket) -> None:
        try:
            if self._servers[user](connection):
                self._rest(user, connection)
                return
        except Exception:
            logging.exception("A request of user %s failed", user)
        connection.close()
