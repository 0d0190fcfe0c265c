"""Tells the platform's own work from the learner's, whatever keys or roles a project makes it use.

A setup has the learner's user and container, so it shows a pass in its User-Agent, which every AWS client
extends from the environment. The server draws one for each setup, and withdraws it when the setup ends.
A fork takes the cloud's instance id as its pass. Only the checker reaches a fork.
"""

import re

from . import ports
from .messages import Request

# As in apps/lab/checks/environment.ts.
_MARK = "tfgarden-pass-"
# The User-Agents that would have it.
_AWS_CLIENT = re.compile(r"terraform|opentofu|aws-cli/|aws-sdk|botocore", re.IGNORECASE)

_pass = ""


def admit(new_pass: str) -> None:
    """In place of any other. An empty one admits nobody."""
    global _pass
    _pass = new_pass


def may_be_setup(port: int, request: Request) -> bool:
    """Azure's clients and plain programs, such as curl, show no pass, so during a setup they are taken for it."""
    can_show = port != ports.AZURE and _AWS_CLIENT.search(request.header("user-agent"))
    return is_shown_by(request) if can_show else bool(_pass)


def is_shown_by(request: Request) -> bool:
    return bool(_pass) and _MARK + _pass in request.header("user-agent")
