"""Whatever MiniStack is asked to do, this process starts no program, opens no port and connects to nothing.

Nor does a call write a file, which a fork would share with the real cloud.
"""

import os
import socket
import sys
from contextvars import ContextVar
from typing import Any

_PROGRAMS = {"os.exec", "os.posix_spawn", "os.spawn", "os.system", "pty.spawn", "subprocess.Popen"}
_NETWORK = {"socket.connect", "socket.getaddrinfo", "socket.gethostbyaddr", "socket.gethostbyname", "socket.sendto"}
_FILES = {"open", "os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.symlink"}
_WATCHED = frozenset({*_PROGRAMS, *_NETWORK, *_FILES, "socket.bind"})

# The gateway itself keeps large bodies in files that have no name.
in_call = ContextVar("in_call", default=False)


def install() -> None:
    """The gateway's ports are open by now. Python cannot remove such a hook, and forks inherit it."""
    sys.addaudithook(_refuse)


def _refuse(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _WATCHED:
        return
    if event in _PROGRAMS:
        raise PermissionError("The emulated cloud runs no programs.")
    if event in _FILES:
        if in_call.get() and (event != "open" or arguments[2] & (os.O_WRONLY | os.O_RDWR)):
            raise PermissionError("The emulated cloud writes no files.")
    # The control channel is a socket file.
    elif event != "socket.bind" or arguments[0].family != socket.AF_UNIX:
        raise PermissionError("The emulated cloud makes no connections.")
