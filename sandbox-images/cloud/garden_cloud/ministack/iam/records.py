"""MiniStack's records of IAM."""

from typing import Any

from ministack.core.responses import get_account_id

from .. import patching

Record = dict[str, Any]


def module(name: str) -> Any:
    return patching.service_module(name)


def account_in(arn: str) -> str:
    return [*arn.split(":"), "", "", "", ""][4]


def entity_at(arn: str) -> Record | None:
    """The user or role with this ARN, whose path must be right too."""
    store = module("iam")._users if ":user/" in arn else module("iam")._roles
    found = store.get_scoped(account_in(arn), None, arn.rpartition("/")[2])
    return found if found and found["Arn"] == arn else None


def role_arn(name: str, account: str = "") -> str:
    account = account or get_account_id()
    role = module("iam")._roles.get_scoped(account, None, name)
    return str(role["Arn"]) if role else f"arn:aws:iam::{account}:role/{name}"
