"""The only ports that the cloud container opens."""

import socket

HOST = "127.0.0.1"
AWS = 4566
AZURE = 4567


def listen() -> list[socket.socket]:
    return [socket.create_server((HOST, port), backlog=512) for port in (AWS, AZURE)]
