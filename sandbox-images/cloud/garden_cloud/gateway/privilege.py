"""Tells the platform's own work from the learner's, whatever keys or roles a project makes it use.

A setup has the learner's user and container, so it shows a pass in its User-Agent, which every AWS client
extends from the environment. The server draws one for each setup, and withdraws it when the setup ends.
A fork takes the cloud's instance id as its pass. Only the checker reaches a fork.
"""

from .messages import Request

# As in apps/lab/checks/environment.ts.
_MARK = "tfgarden-pass-"

_pass = ""


def admit(new_pass: str) -> None:
    """In place of any other. An empty one admits nobody."""
    global _pass
    _pass = new_pass


def is_on_offer() -> bool:
    return bool(_pass)


def is_shown_by(request: Request) -> bool:
    return bool(_pass) and _MARK + _pass in request.header("user-agent")
