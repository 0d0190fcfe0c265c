"""What the gateway and an emulator say to each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from tempfile import SpooledTemporaryFile
from typing import IO, Any

Headers = list[tuple[str, str]]
Document = dict[str, Any]


def service_of(call: Document) -> str:
    """A reader's call names the CLI's command, which is not always the service."""
    command = str(call.get("service"))
    return {"s3api": "s3", "az": "azure"}.get(command, command)


def new_body() -> IO[bytes]:
    """Large ones go to /tmp, whose size bounds them all together."""
    return SpooledTemporaryFile(max_size=2**20)


@dataclass
class Part:
    """A call by its name, with the objects that it is about."""

    call: str
    # The names of its objects, and other ways to write them.
    shown: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)


@dataclass
class Asked:
    """What a request is, as only its emulator can tell."""

    service: str
    call: str
    is_read: bool
    # As in a Part.
    shown: list[str] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    # Values that it carries, and that must not be shown.
    secrets: list[str] = field(default_factory=list)
    # What else it amounts to, such as a DeleteObject for each key of a DeleteObjects.
    parts: list[Part] = field(default_factory=list)


@dataclass
class Fault:
    # "throttled", "denied" or an error's code.
    error: str
    message: str | None
    status: int | None
    # The call that met it: the request's own, or that of one of its parts.
    call: str


@dataclass
class Request:
    method: str
    target: str
    headers: Headers
    body: IO[bytes]
    # The platform's own work, which no policy refuses. The gateway sets it.
    privileged: bool = False
    # The emulator calls it before it acts, and answers with the fault if there is one. An own call has none.
    screen: Callable[[Asked], Fault | None] | None = None

    def header(self, name: str) -> str:
        return next((value for key, value in self.headers if key.lower() == name), "")


@dataclass
class Change:
    """A write to one object, whether it was done or refused."""

    service: str
    call: str
    object: dict[str, str]
    region: str | None = None
    made: list[str] = field(default_factory=list)
    refused: str | None = None
    existed: bool | None = None
    options: list[str] = field(default_factory=list)


@dataclass
class Reply:
    status: int
    headers: Headers
    body: IO[bytes]
    changes: list[Change] = field(default_factory=list)
    # The code and message of a refusal that the status does not show.
    error: tuple[str, str] | None = None
