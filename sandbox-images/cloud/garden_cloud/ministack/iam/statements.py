"""Whether a policy's statements apply to a request. MiniStack matches actions, resources and conditions."""

import json
import re
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from ministack.core import iam_evaluator

_VARIABLE = re.compile(r"\$\{([^},]+)(?:,\s*'([^']*)')?\}")


@dataclass
class Caller:
    """A session's `arn` is its own, and its `entity` is its role's."""

    arn: str
    entity: str
    account: str


class Naming(IntEnum):
    """How a resource's policy names a caller. The closer, the less the caller's own policies matter."""

    NOT = 0
    BY_ACCOUNT = 1
    BY_ROLE = 2
    ITSELF = 3


def list_of(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def statements_in(policy: Any) -> list[dict[str, Any]]:
    try:
        document = json.loads(policy) if isinstance(policy, str) else policy
        return [statement for statement in list_of(document["Statement"]) if isinstance(statement, dict)]
    except (ValueError, KeyError, TypeError):
        return []


def matches(statements: list[Any], effect: str, contexts: list[Any]) -> bool:
    """`contexts` has one for each spelling of the resource."""
    return any(
        iam_evaluator._first_match(context, [_with_variables(statement, context)], effect)
        for statement in statements
        for context in contexts
        if statement.effect == effect
    )


def naming_in(policy: Any, effect: str, caller: Caller, contexts: list[Any]) -> Naming:
    """The closest among the statements that apply."""
    return max(
        (
            _naming(statement, caller)
            for statement in statements_in(policy)
            if matches(iam_evaluator.parse_policy_document({"Statement": statement}), effect, contexts)
        ),
        default=Naming.NOT,
    )


def _naming(statement: dict[str, Any], caller: Caller) -> Naming:
    principal = statement.get("Principal", statement.get("NotPrincipal"))
    names = list_of(principal.get("AWS") if isinstance(principal, dict) else principal)
    if caller.arn in names:
        naming = Naming.ITSELF
    elif caller.entity in names or "*" in names:
        naming = Naming.BY_ROLE
    elif caller.account in names or f"arn:aws:iam::{caller.account}:root" in names:
        naming = Naming.BY_ACCOUNT
    else:
        naming = Naming.NOT
    if "NotPrincipal" in statement:
        return Naming.NOT if naming > Naming.BY_ACCOUNT else Naming.BY_ROLE
    return naming


def _with_variables(statement: Any, context: Any) -> Any:
    """A variable with no value stays as it is, and so matches nothing."""

    def value_of(variable: re.Match[str]) -> str:
        value = iam_evaluator._resolve_condition_key(variable[1].strip(), context)
        return value if isinstance(value, str) else variable[2] or variable[0]

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: filled(inner) for name, inner in value.items()}
        if isinstance(value, list):
            return list(map(filled, value))
        return _VARIABLE.sub(value_of, value) if isinstance(value, str) else value

    parts = ("resources", "not_resources", "conditions")
    return replace(statement, **{part: filled(getattr(statement, part)) for part in parts})
