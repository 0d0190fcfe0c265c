"""An AWS error, written in the protocol of the call that it answers."""

import json
from io import BytesIO

from ..aws.refusals import error_reply
from ..gateway.messages import Reply
from . import models
from .calls import Call
from .catalog import SERVICES

# SDKs retry a 500 for minutes, and this never.
FAILED = 501


class Refusal(BaseException):
    """Raise it anywhere in a call. It is no Exception, since MiniStack turns those into errors of its own."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(code, message, status)
        self.code, self.message, self.status = code, message, status


def reply_to(call: Call, refusal: Refusal) -> Reply:
    model = models.model(call.service) if call.service in SERVICES else None
    reply = error_reply(call.protocol, model, refusal.status, refusal.code, refusal.message)
    if call.request.method == "HEAD":
        # It has no body in which the list of calls could find them.
        text = json.dumps(refusal.message)[1:-1].replace('\\"', '"')
        reply.headers += [("x-amz-error-code", refusal.code), ("x-amz-error-message", text)]
        reply.body = BytesIO()
    return reply
