"""An AWS error, written in the protocol of the call that it answers."""

import json
import uuid
from io import BytesIO
from xml.sax.saxutils import escape

import cbor2

from ..gateway.messages import Reply
from .calls import CBOR, Call

# SDKs retry a 500 for minutes, and this never.
FAILED = 501


class Refusal(BaseException):
    """Raise it anywhere in a call. It is no Exception, since MiniStack turns those into errors of its own."""

    def __init__(self, code: str, message: str, status: int = 400) -> None:
        super().__init__(code, message, status)
        self.code, self.message, self.status = code, message, status


def reply_to(call: Call, refusal: Refusal) -> Reply:
    request_id = str(uuid.uuid4())
    headers = [("x-amzn-RequestId", request_id), ("x-amz-request-id", request_id)]
    document = {"__type": refusal.code, "message": refusal.message}
    if call.protocol == CBOR:
        headers += [("Content-Type", "application/cbor"), ("smithy-protocol", "rpc-v2-cbor")]
        body = cbor2.dumps(document)
    elif call.protocol in ("json", "rest-json"):
        kind = "application/x-amz-json-1.1" if call.protocol == "json" else "application/json"
        headers += [("Content-Type", kind), ("x-amzn-ErrorType", refusal.code)]
        body = json.dumps(document).encode()
    else:
        headers.append(("Content-Type", "text/xml"))
        body = _as_xml(call, refusal, f"<RequestId>{request_id}</RequestId>").encode(errors="replace")
    if call.request.method == "HEAD":
        # It has no body in which the trail could find them.
        text = json.dumps(refusal.message)[1:-1].replace('\\"', '"')
        headers += [("x-amz-error-code", refusal.code), ("x-amz-error-message", text)]
    return Reply(refusal.status, headers, BytesIO(b"" if call.request.method == "HEAD" else body))


def _as_xml(call: Call, refusal: Refusal, request_id: str) -> str:
    error = f"<Code>{escape(refusal.code)}</Code><Message>{escape(refusal.message)}</Message>"
    if call.protocol == "ec2":
        return f"<Response><Errors><Error>{error}</Error></Errors>{request_id.replace('Id>', 'ID>')}</Response>"
    if call.service == "s3":
        return f"<Error>{error}{request_id}</Error>"
    fault = "Sender" if refusal.status < 500 else "Receiver"
    return f"<ErrorResponse><Error><Type>{fault}</Type>{error}</Error>{request_id}</ErrorResponse>"
