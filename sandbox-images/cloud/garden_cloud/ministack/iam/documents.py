"""What is wrong with a policy document, in AWS's words."""

import json
import re
from collections.abc import Iterator
from typing import Any

from ministack.core import iam_evaluator
from ministack.core.responses import get_account_id

from .records import account_in, entity_at
from .statements import list_of

Statement = dict[str, Any]

_SYNTAX = "Syntax errors in policy."
_PAIRS = ("Action", "Resource", "Principal")
_FIELDS = {"Sid", "Effect", "Condition", *_PAIRS, *(f"Not{name}" for name in _PAIRS)}
_OPERATOR = re.compile(r"(?:for(?:allvalues|anyvalue):)?(\w+?)(?:ifexists)?")
_PRINCIPAL = re.compile(r"\*|\d{12}|arn:aws:(iam|sts)::(\d{12}|cloudfront):(root|(user|role|assumed-role)/[^*?]+)")
_TRUST_ACTION = re.compile(r"sts:(\*|AssumeRole.*|TagSession|SetSourceIdentity|SetContext)", re.IGNORECASE)
_BUCKET_ACTION = re.compile(r"s3:(ListBucket\w*|(Get|Put|Delete)Bucket\w*)", re.IGNORECASE)
_OBJECT_ACTION = re.compile(r"s3:(Get|Put|Delete)Object\w*", re.IGNORECASE)


def fault_in_identity_policy(text: str) -> str | None:
    statements = _statements(text)
    if isinstance(statements, str):
        return _SYNTAX
    ids = [statement["Sid"] for statement in statements if statement.get("Sid")]
    if len(set(ids)) < len(ids):
        return "Statement IDs (SID) in a single policy must be unique."
    return next((fault for statement in statements for fault in _identity_faults(statement)), None)


def fault_in_trust_policy(text: str) -> str | None:
    statements = _statements(text, "This policy contains invalid Json")
    if isinstance(statements, str):
        return statements
    return next((fault for statement in statements for fault in _trust_faults(statement)), None)


def fault_in_bucket_policy(text: str, bucket: str) -> str | None:
    statements = _statements(text, "Policies must be valid JSON and the first byte must be '{'")
    if isinstance(statements, str):
        return statements
    return next((fault for statement in statements for fault in _bucket_faults(statement, bucket)), None)


def _statements(text: str, not_json: str = _SYNTAX) -> list[Statement] | str:
    """Or else what is wrong with the grammar that all policies share."""
    try:
        document = json.loads(text)
    except (ValueError, RecursionError):
        return not_json
    if not isinstance(document, dict):
        return not_json
    if unknown := document.keys() - {"Version", "Id", "Statement"}:
        return f"Unknown field {min(unknown)}"
    if document.get("Version", "2012-10-17") not in ("2012-10-17", "2008-10-17"):
        return "The policy must contain a valid version string"
    statements = list_of(document.get("Statement"))
    if not statements:
        return "Missing required field Statement"
    return next((fault for statement in statements for fault in _grammar_faults(statement)), statements)


def _grammar_faults(statement: Any) -> Iterator[str]:
    if not isinstance(statement, dict) or any({name, f"Not{name}"} <= statement.keys() for name in _PAIRS):
        yield _SYNTAX
    for name in sorted(statement.keys() - _FIELDS):
        yield f"Unknown field {name}"
    if "Effect" not in statement:
        yield "Missing required field Effect"
    if statement["Effect"] not in ("Allow", "Deny"):
        yield f"Invalid effect: {statement['Effect']}"
    texts = [statement.get("Sid") or "", *_either(statement, "Action"), *_either(statement, "Resource")]
    conditions = statement.get("Condition") or {}
    if not all(isinstance(text, str) for text in texts) or not isinstance(conditions, dict):
        yield _SYNTAX
    for operator, tests in conditions.items():
        bare = _OPERATOR.fullmatch(operator.lower())
        if not bare or bare[1] not in (*iam_evaluator._CONDITION_OPS, "null") or not isinstance(tests, dict):
            yield f"Invalid Condition type : {operator}"


def _either(statement: Statement, name: str) -> list[Any]:
    return list_of(statement.get(name, statement.get(f"Not{name}")))


def _identity_faults(statement: Statement) -> Iterator[str]:
    if not re.fullmatch(r"[0-9A-Za-z]*", statement.get("Sid") or ""):
        yield (
            "Statement IDs (SID) must be alpha-numeric. "
            "Check that your input satisfies the regular expression [0-9A-Za-z]*"
        )
    if _either(statement, "Principal"):
        yield "Policy document should not specify a principal."
    if not _either(statement, "Action"):
        yield "Policy statement must contain actions."
    for action in _either(statement, "Action"):
        if action != "*" and ":" not in action:
            yield "Actions/Conditions must be prefaced by a vendor, e.g., iam, sdb, ec2, etc."
        if action.count(":") > 1:
            yield "Actions/Condition can contain only one colon."
        if action != "*" and not re.match(r"[\w.-]+:", action):
            yield f"Vendor {action.partition(':')[0]} is not valid"
    if not _either(statement, "Resource"):
        yield "Policy statement must contain resources."
    for resource in _either(statement, "Resource"):
        if resource != "*":
            yield from _arn_faults(resource)


def _arn_faults(arn: str) -> Iterator[str]:
    if not arn.startswith("arn:"):
        yield f'Resource {arn} must be in ARN format or "*".'
    parts = arn.split(":", 5)
    _, partition, service, region, _, resource = [*parts, "*", "*", "*", "*"][:6]
    if not re.fullmatch(r"aws(-[a-z-]+)?|aws\*|\*|\$\{.+", partition):
        yield f'Partition "{partition}" is not valid for resource "{arn}".'
    if len(parts) < 6 and not arn.endswith("*"):
        yield "The policy failed legacy parsing"
    is_bucket = service == "s3" and not re.match(r"\*|(accesspoint|job|storage-lens|access-grants)\b", resource)
    if region not in ("", "*") and service == "iam":
        yield f"IAM resource {arn} cannot contain region information."
    if region not in ("", "*") and is_bucket:
        yield f"Resource {arn} can not contain region information."


def _trust_faults(statement: Statement) -> Iterator[str]:
    if "Resource" in statement or "NotResource" in statement:
        yield "Has prohibited field Resource"
    yield from _missing(statement, "Principal", "Action")
    if statement.get("Principal") == "*":
        yield 'AssumeRolepolicy contained an invalid principal: "STAR":"*".'
    if not all(map(_TRUST_ACTION.fullmatch, _either(statement, "Action"))):
        yield "AssumeRole policy may only specify STS AssumeRole actions."
    for principal in _invalid_principals(statement):
        yield f"Invalid principal in policy: {principal}"


def _bucket_faults(statement: Statement, bucket: str) -> Iterator[str]:
    yield from _missing(statement, "Principal", "Action", "Resource")
    if any(_invalid_principals(statement)):
        yield "Invalid principal in policy"
    actions, resources = _either(statement, "Action"), _either(statement, "Resource")
    if not all(action == "*" or action.lower().startswith("s3:") for action in actions):
        yield "Policy has invalid action"
    if not all(resource.partition("/")[0] == f"arn:aws:s3:::{bucket}" for resource in resources):
        yield "Policy has invalid resource"
    are_objects = {"/" in resource for resource in resources}
    for action in list_of(statement.get("Action")) if "Resource" in statement else []:
        if are_objects == {True} and _BUCKET_ACTION.fullmatch(action):
            yield "Action does not apply to any resource(s) in statement"
        if are_objects == {False} and _OBJECT_ACTION.fullmatch(action):
            yield "Action does not apply to any resource(s) in statement"


def _missing(statement: Statement, *names: str) -> Iterator[str]:
    return (f"Missing required field {name}" for name in names if not any(_either(statement, name)))


def _invalid_principals(statement: Statement) -> Iterator[str]:
    principal = statement.get("Principal", statement.get("NotPrincipal"))
    if not isinstance(principal, dict):
        yield from [] if principal == "*" else [json.dumps(principal)]
        return
    for kind, names in principal.items():
        for name in list_of(names):
            if not isinstance(name, str) or not _is_principal(kind, name):
                yield f'"{kind.upper()}":{json.dumps(name)}'


def _is_principal(kind: str, name: str) -> bool:
    if kind == "Service":
        return bool(re.fullmatch(r"[a-z0-9.-]+\.(amazonaws\.com|amazon\.com|aws\.internal)", name))
    if kind != "AWS":
        return kind in ("Federated", "CanonicalUser")
    is_ours = account_in(name) == get_account_id() and re.search(r":(user|role)/(?!aws-service-role/)", name)
    return bool(_PRINCIPAL.fullmatch(name)) and not (is_ours and entity_at(name) is None)
