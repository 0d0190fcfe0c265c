"""IAM's policy simulator, by the same evaluation as real requests get."""

from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape

from ministack.core import iam_evaluator
from ministack.core.responses import get_account_id

from .. import calls
from ..refusals import Refusal
from .asking import Asking
from .decision import BOUNDARY, IDENTITY, Principal, contexts_of, decide, flat, layers_of
from .needs import Need
from .records import entity_at, module
from .statements import matches

MAX_RESULTS = 1000


def simulate(_: object) -> Any:
    call = Asking(calls.current.get())
    arn = call.value("PolicySourceArn")
    if call.operation == "SimulatePrincipalPolicy" and not entity_at(arn):
        kind = "user" if ":user/" in arn else "role"
        raise Refusal("NoSuchEntity", f"The {kind} with name {arn.rpartition('/')[2]} cannot be found.", 404)
    layers = layers_of(arn) if arn else {IDENTITY: []}
    layers[IDENTITY] += _parsed(call, "PolicyInputList")
    if boundary := _parsed(call, "PermissionsBoundaryPolicyInputList"):
        layers[BOUNDARY] = boundary
    is_user = ":user/" in arn
    keys = {"aws:username": arn.rpartition("/")[2]} if is_user else {}
    principal = Principal(arn, arn, get_account_id(), "User" if is_user else "AssumedRole", layers, keys)
    actions, resources = call.values("ActionNames"), call.values("ResourceArns") or ["*"]
    if len(actions) * len(resources) > MAX_RESULTS:
        raise Refusal("InvalidInput", f"A simulation has at most {MAX_RESULTS} actions and resources.")
    context = _context(call)
    sources = [(name, iam_evaluator.parse_policy_document(text)) for name, text in _policies(call, arn)]
    results = "".join(_result(principal, Need(action, on, context), sources) for action in actions for on in resources)
    inner = f"<EvaluationResults>{results}</EvaluationResults><IsTruncated>false</IsTruncated>"
    name = call.operation
    return module("iam")._xml(200, f"{name}Response", f"<{name}Result>{inner}</{name}Result>")


def _parsed(call: Asking, parameter: str) -> list[Any]:
    return flat(list(map(iam_evaluator.parse_policy_document, call.values(parameter))))


def _policies(call: Asking, arn: str) -> Iterator[tuple[str, Any]]:
    """Each document, under the name that AWS gives it as a statement's source."""
    for parameter in ("PolicyInputList", "PermissionsBoundaryPolicyInputList"):
        yield from ((f"{parameter}.{at}", text) for at, text in enumerate(call.values(parameter), 1))
    iam, name, entity = module("iam"), arn.rpartition("/")[2], entity_at(arn) or {}
    holders = [(f"role_{name}", entity, entity.get("InlinePolicies"))]
    if ":user/" in arn:
        holders = [(f"user_{name}", entity, iam._user_inline_policies.get(name))] + [
            (f"group_{title}", group, iam._group_inline_policies.get(title))
            for title, group in iam._groups.items()
            if name in group.get("Users", [])
        ]
    for holder, record, inline in holders:
        yield from ((f"{holder}_{title}", text) for title, text in (inline or {}).items())
        for managed in filter(None, [*record.get("AttachedPolicies", []), record.get("PermissionsBoundary")]):
            yield managed.rpartition("/")[2], iam_evaluator._resolve_managed_policy_document(managed, get_account_id())


def _context(call: Asking) -> dict[str, Any]:
    context = {}
    for path, name in call.leaves:
        if path[-1] == "ContextKeyName":
            values = [value for at, value in call.leaves if at[: len(path)] == (*path[:-1], "ContextKeyValues")]
            context[name] = values[0] if len(values) == 1 else values
    return context


def _result(principal: Principal, need: Need, sources: list[tuple[str, list[Any]]]) -> str:
    denial = decide(principal, need, with_resource_policy=False)
    decision = "allowed" if not denial else "explicitDeny" if denial.explicit else "implicitDeny"
    contexts = contexts_of(principal, need, "")
    matched = "".join(
        f"<member><SourcePolicyId>{escape(name)}</SourcePolicyId>"
        "<SourcePolicyType>IAM Policy</SourcePolicyType></member>"
        for name, statements in sources
        for statement in statements
        if decision != "implicitDeny" and matches([statement], "Deny" if denial else "Allow", contexts)
    )
    return (
        f"<member><EvalActionName>{escape(need.action)}</EvalActionName>"
        f"<EvalResourceName>{escape(need.resource)}</EvalResourceName><EvalDecision>{decision}</EvalDecision>"
        f"<MatchedStatements>{matched}</MatchedStatements><MissingContextValues/></member>"
    )
