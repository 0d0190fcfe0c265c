"""Tells the gateway what a request is, and words the declared fault that it meets as AWS would."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ..gateway.messages import Asked, Document, Reply, Request
from . import naming
from .catalog import is_read
from .denials import denial_of
from .parts import parts_of, paths_in
from .refusals import error_reply, protocol_of

ROOT = "arn:aws:iam::000000000000:root"

# A status and a code, by service or else by protocol.
_THROTTLED = {
    "ec2": (503, "RequestLimitExceeded"),
    "s3": (503, "SlowDown"),
    "sqs": (403, "RequestThrottled"),
    "cloudwatch": (400, "Throttling"),
    "query": (400, "Throttling"),
    "rest-xml": (400, "Throttling"),
    "rest-json": (429, "TooManyRequestsException"),
}
_THROTTLED_MESSAGES = {
    "ec2": "Request limit exceeded.",
    "s3": "Please reduce your request rate.",
    "sqs": "Request is throttled.",
}
# For an emulator that does not know IAM's names.
_S3_ACTIONS = {"ListBuckets": "ListAllMyBuckets", "HeadObject": "GetObject", "DeleteObjects": "DeleteObject"}
_S3_ACTIONS |= dict.fromkeys(("HeadBucket", "ListObjects", "ListObjectsV2"), "ListBucket")
# For codes that a service's model does not list, or lists with no status.
_STATUSES = {
    r"Internal.*|Insufficient\w*Capacity": 500,
    r"(Service)?Unavailable(Exception)?|SlowDown|RequestLimitExceeded": 503,
    r"AccessDenied|UnauthorizedOperation|InvalidClientTokenId|SignatureDoesNotMatch": 403,
}
_S3_STATUSES = {r"NoSuch.*": 404, r"BucketAlready.*|BucketNotEmpty|OperationAborted": 409}

# For a call that has no name of the usual spellings.
_OTHER_NAME = re.compile(r"name|cluster|service|id|.*NamePrefix")
_LIST_OF_NAMES = re.compile(r".*(Name|Id|Arn|Identifier)s|Resources|SecretIdList")
# The models mark most secrets, but not all.
_SECRET = re.compile(r"Password|Passphrase|Secret(?!Id|Arn|ARN)|Token|PrivateKey|Plaintext|UserData", re.IGNORECASE)


def screen(
    request: Request,
    service: str,
    operation: Any,
    given: Document,
    in_iam: Callable[[], tuple[str | None, str | None]] = lambda: (None, None),
) -> Reply | None:
    """For every parsed request, before anything acts on it.

    `operation` is botocore's OperationModel. `in_iam` gives the caller's ARN and the action, if the emulator knows.
    """
    if not request.screen:
        return None
    names = _names(operation, given)
    parts = parts_of(operation, given, names)
    # Not a copy's source, or a fault on writing an object would keep it from being copied elsewhere.
    own = [part for part in parts if is_read(part.call) == is_read(operation.name)]
    shown = list(dict.fromkeys(names + [name for part in own for name in part.shown]))
    paths = paths_in(given) + [path for part in own for path in part.aliases]
    secrets = list(_secrets(operation.input_shape, given))
    fault = request.screen(Asked(service, operation.name, is_read(operation.name), shown, paths, secrets, parts))
    if not fault:
        return None
    model = operation.service_model
    protocol = protocol_of(request, model)
    if fault.error == "denied":
        caller, action = in_iam()
        action = action if action and fault.call == operation.name else _action_of(model, fault.call)
        reason = "with an explicit deny in a service control policy"
        code, message, status = denial_of(service, protocol, caller or ROOT, action, "*", reason)
    elif fault.error == "throttled":
        status, code = _THROTTLED.get(service) or _THROTTLED.get(protocol, (400, "ThrottlingException"))
        message = _THROTTLED_MESSAGES.get(service, "Rate exceeded")
    else:
        status, code, message = _status_of(model, fault.error), fault.error, "The request could not be completed."
    return error_reply(protocol, model, fault.status or status, code, fault.message or message)


def _action_of(model: Any, call: str) -> str:
    if model.service_name == "s3":
        return f"s3:{_S3_ACTIONS.get(call, call)}"
    return f"{'cloudwatch' if model.service_name == 'cloudwatch' else model.signing_name}:{call}"


def _status_of(model: Any, code: str) -> int:
    shape = model.shape_for_error_code(code)
    if shape and (status := shape.metadata.get("error", {}).get("httpStatusCode")):
        return int(status)
    statuses = _STATUSES | (_S3_STATUSES if model.service_name == "s3" else {})
    return next((status for pattern, status in statuses.items() if re.fullmatch(pattern, code)), 400)


def _names(operation: Any, given: Document) -> list[str]:
    names = list(naming.names_in(operation, given).values())
    for parameter, member in (operation.input_shape.members if operation.input_shape else {}).items():
        value = given.get(parameter)
        if isinstance(value, str) and not names and _OTHER_NAME.fullmatch(parameter):
            names.append(value)
        is_listed = isinstance(value, list) and _LIST_OF_NAMES.fullmatch(parameter[0].upper() + parameter[1:])
        # A batch of DynamoDB's is keyed by table.
        if value and (is_listed or (isinstance(value, dict) and parameter == "RequestItems")):
            is_secret = getattr(member, "member", member).metadata.get("sensitive")
            names += [name for name in value if isinstance(name, str) and not is_secret]
    return names


def _secrets(shape: Any, given: Any, is_secret: bool = False) -> Iterator[str]:
    if not shape:
        return
    is_secret = is_secret or bool(shape.metadata.get("sensitive"))
    if isinstance(given, str) and is_secret:
        yield given
    elif isinstance(given, list) and shape.type_name == "list":
        for item in given:
            yield from _secrets(shape.member, item, is_secret)
    elif isinstance(given, dict) and shape.type_name == "map":
        for item in given.values():
            yield from _secrets(shape.value, item, is_secret)
    elif isinstance(given, dict) and shape.type_name == "structure":
        for name, item in given.items():
            yield from _secrets(shape.members.get(name), item, is_secret or bool(_SECRET.search(name)))
