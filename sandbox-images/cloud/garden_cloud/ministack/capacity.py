"""Bounds what is uploaded, since all of it stays in memory and must fit a snapshot's cloud, of 64 MB."""

from typing import Any

from . import stores
from .calls import Call
from .refusals import FAILED, Refusal

MAX_LARGE_BYTES = 48 * 2**20
LARGE_BYTES = 2**19


def check(call: Call) -> None:
    # A copied part grows the cloud with no body of its own.
    if len(call.body) < LARGE_BYTES and call.name != "UploadPartCopy":
        return
    if len(call.body) + _large_bytes(stores.contents()) > MAX_LARGE_BYTES:
        message = f"The emulated cloud is full: it holds {MAX_LARGE_BYTES >> 20} MB of large uploads."
        raise Refusal("InternalError", message, FAILED)


def _large_bytes(unseen: list[Any]) -> int:
    """A body that an object and its version share counts once."""
    seen: set[int] = set()
    total = 0
    while unseen:
        value = unseen.pop()
        if isinstance(value, dict | list | tuple) and id(value) not in seen:
            seen.add(id(value))
            unseen.extend(value.values() if isinstance(value, dict) else value)
        elif isinstance(value, bytes | str) and len(value) >= LARGE_BYTES and id(value) not in seen:
            seen.add(id(value))
            total += len(value)
    return total
