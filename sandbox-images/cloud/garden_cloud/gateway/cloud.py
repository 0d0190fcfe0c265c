"""The emulators and their trail, as one thing that answers, saves and loads. A fork has its own copy."""

import json
import logging
import uuid
from typing import Any, Protocol

from .. import snapshot
from ..azure import server as azure_server
from ..azure.stand_in import AzureStandIn
from . import ports, privilege, turn
from .calls import Calls
from .faults import Ask, Faults
from .messages import Asked, Document, Fault, Reply, Request
from .questions import Questions
from .trail import Trail

# The request that has the turn might be waiting for the very thread that asks for it.
OWN_CALL_PATIENCE_SECONDS = 5


class Emulator(Protocol):
    # Names the layout of saved state. A snapshot loads only where it is the same.
    snapshot_format: str

    def answer(self, request: Request) -> Reply: ...
    def read(self, call: Any) -> Document: ...
    def warm(self) -> None: ...
    def prepare(self, service: str, region: str) -> bool: ...
    def save(self) -> bytes: ...
    def load(self, state: bytes) -> None: ...
    def empty(self) -> None: ...
    def declare(self, identities: Document) -> None: ...


class Cloud:
    def __init__(self, aws: Emulator, azure: AzureStandIn) -> None:
        self._aws = aws
        self._azure = azure
        self._trail = Trail()
        self._calls = Calls()
        self._has_unsaved_calls = False
        self._faults = Faults()
        self.questions = Questions()
        # In a fork, while a trial's script runs.
        self.is_in_trial = False
        self._instance = uuid.uuid4().hex
        # Rises before a turn that may have changed something ends, so an equal count means an unchanged cloud.
        self.writes = 0

    def answer(self, port: int, request: Request) -> Reply:
        """For the workspace."""
        if privilege.may_be_setup(port, request):
            return self._answer(port, request)
        asked: Asked | None = None

        def screen(call: Asked) -> Fault | None:
            nonlocal asked
            asked = call
            faults, revision = self._faults, self._faults.revision
            fault = faults.meet(call, self._read_watched, self.questions.ask, in_trial=False)
            # So that a save is not taken from before it.
            self.writes += faults.revision != revision
            return fault

        request.screen = screen
        with turn.take():
            reply = self._answer(port, request)
            self._has_unsaved_calls |= self._calls.record(request, asked, reply)
            return reply

    def answer_in_fork(self, port: int, request: Request, ask: Ask) -> Reply:
        """For the checker, of whose work only a trial's script meets faults."""
        if self.is_in_trial:
            request.screen = lambda call: self._faults.meet(call, self._read_watched, ask, in_trial=True)
        return self._answer(port, request)

    def _answer(self, port: int, request: Request) -> Reply:
        request.privileged = privilege.is_shown_by(request)
        with turn.take():
            reply = azure_server.answer(self._azure, request) if port == ports.AZURE else self._aws.answer(request)
            if reply.changes:
                self.writes += 1
                self._trail.record(reply.changes, request.header("user-agent"), self._read_watched)
            return reply

    def answer_own_call(self, request: Request) -> Reply:
        """For the reader, and for one service that calls another. Neither belongs in the trail."""
        request.privileged = True
        in_background = not turn.is_mine()
        with turn.take(OWN_CALL_PATIENCE_SECONDS):
            reply = self._aws.answer(request)
            if reply.changes and in_background:
                self.writes += 1
            return reply

    def status(self) -> Document:
        counts = {"writes": self.writes, "seq": self._trail.seq}
        return {"instance": self._instance, "unsavedCalls": self._has_unsaved_calls, **counts}

    def read(self, calls: list[Any]) -> list[Document]:
        with turn.take():
            return [self._read_one(call) for call in calls]

    def watch(self, calls: dict[str, Document]) -> None:
        if calls != self._trail.watched:
            with turn.take():
                self._trail.watched = calls

    def trail(self) -> bytes:
        with turn.take():
            return self._trail.as_json()

    def calls(self) -> bytes:
        with turn.take():
            return self._calls.as_json().encode()

    def declare_faults(self, faults: list[Document]) -> None:
        self._faults.declared = faults

    def warm(self) -> None:
        with turn.take():
            self._aws.warm()

    def prepare(self, service: str, region: str) -> bool:
        """Does the slow part of a service's first request, and says whether there was any."""
        with turn.take():
            return self._aws.prepare(service, region)

    def save(self) -> bytes:
        with turn.take():
            beside = {"asked": self._calls.as_json()} if self._calls else {}
            if progress := self._faults.progress():
                beside["faults"] = json.dumps(progress)
            trail = self._trail.save(beside)
            saved = snapshot.pack(self._aws.snapshot_format, self._aws.save(), self._azure.save(), trail)
            self._has_unsaved_calls = False
            return saved

    def load(self, saved: bytes) -> None:
        aws, azure, trail = snapshot.unpack(self._aws.snapshot_format, saved)
        with turn.take():
            self._aws.load(aws)
            self._azure.load(azure)
            self._begin_from(json.loads(trail or "{}"))

    def declare(self, identities: Document) -> None:
        """They outlast `remove_objects`, since a trial on an empty cloud still acts as the learner."""
        with turn.take():
            self.writes += 1
            self._aws.declare(identities)

    def reset(self) -> None:
        with turn.take():
            self._aws.declare({})
            self.remove_objects()
            self._begin_from({})

    def _begin_from(self, saved: Document) -> None:
        self._trail = Trail(saved)
        self._calls = Calls(saved.get("asked"))
        self._faults = Faults(saved.get("faults"))
        self._has_unsaved_calls = False
        self.writes += 1

    def remove_objects(self) -> None:
        with turn.take():
            self._aws.empty()
            self._azure.load([])
            self._faults.start_again()

    def _read_watched(self, call: Document) -> Document:
        """The write is done by now, and must get its reply whatever is wrong with the call."""
        try:
            return self._read_one(call)
        except Exception as error:
            logging.exception("A watched call failed")
            return {"invalid": repr(error)}

    def _read_one(self, call: Any) -> Document:
        if isinstance(call, dict) and call.get("service") == "az":
            return self._azure.read(call)
        return self._aws.read(call)
