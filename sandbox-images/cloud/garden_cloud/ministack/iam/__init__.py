"""Decides who may make a call, as AWS does, on MiniStack's records and with its matching of statements."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from xml.sax.saxutils import escape

from ministack import app
from ministack.core import iam_actions, iam_evaluator

from .. import calls
from ..calls import Call
from ..refusals import Refusal
from . import acting, credentials, documents, enforcement, passing
from .asking import Asking
from .decision import ORIGIN


def install() -> None:
    """Before any service is loaded, since some import these names."""
    app.AUTH = True
    # `authorize` does what these would. SQS and SNS would judge their own policies a second time.
    iam_actions.extract_iam_action = app._authenticate_only = app._enforce_data_plane = lambda *_, **__: None
    iam_evaluator.resource_policy_allows = lambda *_, **__: True
    iam_evaluator.enforce = lambda *given, **named: (
        None if acting.privileged.get() else enforcement.refuses(*given, **named)
    )
    iam_evaluator.is_root_access_key = credentials.is_root_key
    iam_evaluator.resolve_credential = credentials.resolve
    iam_evaluator.validate_policy_document = lambda text: escape(documents.fault_in_identity_policy(text) or "")
    app.pin_request_origin = lambda *_: iam_evaluator.pin_request_origin(*ORIGIN)
    missing_role = iam_evaluator.validate_role_arn
    iam_evaluator.validate_role_arn = lambda arn: (
        passing.unusable_by_lambda(arn) if calls.current.get().service == "lambda" else missing_role(arn)
    )


@contextmanager
def acting_for(call: Call) -> Iterator[None]:
    """Surrounds the whole of a call, in the context that it runs in."""
    acting.privileged.set(call.request.privileged)
    yield


def authorize(call: Call) -> None:
    """Raises a Refusal. MiniStack has noted the account, region and signature by now, but has checked nothing."""
    if not call.request.privileged:
        enforcement.enforce(Asking(call))
    elif call.service == "sts":
        acting.borrows.set(not _is_allowed_anyway(call))
    if (call.service, call.name) == ("s3", "PutBucketPolicy"):
        _check_bucket_policy(call.params)


def _is_allowed_anyway(call: Call) -> bool:
    acting.privileged.set(False)
    try:
        enforcement.enforce(Asking(call))
    except Refusal:
        return False
    finally:
        acting.privileged.set(True)
    return True


def _check_bucket_policy(given: dict[str, Any]) -> None:
    if fault := documents.fault_in_bucket_policy(given.get("Policy", ""), given.get("Bucket", "")):
        raise Refusal("MalformedPolicy", fault)
