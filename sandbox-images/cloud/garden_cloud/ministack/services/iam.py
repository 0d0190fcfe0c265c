"""IAM's own API: what it refuses to store, its managed policies and its simulator."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ministack.core import iam_evaluator

from ..iam import documents, managed, simulation
from ..iam.enforcement import ABOUT_SELF
from ..refusals import Refusal
from . import iam_objects

Form = dict[str, list[str]]

MAX_POLICY_CHARACTERS = 6144


def patch(module: Any) -> None:
    def before(check: Callable[[Form], None], *actions: str) -> None:
        for action in actions:
            module._IAM_HANDLERS[action] = partial(_checked, check, module._IAM_HANDLERS[action])

    def check_trust(form: Form) -> None:
        text = module._p(form, "AssumeRolePolicyDocument") or module._p(form, "PolicyDocument")
        if fault := documents.fault_in_trust_policy(text):
            raise Refusal("MalformedPolicyDocument", fault)

    def check_attachable(form: Form) -> None:
        arn = module._p(form, "PolicyArn")
        if not re.match(r"arn:aws:iam::\w+:policy/", arn):
            raise Refusal("InvalidInput", f"ARN {arn} is not valid.")
        if not module._policy_exists(arn):
            raise Refusal("NoSuchEntity", f"Policy {arn} does not exist or is not attachable.", 404)

    def check_length(form: Form) -> None:
        if len("".join(module._p(form, "PolicyDocument").split())) > MAX_POLICY_CHARACTERS:
            raise Refusal("LimitExceeded", f"Cannot exceed quota for PolicySize: {MAX_POLICY_CHARACTERS}", 409)

    def name_the_caller(form: Form) -> None:
        if ":user/" in (caller := iam_evaluator.caller_arn()):
            form.setdefault("UserName", [caller.rpartition("/")[2]])

    before(check_trust, "CreateRole", "UpdateAssumeRolePolicy")
    before(check_attachable, "AttachRolePolicy", "AttachUserPolicy", "AttachGroupPolicy")
    before(check_length, "CreatePolicy", "CreatePolicyVersion")
    before(name_the_caller, *ABOUT_SELF)
    module._IAM_HANDLERS.update(SimulatePrincipalPolicy=simulation.simulate, SimulateCustomPolicy=simulation.simulate)
    managed.add_to(module)
    iam_objects.patch(module)


def _checked(check: Callable[[Form], None], handle: Callable[[Form], Any], form: Form) -> Any:
    check(form)
    return handle(form)
