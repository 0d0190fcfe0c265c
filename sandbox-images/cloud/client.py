#!/usr/bin/python3 -IS
"""cloud status|warm|save|load|read: one call to the emulator's control channel (garden_cloud/control.py)."""

# The C module alone: importing `socket` would double the start-up time.
import _socket
import sys
import time

SOCKET = "/run/tfgarden/cloud.sock"
START_SECONDS = 60
TAKES_INPUT = {"status": False, "warm": False, "save": False, "load": True, "read": True}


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


def call(operation: str) -> int:
    body = sys.stdin.buffer.read() if TAKES_INPUT[operation] else b""
    connection = connect()
    connection.sendall(operation.encode() + b"\n" + body)
    connection.shutdown(_socket.SHUT_WR)
    with open(connection.detach(), "rb") as reply:
        header = reply.readline().split()
        payload = reply.read()
    if len(header) != 2 or int(header[1]) != len(payload):
        sys.exit("The emulated cloud stopped before it had answered.")
    status = int(header[0])
    (sys.stderr if status else sys.stdout).buffer.write(payload)
    return status


if len(sys.argv) != 2 or sys.argv[1] not in TAKES_INPUT:
    print("usage: cloud status|warm|save|load|read", file=sys.stderr)
    sys.exit(2)
try:
    sys.exit(call(sys.argv[1]))
except OSError as error:
    sys.exit(f"Lost the connection to the emulated cloud: {error}")
