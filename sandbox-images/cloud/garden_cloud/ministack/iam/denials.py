"""A refusal in each service's own words."""

from typing import Any

from ministack.core import iam_actions

from ..refusals import Refusal
from .asking import Asking
from .decision import TRUSTED_ACTIONS, Denial
from .needs import Need


def denied(call: Asking, caller: str, need: Need, denial: Denial) -> Refusal:
    message = _message(caller, need, denial)
    if call.service == "ec2":
        return Refusal("UnauthorizedOperation", f"You are not authorized to perform this operation. {message}.", 403)
    if call.service == "sns":
        return Refusal("AuthorizationError", message, 403)
    if call.sent.protocol.endswith("json") and call.service not in ("sqs", "monitoring"):
        return Refusal("AccessDeniedException", message, 400 if call.sent.protocol == "json" else 403)
    return Refusal("AccessDenied", message, 403)


def unauthenticated(call: Asking, failure: Any) -> Refusal:
    code, status, message = iam_actions._auth_failure(call.service, failure.code, failure.message, call.sent.headers)
    return Refusal(code, message, status)


def _message(caller: str, need: Need, denial: Denial) -> str:
    namespace, _, operation = need.action.partition(":")
    action = {"sqs": need.action.lower(), "sns": f"SNS:{operation}"}.get(namespace, need.action)
    resource = f'"{need.resource}"' if namespace == "s3" else need.resource
    message = f"User: {caller} is not authorized to perform: {action}"
    if need.resource != "*":
        message += f" on resource: {resource}"
    if denial.explicit:
        message += f" with an explicit deny in {'an' if denial.policy[0] == 'i' else 'a'} {denial.policy}"
    elif need.action not in TRUSTED_ACTIONS:
        message += f" because no {denial.policy} allows the {action} action"
    return message
