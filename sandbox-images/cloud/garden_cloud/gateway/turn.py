"""One thing at a time touches the clouds, so that a note, a snapshot or a fork never sees half a write.

Python runs one thread at a time anyway, and nothing waits for a client during its turn.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_lock = threading.Lock()
_thread = threading.local()


def is_mine() -> bool:
    return bool(getattr(_thread, "has_turn", False))


@contextmanager
def take(patience_seconds: float = -1) -> Iterator[None]:
    """When the patience runs out, the work goes ahead out of turn."""
    if is_mine() or not _lock.acquire(timeout=patience_seconds):
        yield
        return
    _thread.has_turn = True
    try:
        yield
    finally:
        _thread.has_turn = False
        _lock.release()


def sleep(seconds: float) -> None:
    """Lets others have turns meanwhile."""
    if not is_mine():
        time.sleep(seconds)
        return
    _lock.release()
    try:
        time.sleep(seconds)
    finally:
        _lock.acquire()


def reset_in_fork() -> None:
    global _lock
    _lock = threading.Lock()
    _thread.has_turn = False
