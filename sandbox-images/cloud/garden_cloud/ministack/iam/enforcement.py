"""Checks a call's keys, and then all that it needs against the policies."""

from typing import Any

from ministack.core import iam_evaluator
from ministack.core.responses import get_account_id

from . import credentials, denials
from .asking import Asking
from .decision import IDENTITY, SESSION, Principal, decide, flat, layers_of
from .encryption import asked_to_read_secret
from .needs import Need, needs_of
from .records import role_arn

ABOUT_SELF = ("GetUser", "CreateAccessKey", "ListAccessKeys", "UpdateAccessKey", "DeleteAccessKey")

_ALWAYS_ALLOWED = ("sts:GetCallerIdentity", "sts:GetSessionToken")
_NEVER_ANONYMOUS = ("s3:CreateBucket", "s3:ListAllMyBuckets")


def enforce(call: Asking) -> None:
    """Raises a Refusal."""
    if failure := iam_evaluator._s3_scope_failure(call.sent.service):
        raise denials.unauthenticated(call, failure)
    if iam_evaluator._anonymous.get():
        return _admit_anonymous(call)
    key = call.sent.access_key
    credential = iam_evaluator.authenticate(key, get_account_id()) or credentials.resolve(key)
    if not isinstance(credential, iam_evaluator.ResolvedCredential):
        raise denials.unauthenticated(call, credential)
    if call.action in _ALWAYS_ALLOWED:
        return None
    principal = _principal_of(credential)
    # No resource of EC2's has a policy that could refuse the root user.
    if principal.kind == "Root" and call.service == "ec2":
        return None
    is_about_self = call.service == "iam" and call.operation in ABOUT_SELF and not call.value("UserName")
    for need in [Need(call.action, principal.entity)] if is_about_self else needs_of(call):
        if denial := decide(principal, need):
            raise denials.denied(call, principal.arn, need, denial)
    return None


def refuses(key: str, action: str, *_: str, resource_arn: str = "*", service_context: Any = None) -> Any:
    """For what only a service can tell, such as the keys in a form that is posted to S3."""
    credential = credentials.resolve(key)
    if not isinstance(credential, iam_evaluator.ResolvedCredential):
        return iam_evaluator.AuthError(credential.code, credential.message)
    needs = [Need(action, resource_arn, service_context or {})]
    if action == "secretsmanager:GetSecretValue":
        needs += [Need(*asked) for asked in asked_to_read_secret(resource_arn)]
    denial = next(filter(None, (decide(_principal_of(credential), need) for need in needs)), None)
    return denial and iam_evaluator.EvalResult("Deny" if denial.explicit else "ImplicitDeny", credential.principal_arn)


def _admit_anonymous(call: Asking) -> None:
    """S3 itself holds a request for a bucket to what that bucket grants the public."""
    is_for_bucket = call.sent.service == "s3" and call.action not in _NEVER_ANONYMOUS
    if not is_for_bucket and call.sent.operation.auth_type != "none":
        failure = iam_evaluator.AuthError("MissingAuthenticationToken", "Request is missing Authentication Token")
        raise denials.unauthenticated(call, failure)


def _principal_of(credential: Any) -> Principal:
    arn, account, kind = credential.principal_arn, credential.account_id, credential.principal_type
    if kind == "Root":
        return Principal(arn, arn, account, kind)
    session = credentials.session_of(credential.access_key_id)
    if kind == "AssumedRole":
        entity = role_arn(arn.split("/")[1], account)
    else:
        entity = session["SourcePrincipalArn"] if kind == "FederatedUser" else arn
    layers = layers_of(entity)
    if entity.endswith(":root"):
        del layers[IDENTITY]
    for policies in iam_evaluator._session_policy_limits(session, account):
        layers[SESSION] = flat(policies)
    return Principal(arn, entity, account, kind, layers, iam_evaluator._principal_keys(credential))
