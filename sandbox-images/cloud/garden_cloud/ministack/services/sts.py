"""Sessions: who may use one, and how long it lasts."""

from typing import Any

from ministack.core import iam_evaluator

from .. import calls
from ..iam import acting
from ..iam.credentials import BORROWED
from ..iam.records import entity_at
from ..refusals import Refusal

# The AWS CLI renews a cached session with no more than this left, so the learner's never takes up a setup's.
BORROWED_SECONDS = 900


def patch(module: Any) -> None:
    handle, register, trusts = module.handle_request, module.register_session, iam_evaluator.evaluate_trust_policy

    async def handle_request(method: str, path: str, headers: dict[str, str], body: bytes, query: Any) -> Any:
        if calls.current.get().name == "AssumeRole":
            _check_role(calls.current.get().params)
        if acting.borrows.get():
            body = f"DurationSeconds={BORROWED_SECONDS}&".encode() + body
        return await handle(method, path, headers, body, query)

    module.handle_request = handle_request
    module.register_session = lambda key, session: register(key, session | {BORROWED: acting.borrows.get()})
    # That call's trust has been judged with the caller's own policies.
    iam_evaluator.evaluate_trust_policy = lambda *given: calls.current.get().name == "AssumeRole" or trusts(*given)


def _check_role(given: dict[str, Any]) -> None:
    arn = given.get("RoleArn", "")
    role = entity_at(arn)
    if not role:
        message = f"User: {iam_evaluator.caller_arn()} is not authorized to perform: sts:AssumeRole on resource: {arn}"
        raise Refusal("AccessDenied", message, 403)
    if given.get("DurationSeconds", 0) > role["MaxSessionDuration"]:
        message = "The requested DurationSeconds exceeds the MaxSessionDuration set for this role."
        raise Refusal("ValidationError", message)
