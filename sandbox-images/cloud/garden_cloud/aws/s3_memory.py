"""Keeps S3 off the file system, which a fork would share with the real cloud."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any
from weakref import WeakKeyDictionary

# For all the bodies that LocalStack would have spilled to a file. They must fit a snapshot's cloud, of 64 MB.
MAX_LARGE_BYTES = 48 * 2**20

_is_bounded = ContextVar("is_bounded", default=True)


@contextmanager
def unbounded() -> Iterator[None]:
    """A snapshot must open, whatever the limit was when it was saved."""
    token = _is_bounded.set(False)
    try:
        yield
    finally:
        _is_bounded.reset(token)


def keep_bodies_in_memory() -> None:
    from localstack.services.s3.storage import ephemeral

    sizes: WeakKeyDictionary[Any, int] = WeakKeyDictionary()

    def count_large_body(body: Any) -> None:
        sizes[body] = body.tell()
        if _is_bounded.get() and _total(sizes) > MAX_LARGE_BYTES:
            body.truncate(0)
            raise OSError(errno.ENOSPC, "The emulated S3 is full")

    def truncate(body: Any, size: int | None = None) -> int:
        sizes.pop(body, None)
        return int(body._file.truncate(size))

    ephemeral.LockedSpooledTemporaryFile.rollover = count_large_body
    ephemeral.LockedSpooledTemporaryFile.truncate = truncate
    ephemeral.mkdir = ephemeral.rmtree = lambda *_, **__: None


def _total(sizes: WeakKeyDictionary[Any, int]) -> int:
    return sum(size for body, size in sizes.items() if not body.closed)
