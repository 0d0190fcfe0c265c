"""Whose keys these are. MiniStack alone takes `test`, any 12 digits and no key at all for the root user's."""

from typing import Any

from ministack.core import iam_evaluator
from ministack.core.responses import get_account_id

from . import acting, declaration
from .records import module

# Marks a session that only privilege could have got.
BORROWED = "Borrowed"

_resolve = iam_evaluator.resolve_credential


def is_root_key(key: str) -> bool:
    """Projects make up all sorts of keys for an emulator. One that looks like AWS's own must be real."""
    return not declaration.is_made() and not key.startswith(("AKIA", "ASIA"))


def resolve(key: str, account_id: str | None = None, *token: Any, **options: Any) -> Any:
    found = _resolve(key, account_id, *token, **options)
    failed = isinstance(found, iam_evaluator.CredentialResolutionError)
    if acting.privileged.get():
        return _root(key, account_id or get_account_id()) if failed else found
    if not failed and session_of(key).get(BORROWED):
        message = "The security token included in the request is expired"
        return iam_evaluator.CredentialResolutionError("ExpiredTokenException", message)
    return found


def session_of(key: str) -> dict[str, Any]:
    return dict(module("sts")._sessions.get(key, {})) if key.startswith("ASIA") else {}


def _root(key: str, account: str) -> Any:
    return iam_evaluator.ResolvedCredential(key, "test", account, f"arn:aws:iam::{account}:root", account, "Root")
