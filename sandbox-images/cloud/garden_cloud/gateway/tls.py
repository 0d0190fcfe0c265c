"""TLS over a socket, with OpenSSL kept apart from the waiting, so that no fork copies it halfway through a call."""

import os
import socket
import ssl
import threading
from collections.abc import Callable
from typing import TypeVar

KEY_AND_CERTIFICATE = "/opt/tfgarden/azure.pem"
FIRST_BYTE = b"\x16"

Result = TypeVar("Result")

_context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
_context.load_cert_chain(KEY_AND_CERTIFICATE)
_openssl = threading.Lock()
os.register_at_fork(before=_openssl.acquire, after_in_parent=_openssl.release, after_in_child=_openssl.release)


class Session:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        with _openssl:
            self._tls = _context.wrap_bio(self._incoming, self._outgoing, server_side=True)
        self._complete(self._tls.do_handshake)

    def recv(self, size: int, /) -> bytes:
        return self._complete(lambda: self._tls.read(size))

    def sendall(self, data: bytes, /) -> None:
        self._complete(lambda: self._tls.write(data))

    def _complete(self, step: Callable[[], Result]) -> Result:
        while True:
            try:
                with _openssl:
                    return step()
            except ssl.SSLWantReadError:
                pass
            finally:
                self._connection.sendall(self._outgoing.read())
            if not (received := self._connection.recv(2**16)):
                raise ConnectionResetError
            self._incoming.write(received)
