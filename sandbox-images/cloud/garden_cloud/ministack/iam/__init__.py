"""Decides who may make a call. MiniStack checks keys and policies, and its key `test` is the administrator's."""

from collections.abc import Iterator
from contextlib import contextmanager

from ministack import app

from ..calls import Call


def install() -> None:
    app.AUTH = True


@contextmanager
def acting_for(call: Call) -> Iterator[None]:
    """Surrounds the whole of a call, in the context that it runs in."""
    yield


def authorize(call: Call) -> None:
    """Raises a Refusal. MiniStack has noted the account, region and signature by now, but has checked nothing."""
