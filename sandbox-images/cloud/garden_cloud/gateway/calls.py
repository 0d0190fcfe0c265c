"""What the learner asked of the cloud, reads included, for the workbench. apps/core/workbench/calls.ts has its shape.

It is kept apart from the writes that the rules judge, so nothing here can push one of those out.
"""

import json
import re
import time
from urllib.parse import unquote_plus

from .errors import error_in
from .messages import Asked, Document, Reply, Request
from .trail import Texts, caller_of

# For each of reads, writes and refusals, so that a flood of one leaves the others.
MAX_CALLS = 1000
MAX_BYTES = 250_000
MAX_NAMES = 10
MAX_NAME_LENGTH = 300
MAX_MESSAGE_LENGTH = 1000
# A shorter value would be found in any message.
MIN_SECRET_LENGTH = 4
HIDDEN = "***"

_SIGNED_FOR = re.compile(r"Credential=[^/\s]*/\d{8}/[\w-]+/([\w-]+)/aws4_request")


class Calls:
    def __init__(self, saved: Document | None = None) -> None:
        calls: list[Document] = (saved or {}).get("calls", [])
        self._seq: int = max((call["seq"] for call in calls), default=0)
        # The time of the latest that was dropped.
        self._dropped: int = (saved or {}).get("dropped", 0)
        self._kinds = {
            kind: Texts([call for call in calls if _kind_of(call) == kind]) for kind in ("read", "write", "refusal")
        }

    def __bool__(self) -> bool:
        return self._seq > 0

    def as_json(self) -> str:
        texts = ",".join(text for kind in self._kinds.values() for text in kind.texts)
        return f'{{"calls":[{texts}],"dropped":{self._dropped}}}'

    def record(self, request: Request, asked: Asked | None, reply: Reply) -> bool:
        """Whether it was a call at all."""
        asked = asked or (_unparsed(request) if reply.status >= 400 else None)
        if not asked:
            return False
        self._seq += 1
        names = dict.fromkeys([*asked.shown, *(name for change in reply.changes for name in change.made[:1])])
        call: Document = {
            "seq": self._seq,
            "time": time.time_ns() // 1_000_000,
            "caller": caller_of(request.header("user-agent")),
            "service": asked.service[:MAX_NAME_LENGTH],
            "call": asked.call[:MAX_NAME_LENGTH],
            "names": [name[:MAX_NAME_LENGTH] for name in list(names)[:MAX_NAMES]],
            "read": asked.is_read,
        }
        if error := _error_of(reply):
            message = _without(asked.secrets, error[1])
            call["error"] = {"code": error[0][:MAX_NAME_LENGTH], "message": message[:MAX_MESSAGE_LENGTH]}
        kind = self._kinds[_kind_of(call)]
        kind.add(call)
        while len(kind.texts) > MAX_CALLS or kind.size > MAX_BYTES:
            self._dropped = max(self._dropped, kind.take_first()["time"])
        return True


def _kind_of(call: Document) -> str:
    return "refusal" if "error" in call else "read" if call["read"] else "write"


def _error_of(reply: Reply) -> tuple[str, str] | None:
    if reply.status >= 400:
        return error_in(reply)
    # A batch succeeds though some of its items are refused.
    return reply.error or next(((change.refused, "") for change in reply.changes if change.refused), None)


def _without(secrets: list[str], message: str) -> str:
    """An error may quote the value that it refuses."""
    for secret in sorted(secrets, key=len, reverse=True):
        for form in (secret, json.dumps(secret)[1:-1], repr(secret)[1:-1]):
            if len(form) >= MIN_SECRET_LENGTH:
                message = message.replace(form, HIDDEN)
    return message


def _unparsed(request: Request) -> Asked | None:
    """One that the emulator turned away unread, such as a call to a service that it lacks."""
    scope = _SIGNED_FOR.search(request.header("authorization"))
    if not scope:
        return None
    body = ""
    if not request.body.closed:
        request.body.seek(0)
        body = unquote_plus(request.body.read(2**16).decode(errors="replace"))
    action = re.search(r"(?:^|&)Action=(\w+)", body)
    call = request.header("x-amz-target").rpartition(".")[2] or (action[1] if action else request.method)
    # Nothing says which of its values are secret.
    values = [value for value in re.findall(r'[^\s"&=]{6,}', body) if value != call]
    return Asked(scope[1], call, is_read=False, secrets=values)
