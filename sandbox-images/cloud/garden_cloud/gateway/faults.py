"""The faults that a lesson declares, and how far each has got. apps/core/lesson/faults.ts has their shape."""

import json
import re
from collections.abc import Callable
from fnmatch import fnmatchcase

from .messages import Asked, Document, Fault, Part, service_of

# Takes a question as JSON, and says whether its condition holds.
Ask = Callable[[bytes], bool | None]

_SECRET_SUFFIX = re.compile(r"(:secret:.+)-\w{6}$")


class Faults:
    def __init__(self, progress: Document | None = None) -> None:
        # The server declares them again after each load, so only their progress is saved.
        self.declared: list[Document] = []
        self._met: dict[str, int] = dict((progress or {}).get("met", {}))
        self._ended: set[str] = set((progress or {}).get("ended", []))
        # For each fault, the last question to which the answer was no.
        self._unmet: dict[str, bytes] = {}
        # Rises whenever the progress changes.
        self.revision = 0

    def progress(self) -> Document:
        return {"met": self._met, "ended": sorted(self._ended)} if self._met or self._ended else {}

    def start_again(self) -> None:
        self._met.clear()
        self._ended.clear()

    def meet(self, asked: Asked, read: Callable[[Document], Document], ask: Ask, in_trial: bool) -> Fault | None:
        """The first that applies. One with a count is bad luck and not the code's doing, so no trial meets it."""
        for fault in self.declared:
            call = _call_that_meets(fault, asked)
            if not call or (in_trial and "times" in fault):
                continue
            if "until" in fault and self._is_live(fault):
                self._judge(fault, read, ask)
            # Other requests may have had turns meanwhile.
            if self._is_live(fault):
                if "times" in fault:
                    self._met[fault["key"]] = self._met.get(fault["key"], 0) + 1
                    self.revision += 1
                return Fault(fault["error"], fault.get("message"), fault.get("status"), call)
        return None

    def _is_live(self, fault: Document) -> bool:
        return fault["key"] not in self._ended and self._met.get(fault["key"], 0) < fault.get("times", 1)

    def _judge(self, fault: Document, read: Callable[[Document], Document], ask: Ask) -> None:
        key = fault["key"]
        answers = {name: read(call) for name, call in fault["until"].items()}
        question = json.dumps({"key": key, "answers": answers}).encode()
        if question == self._unmet.get(key):
            return
        holds = ask(question)
        if holds:
            self._ended.add(key)
            self.revision += 1
        elif holds is not None:
            self._unmet[key] = question


def _call_that_meets(fault: Document, asked: Asked) -> str | None:
    if service_of(fault) != asked.service:
        return None
    whole = Part(asked.call, asked.shown, asked.aliases)
    return next((part.call for part in [whole, *asked.parts] if _applies(fault, part)), None)


def _applies(fault: Document, part: Part) -> bool:
    if not _fits(part.call.lower(), fault["operation"].replace("-", "")):
        return False
    return "object" not in fault or any(_is_called(name, fault["object"]) for name in part.shown + part.aliases)


def _is_called(name: str, pattern: str) -> bool:
    """An ARN, a URL or an Azure id also goes by the name that ends it."""
    if name.startswith(("arn:", "http://", "https://", "/subscriptions/")):
        plain = _SECRET_SUFFIX.sub(r"\1", name)
        return _fits(name, pattern) or _fits(plain, f"*:{pattern}") or _fits(plain, f"*/{pattern}")
    return _fits(name, pattern)


def _fits(text: str, pattern: str) -> bool:
    """Only `*` is special."""
    return fnmatchcase(text, re.sub(r"[\[?]", r"[\g<0>]", pattern))
