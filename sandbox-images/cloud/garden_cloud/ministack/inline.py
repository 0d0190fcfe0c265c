"""Makes MiniStack do all its work inside the request that causes it, with no event loop and no thread.

So nothing changes the cloud between turns, a snapshot never catches work half done, and a fork lacks nothing.
"""

import asyncio
import logging
import sys
import threading
import time
from collections.abc import Callable, Coroutine
from contextvars import ContextVar
from typing import Any, TypeVar

from ministack.core import concurrency

from ..gateway import turn

Result = TypeVar("Result")

# The functions whose threads finish what a request began. Every other thread is never run: those poll, keep
# time, deliver to URLs, or run what a learner uploaded.
FINISHERS = {
    "dynamodb._import_table",
    "ecs._schedule_service_deployment_completion",
    "eks._create_cluster",
    "eks._restart_k3s",
    "eventbridge._start_replay",
    "lambda_svc._schedule_state_transition",
    "rds._begin_instance_reboot",
    "s3._fire_s3_event_async",
    "s3._schedule_restore_completed",
}

MAX_FINISHERS = 2000

_unfinished: ContextVar[list[threading.Thread]] = ContextVar("unfinished")
_thread = threading.local()


def install() -> None:
    """Call it before any service is imported, since they take these functions by name."""
    concurrency.run_reentrant = concurrency.run_offloop = asyncio.to_thread = _call_now  # type: ignore[assignment]
    asyncio.sleep = _wait  # type: ignore[assignment]
    asyncio.run = _drive  # type: ignore[assignment]
    asyncio.ensure_future = asyncio.create_task = _drop  # type: ignore[assignment]
    start, sleep = threading.Thread.start, time.sleep

    def start_unless_emulators(thread: threading.Thread) -> None:
        frame = sys._getframe(1)
        if frame.f_code is concurrency.spawn_background.__code__:
            frame = sys._getframe(2)
        module = frame.f_globals.get("__name__", "")
        if not module.startswith("ministack."):
            start(thread)
            return
        thread.join = lambda timeout=None: None  # type: ignore[method-assign]
        if f"{module.rpartition('.')[2]}.{frame.f_code.co_name}" in FINISHERS:
            _unfinished.get([]).append(thread)

    threading.Thread.start = start_unless_emulators  # type: ignore[method-assign,assignment]
    time.sleep = lambda seconds: None if getattr(_thread, "is_finishing", False) else sleep(seconds)


def run(request: Coroutine[Any, Any, None]) -> None:
    unfinished: list[threading.Thread] = []
    _unfinished.set(unfinished)
    try:
        _drive(request)
    finally:
        _thread.is_finishing = True
        try:
            _finish(unfinished)
        finally:
            _thread.is_finishing = False


def _finish(unfinished: list[threading.Thread]) -> None:
    # Each may add more, and notifications can be wired in a circle.
    for _ in range(MAX_FINISHERS):
        if not unfinished:
            return
        try:
            unfinished.pop(0).run()
        except Exception:
            logging.exception("MiniStack could not finish a request's work")


def _drive(work: Coroutine[Any, Any, Result]) -> Result:
    try:
        work.send(None)
    except StopIteration as end:
        result: Result = end.value
        return result
    work.close()
    raise RuntimeError("The call waits for something that never happens in this sandbox.")


async def _call_now(function: Callable[..., Result], *arguments: Any, thread_name: str = "", **options: Any) -> Result:
    return function(*arguments, **options)


async def _wait(seconds: float) -> None:
    """For long polls, which wait for another client's write."""
    turn.sleep(seconds)


def _drop(work: Coroutine[Any, Any, Any]) -> None:
    work.close()
