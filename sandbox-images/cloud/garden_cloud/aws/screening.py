"""Tells the gateway what a request is, and words the declared fault that it meets as AWS would."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from ..gateway.messages import Asked, Document, Fault, Reply, Request
from . import naming
from .catalog import is_read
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
_DENIED = {
    "ec2": (403, "UnauthorizedOperation"),
    "s3": (403, "AccessDenied"),
    "sns": (403, "AuthorizationError"),
    "sqs": (403, "AccessDenied"),
    "cloudwatch": (403, "AccessDenied"),
    "query": (403, "AccessDenied"),
    "rest-xml": (403, "AccessDenied"),
    "rest-json": (403, "AccessDeniedException"),
}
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
    request: Request, service: str, operation: Any, given: Document, caller: Callable[[], str | None] = lambda: None
) -> Reply | None:
    """For every parsed request, before anything acts on it.

    `operation` is botocore's OperationModel, and `caller` gives an ARN if the emulator knows whose keys these are.
    """
    if not request.screen:
        return None
    shown = _names(operation, given)
    # An S3 object also goes by its bucket and its key together.
    paths = [f"{given['Bucket']}/{given['Key']}"] if given.get("Bucket") and given.get("Key") else []
    secrets = list(_secrets(operation.input_shape, given))
    fault = request.screen(Asked(service, operation.name, is_read(operation.name), shown, paths, secrets))
    if not fault:
        return None
    protocol = protocol_of(request, operation.service_model)
    status, code, message = _error_for(fault, operation, protocol, caller() or ROOT)
    return error_reply(protocol, operation.service_model, fault.status or status, code, fault.message or message)


def _error_for(fault: Fault, operation: Any, protocol: str, caller: str) -> tuple[int, str, str]:
    model = operation.service_model
    service = model.service_name
    if fault.error == "throttled":
        error = _THROTTLED.get(service) or _THROTTLED.get(protocol, (400, "ThrottlingException"))
        return *error, _THROTTLED_MESSAGES.get(service, "Rate exceeded")
    if fault.error == "denied":
        action = f"{'cloudwatch' if service == 'cloudwatch' else model.signing_name}:{operation.name}"
        message = f"User: {caller} is not authorized to perform: {action}"
        message += " with an explicit deny in a service control policy"
        messages = {"s3": "Access Denied", "ec2": f"You are not authorized to perform this operation. {message}"}
        error = _DENIED.get(service) or _DENIED.get(protocol, (400, "AccessDeniedException"))
        return *error, messages.get(service, message)
    return _status_of(model, fault.error), fault.error, "The request could not be completed."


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
