"""Makes the users and roles that a lesson declares. apps/lab/checks/identities.ts writes the declaration."""

import html
import re

from ministack.core.responses import get_account_id

from ...failures import Failure
from .. import stores
from ..refusals import Refusal
from .records import Record, module

_saved: Record = {}
stores.keep(__name__, "declaration", _saved)


def declare(declaration: Record) -> None:
    """From here on, only keys that IAM has issued are taken. An empty one makes the learner an administrator."""
    _saved.clear()
    _saved.update(declaration)
    for call in declaration.get("calls", []):
        if fault := _fault_of(call):
            subject = " ".join(call[name] for name in ("RoleName", "UserName", "PolicyName") if name in call)
            raise Failure(f"{call['Action']} {subject}: {fault}")
    for key in declaration.get("keys", []):
        iam = module("iam")
        if "UserName" in key:
            iam._access_keys[key["AccessKeyId"]] = {**key, "Status": "Active", "CreateDate": iam._now()}
        else:
            module("sts")._sessions[key["AccessKeyId"]] = _lasting_session(key, iam._roles[key["RoleName"]])


def is_made() -> bool:
    return bool(_saved)


def as_made() -> Record:
    return dict(_saved)


def _fault_of(call: Record) -> str:
    try:
        status, _, body = module("iam")._IAM_HANDLERS[call["Action"]]({name: [value] for name, value in call.items()})
    except Refusal as refusal:
        return refusal.message
    return html.unescape(re.split("</?Message>", body.decode())[1]) if status >= 400 else ""


def _lasting_session(key: Record, role: Record) -> Record:
    """A learner who is a role has no other keys with which to renew it."""
    return {
        "Arn": f"arn:aws:sts::{get_account_id()}:assumed-role/{role['RoleName']}/student",
        "UserId": f"{role['RoleId']}:student",
        "SecretAccessKey": key["SecretAccessKey"],
        "SessionToken": key["SessionToken"],
        "AccountId": get_account_id(),
        "PrincipalType": "AssumedRole",
    }
