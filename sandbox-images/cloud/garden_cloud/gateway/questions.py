"""Asks the server whether a fault's condition holds, since only apps/core compares."""

import hashlib
import threading
import time

from . import turn

# A server that is taking over may not be listening yet. An SDK waits a minute.
PATIENCE_SECONDS = 30
POLL_SECONDS = 10


class Questions:
    def __init__(self) -> None:
        # By id. One stays until it is answered, so a listener that dies loses none.
        self._open: dict[str, tuple[bytes, list[bool]]] = {}
        self._asked = threading.Condition()

    def ask(self, question: bytes) -> bool | None:
        """None if nobody answers. Requests that ask the same at once share an answer."""
        id = hashlib.sha256(question).hexdigest()
        with self._asked:
            _, verdicts = self._open.setdefault(id, (question, []))
            self._asked.notify_all()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not verdicts and time.monotonic() < deadline:
            turn.sleep(0.01)
        if verdicts:
            return verdicts[0]
        with self._asked:
            self._open.pop(id, None)
        return None

    def next(self) -> bytes:
        """Waits a while for one, as JSON."""
        with self._asked:
            self._asked.wait_for(lambda: self._open, POLL_SECONDS)
            for id, (question, _) in self._open.items():
                return b'{"id":"%s","question":%s}' % (id.encode(), question)
            return b"null"

    def settle(self, id: str, holds: bool) -> None:
        with self._asked:
            if id in self._open:
                self._open.pop(id)[1].append(holds)
