"""Cuts a new fork's ties to the process that it was copied from."""

import gc
import os
import queue
import socket
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn
from weakref import WeakSet

from . import turn

_pools: WeakSet[Any] = WeakSet()


def track_thread_pools() -> None:
    """Call it before an emulator makes any."""
    initialize = ThreadPoolExecutor.__init__

    def tracked(pool: Any, *arguments: Any, **options: Any) -> None:
        initialize(pool, *arguments, **options)
        _pools.add(pool)

    ThreadPoolExecutor.__init__ = tracked  # type: ignore[method-assign,assignment]


def leave_parent(keep: socket.socket) -> None:
    # A collection would touch, and so copy, every page that the two share.
    gc.freeze()
    turn.reset_in_fork()
    _drop_descriptors(keep.fileno())
    _restart_thread_pools()
    # This process has the learner's user, so a delivery to a URL could reach the real cloud.
    socket.socket.connect = socket.socket.connect_ex = _refuse  # type: ignore[method-assign]
    # When memory runs out, the copy should die and not the learner's cloud.
    with suppress(OSError):
        Path("/proc/self/oom_score_adj").write_text("1000")


def _drop_descriptors(keep: int) -> None:
    """Sockets, and the bodies of requests on their way. Each number stays taken, since an object still owns it."""
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        with suppress(OSError):
            mode = os.fstat(descriptor).st_mode
            if descriptor > 2 and descriptor != keep and (stat.S_ISSOCK(mode) or stat.S_ISREG(mode)):
                os.dup2(nothing, descriptor)
    os.close(nothing)


def _restart_thread_pools() -> None:
    """Their threads were not copied, and a pool that counted on them would never run anything."""
    for pool in _pools:
        pool._threads = set()
        pool._work_queue = queue.SimpleQueue()
        pool._idle_semaphore = threading.Semaphore(0)
        pool._shutdown_lock = threading.Lock()


def _refuse(*_: object) -> NoReturn:
    raise ConnectionRefusedError("A fork of the cloud makes no connections.")
