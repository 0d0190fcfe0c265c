"""The record of writes, and of what the watched calls answered. apps/core/evidence/trail.ts has its shape."""

import json
import time
from collections import deque
from collections.abc import Callable

from .messages import Change, Document, service_of

MAX_WRITES = 5000
MAX_WRITES_BYTES = 1_200_000
MAX_NOTES_BYTES = 800_000
MAX_ANSWER_BYTES = 200_000
MAX_TEXT_LENGTH = 400
MAX_MADE = 20

_CALLERS = {"terraform": "terraform", "opentofu": "terraform", "aws-cli/": "aws", "azurecli/": "az"}


def caller_of(user_agent: str) -> str:
    return next((name for mark, name in _CALLERS.items() if mark in user_agent.lower()), "other")


class Texts:
    """Documents kept as JSON, which is small and quick to measure and to send."""

    def __init__(self, documents: list[Document]) -> None:
        self.texts = deque(map(_text, documents))
        self.size = sum(map(len, self.texts))

    def add(self, document: Document) -> None:
        self.texts.append(_text(document))
        self.size += len(self.texts[-1])

    def put_first(self, document: Document) -> None:
        self.texts.appendleft(_text(document))
        self.size += len(self.texts[0])

    def take_first(self) -> Document:
        self.size -= len(self.texts[0])
        return dict(json.loads(self.texts.popleft()))

    def __str__(self) -> str:
        return f"[{','.join(self.texts)}]"


class Trail:
    def __init__(self, saved: Document | None = None) -> None:
        state = saved or {"writes": [], "notes": [], "watched": {}}
        self.seq: int = state["writes"][-1]["seq"] if state["writes"] else 0
        # Calls as the reader takes them, by the server's keys.
        self.watched: dict[str, Document] = state["watched"]
        # The latest write after which an answer was not noted, or is no longer.
        self._unnoted: int = state.get("unnoted", 0)
        self._writes = Texts(state["writes"])
        self._notes = Texts(state["notes"])
        self._noted: Document = {key: answer for note in state["notes"] for key, answer in note["answers"].items()}

    def as_json(self) -> bytes:
        return f"{{{self._fields()}}}".encode()

    def save(self, beside: dict[str, str]) -> bytes:
        """`beside` has more members, as JSON. An earlier release passes over them, as it would not over a new part."""
        if not self.seq and not self.watched and not beside:
            return b""
        more = "".join(f',"{name}":{text}' for name, text in beside.items())
        return f'{{{self._fields()},"watched":{_text(self.watched)}{more}}}'.encode()

    def record(self, changes: list[Change], user_agent: str, read: Callable[[Document], Document]) -> None:
        """Takes the changes of one request. They happened at once, so they share a note."""
        writes = [self._add_write(change, caller_of(user_agent)) for change in changes]
        done = [write for write in writes if "refused" not in write]
        if done and (answers := self._new_answers(done[-1]["service"], read)):
            self._add_note({"seq": done[-1]["seq"], "write": done[-1], "answers": answers})

    def _fields(self) -> str:
        unnoted = f',"unnoted":{self._unnoted}' if self._unnoted else ""
        return f'"writes":{self._writes},"notes":{self._notes}{unnoted}'

    def _add_write(self, change: Change, caller: str) -> Document:
        self.seq += 1
        write: Document = {
            "seq": self.seq,
            "time": time.time_ns() // 1_000_000,
            "caller": caller,
            "service": change.service,
            "call": change.call,
            "object": {name: value[:MAX_TEXT_LENGTH] for name, value in change.object.items()},
        }
        if change.region:
            write["region"] = change.region[:MAX_TEXT_LENGTH]
        if change.made:
            write["made"] = [name[:MAX_TEXT_LENGTH] for name in change.made[:MAX_MADE]]
        if change.existed is not None:
            write["existed"] = change.existed
        if change.options:
            write["options"] = change.options[:MAX_MADE]
        if change.refused:
            write["refused"] = change.refused[:MAX_TEXT_LENGTH]
        self._writes.add(write)
        while len(self._writes.texts) > MAX_WRITES or self._writes.size > MAX_WRITES_BYTES:
            self._writes.take_first()
        return write

    def _new_answers(self, service: str, read: Callable[[Document], Document]) -> Document:
        answers = {}
        for key, call in self.watched.items():
            if service_of(call) == service:
                answer = read(call)
                is_new = "invalid" not in answer and answer != self._noted.get(key)
                if is_new and len(_text(answer)) <= MAX_ANSWER_BYTES:
                    answers[key] = answer
                elif is_new:
                    self._unnoted = self.seq
        return answers

    def _add_note(self, note: Document) -> None:
        self._noted |= note["answers"]
        self._notes.add(note)
        while self._notes.size > MAX_NOTES_BYTES:
            oldest = self._notes.take_first()
            self._unnoted = max(self._unnoted, oldest["seq"])
            answers = oldest["answers"]
            if self._notes.texts:
                following = self._notes.take_first()
                self._notes.put_first(following | {"answers": answers | following["answers"]})
            elif answers:
                # The latest answers alone are too many.
                largest = max(answers, key=lambda key: len(_text(answers[key])))
                del answers[largest], self._noted[largest]
                self._notes.put_first(oldest)


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
