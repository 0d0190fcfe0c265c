"""Whatever MiniStack is asked to do, this process starts no program, opens no port and connects to nothing."""

import socket
import sys
from typing import Any

_PROGRAMS = {"os.exec", "os.posix_spawn", "os.spawn", "os.system", "pty.spawn", "subprocess.Popen"}
_NETWORK = {"socket.connect", "socket.getaddrinfo", "socket.gethostbyaddr", "socket.gethostbyname", "socket.sendto"}
_WATCHED = frozenset({*_PROGRAMS, *_NETWORK, "socket.bind"})


def install() -> None:
    """The gateway's ports are open by now. Python cannot remove such a hook, and forks inherit it."""
    sys.addaudithook(_refuse)


def _refuse(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _WATCHED:
        return
    if event in _PROGRAMS:
        raise PermissionError("The emulated cloud runs no programs.")
    # The control channel is a socket file.
    if event != "socket.bind" or arguments[0].family != socket.AF_UNIX:
        raise PermissionError("The emulated cloud makes no connections.")
