"""Serves one HTTP request. All waiting for the client happens here, where it holds up nobody else."""

import os
import socket
from collections.abc import Callable
from email.utils import formatdate
from functools import partial
from http.client import responses
from typing import IO

import h11

from . import state_reads, tls
from .messages import Reply, Request, new_body

PATIENCE_SECONDS = 10
CHUNK_BYTES = 2**16

_OUR_HEADERS = ("connection", "date", "transfer-encoding")

# Takes the port that the request came to.
Answer = Callable[[int, Request], Reply]
Stream = socket.socket | tls.Session


def serve_request(connection: socket.socket, answer: Answer) -> bool:
    """Whether the connection can take another request, which another process may serve."""
    try:
        connection.settimeout(PATIENCE_SECONDS)
        port = connection.getsockname()[1]
        if connection.recv(1, socket.MSG_PEEK) != tls.FIRST_BYTE:
            return _exchange(connection, port, answer, reusable=True)
        # A TLS session cannot move between processes, so it serves one request.
        return _exchange(tls.Session(connection), port, answer, reusable=False)
    except OSError:
        return False


def _exchange(connection: Stream, port: int, answer: Answer, reusable: bool) -> bool:
    parser = h11.Connection(h11.SERVER)
    with new_body() as body:
        try:
            head = _receive(connection, parser, body)
        except h11.RemoteProtocolError:
            connection.sendall(b"HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\nConnection: close\r\n\r\n")
            return False
        headers = [(name.decode(), value.decode("latin-1")) for name, value in head.headers.raw_items()]
        request = Request(head.method.decode(), head.target.decode("latin-1"), headers, body)
        reply = state_reads.answer(request, partial(answer, port))
    # What a client sent ahead would be lost with this parser. Closing tells it to send that again.
    reusable = reusable and parser.their_state is h11.DONE and not parser.trailing_data[0]
    with reply.body:
        _send(connection, request, reply, reusable)
    return reusable


def _receive(connection: Stream, parser: h11.Connection, body: IO[bytes]) -> h11.Request:
    head = None
    while True:
        event = parser.next_event()
        if event is h11.NEED_DATA:
            parser.receive_data(connection.recv(CHUNK_BYTES))
        elif isinstance(event, h11.Request):
            head = event
            if parser.they_are_waiting_for_100_continue:
                connection.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        elif isinstance(event, h11.Data):
            body.write(event.data)
        elif isinstance(event, h11.EndOfMessage) and head:
            body.seek(0)
            return head
        else:
            raise ConnectionResetError


def _send(connection: Stream, request: Request, reply: Reply, reusable: bool) -> None:
    headers = [(name, value) for name, value in reply.headers if name.lower() not in _OUR_HEADERS]
    has_body = request.method != "HEAD" and reply.status not in (204, 304)
    if has_body:
        headers = [(name, value) for name, value in headers if name.lower() != "content-length"]
        headers.append(("Content-Length", str(reply.body.seek(0, os.SEEK_END))))
    headers.append(("Date", formatdate(usegmt=True)))
    if not reusable:
        headers.append(("Connection", "close"))
    lines = [f"HTTP/1.1 {reply.status} {responses.get(reply.status, '')}", *map(": ".join, headers), "", ""]
    reply.body.seek(0)
    connection.sendall(_encoded("\r\n".join(lines)) + (reply.body.read(CHUNK_BYTES) if has_body else b""))
    while has_body and (chunk := reply.body.read(CHUNK_BYTES)):
        connection.sendall(chunk)


def _encoded(head: str) -> bytes:
    try:
        return head.encode("latin-1")
    except UnicodeEncodeError:
        return head.encode()
