"""The refusal that a policy or a bad key gives."""

from typing import Any

from ministack.core import iam_actions

from ...aws.denials import denial_of
from ..refusals import Refusal
from .asking import Asking
from .decision import TRUSTED_ACTIONS, Denial
from .needs import Need


def denied(call: Asking, caller: str, need: Need, denial: Denial) -> Refusal:
    if call.service == "secretsmanager" and need.action.startswith("kms:"):
        return Refusal("AccessDeniedException", "Access to KMS is not allowed")
    reason = _reason(need, denial)
    return Refusal(*denial_of(call.sent.service, call.sent.protocol, caller, need.action, need.resource, reason))


def unauthenticated(call: Asking, failure: Any) -> Refusal:
    code, status, message = iam_actions._auth_failure(call.service, failure.code, failure.message, call.sent.headers)
    return Refusal(code, message, status)


def _reason(need: Need, denial: Denial) -> str:
    if denial.explicit:
        return f"with an explicit deny in {'an' if denial.policy[0] == 'i' else 'a'} {denial.policy}"
    return "" if need.action in TRUSTED_ACTIONS else f"because no {denial.policy} allows the {{action}} action"
