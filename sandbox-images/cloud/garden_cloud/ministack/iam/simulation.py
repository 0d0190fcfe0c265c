"""IAM's policy simulator, by the same evaluation as real requests get."""

from typing import Any
from xml.sax.saxutils import escape

from ministack.core import iam_evaluator
from ministack.core.responses import get_account_id

from .. import calls
from ..refusals import Refusal
from .asking import Asking
from .decision import BOUNDARY, IDENTITY, Principal, decide, flat, layers_of
from .needs import Need
from .records import entity_at, module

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
    results = "".join(_result(principal, Need(action, on, context)) for action in actions for on in resources)
    inner = f"<EvaluationResults>{results}</EvaluationResults><IsTruncated>false</IsTruncated>"
    name = call.operation
    return module("iam")._xml(200, f"{name}Response", f"<{name}Result>{inner}</{name}Result>")


def _parsed(call: Asking, parameter: str) -> list[Any]:
    return flat(list(map(iam_evaluator.parse_policy_document, call.values(parameter))))


def _context(call: Asking) -> dict[str, Any]:
    context = {}
    for path, name in call.leaves:
        if path[-1] == "ContextKeyName":
            values = [value for at, value in call.leaves if at[: len(path)] == (*path[:-1], "ContextKeyValues")]
            context[name] = values[0] if len(values) == 1 else values
    return context


def _result(principal: Principal, need: Need) -> str:
    denial = decide(principal, need, with_resource_policy=False)
    decision = "allowed" if not denial else "explicitDeny" if denial.explicit else "implicitDeny"
    return (
        f"<member><EvalActionName>{escape(need.action)}</EvalActionName>"
        f"<EvalResourceName>{escape(need.resource)}</EvalResourceName><EvalDecision>{decision}</EvalDecision>"
        "<MatchedStatements/><MissingContextValues/></member>"
    )
