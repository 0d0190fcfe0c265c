#!/usr/bin/python3 -IS
"""cloud OPERATION: one call to the emulator's control channel (garden_cloud/control.py).

cloud relay: any number of calls. Each is "OPERATION LENGTH\\n" and a body, and gets the channel's own reply.
"""

# The C module alone: importing `socket` would double the start-up time.
import _socket
import sys
import time

SOCKET = "/run/tfgarden/cloud.sock"
START_SECONDS = 60
WITH_INPUT = ("load", "read", "watch", "fork-read", "prepare", "admit", "declare", "faults", "settle")
OPERATIONS = ("status", "warm", "save", "reset", "trail", "fork", "fork-empty", "fork-trail", "unfork", *WITH_INPUT)
OPERATIONS += ("calls", "question", "begin-trial", "end-trial")


def connect() -> _socket.socket:
    deadline = time.monotonic() + START_SECONDS
    while True:
        connection = _socket.socket(_socket.AF_UNIX)
        try:
            connection.connect(SOCKET)
            return connection
        except (FileNotFoundError, ConnectionRefusedError):
            connection.close()
            if time.monotonic() > deadline:
                sys.exit(f"The emulated cloud did not start within {START_SECONDS} seconds.")
            time.sleep(0.02)


def exchange(operation: str, body: bytes) -> tuple[int, bytes]:
    connection = connect()
    connection.sendall(operation.encode() + b"\n" + body)
    connection.shutdown(_socket.SHUT_WR)
    with open(connection.detach(), "rb") as reply:
        header = reply.readline().split()
        payload = reply.read()
    if len(header) != 2 or int(header[1]) != len(payload):
        sys.exit("The emulated cloud stopped before it had answered.")
    return int(header[0]), payload


def call(operation: str) -> int:
    status, payload = exchange(operation, sys.stdin.buffer.read() if operation in WITH_INPUT else b"")
    (sys.stderr if status else sys.stdout).buffer.write(payload)
    return status


def relay() -> int:
    while request := sys.stdin.buffer.readline():
        operation, length = request.decode().split()
        body = sys.stdin.buffer.read(int(length))
        if len(body) != int(length):
            sys.exit("The request was cut short.")
        status, payload = exchange(operation, body)
        sys.stdout.buffer.write(f"{status} {len(payload)}\n".encode() + payload)
        sys.stdout.buffer.flush()
        del body, payload
    return 0


if len(sys.argv) != 2 or sys.argv[1] not in (*OPERATIONS, "relay"):
    print(f"usage: cloud {'|'.join(OPERATIONS)}|relay", file=sys.stderr)
    sys.exit(2)
try:
    sys.exit(relay() if sys.argv[1] == "relay" else call(sys.argv[1]))
except OSError as error:
    sys.exit(f"Lost the connection to the emulated cloud: {error}")
