"""AWS's order of evaluation within one organization, and the reason that it gives for a refusal."""

from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from ministack.core import iam_evaluator
from ministack.core.responses import get_region

from .needs import Need
from .records import account_in, entity_at, module
from .resources import spellings_of
from .statements import Caller, Naming, matches, naming_in

# The endpoints that the emulator stands for are reached over TLS, from an address on the internet.
ORIGIN = ("203.0.113.10", True)

IDENTITY, BOUNDARY, SESSION = "identity-based policy", "permissions boundary", "session policy"
RESOURCE = "resource-based policy"
TRUSTED_ACTIONS = ("sts:AssumeRole", "sts:TagSession")
# So that no bucket's policy can lock its owner out.
_ROOTS_OWN = ("s3:GetBucketPolicy", "s3:PutBucketPolicy", "s3:DeleteBucketPolicy")
# These have one endpoint, whatever region the caller is set to.
_GLOBAL = ("cloudfront:", "iam:", "organizations:", "route53:")


@dataclass
class Principal(Caller):
    kind: str
    # Parsed statements, by the kind of policy that they are in. The root user has none.
    layers: dict[str, list[Any]] = field(default_factory=dict)
    keys: dict[str, Any] = field(default_factory=dict)


@dataclass
class Denial:
    policy: str
    explicit: bool = False


def layers_of(entity: str) -> dict[str, list[Any]]:
    name, account = entity.rpartition("/")[2], account_in(entity)
    if ":user/" in entity:
        policies, store = iam_evaluator._gather_user_policies(name, account), module("iam")._users
    else:
        policies, store = iam_evaluator._gather_role_policies(name, account), module("iam")._roles
    boundaries = iam_evaluator._permissions_boundary(store, name, account)
    return {IDENTITY: flat(policies)} | ({BOUNDARY: flat(boundaries[0])} if boundaries else {})


def flat(policies: list[list[Any]]) -> list[Any]:
    return list(chain.from_iterable(policies))


def decide(principal: Principal, need: Need, with_resource_policy: bool = True) -> Denial | None:
    found = _policy_of(need) if with_resource_policy else None
    is_root = principal.kind == "Root"
    if is_root and (not found or need.action in _ROOTS_OWN):
        return None
    policy, owner = found or ("", principal.account)
    contexts = contexts_of(principal, need, policy)
    for kind, statements in principal.layers.items():
        if matches(statements, "Deny", contexts):
            return Denial(kind, explicit=True)
    if naming_in(policy, "Deny", principal, contexts):
        return Denial(RESOURCE, explicit=True)

    naming = naming_in(policy, "Allow", principal, contexts)
    is_foreign = owner not in (None, principal.account)
    must_name = (found and need.action in TRUSTED_ACTIONS) or (
        need.action.startswith("kms:") and policy and not is_root
    )
    if not naming and (is_foreign or must_name):
        return Denial(RESOURCE)
    spared = [] if is_foreign else {Naming.ITSELF: list(principal.layers), Naming.BY_ROLE: [IDENTITY]}.get(naming, [])
    for kind, statements in principal.layers.items():
        if kind not in spared and not matches(statements, "Allow", contexts):
            return Denial(kind)
    return None


def _policy_of(need: Need) -> tuple[Any, str | None] | None:
    """The resource's own policy and its owner."""
    if need.action in TRUSTED_ACTIONS:
        return (entity_at(need.resource) or {}).get("AssumeRolePolicyDocument", ""), account_in(need.resource)
    namespace = need.action.partition(":")[0]
    if namespace == "apigateway" or (namespace == "kms" and ":alias/" in need.resource):
        return None
    found: tuple[Any, str | None] | None = iam_evaluator._resource_policy(namespace, need.resource)
    return found


def contexts_of(principal: Principal, need: Need, policy: Any) -> list[Any]:
    keys = {name.lower(): value for name, value in need.keys.items()}
    keys.setdefault("aws:tagkeys", None)
    keys = {"aws:principalisawsservice": "false", "aws:viaawsservice": "false", "s3:tlsversion": "1.3"} | keys
    conditions = [statement.conditions for layer in principal.layers.values() for statement in layer]
    if "resourcetag/" in f"{conditions}{policy}".lower():
        for name, value in _tags_of(need.resource).items():
            for namespace in ("aws", need.action.partition(":")[0]):
                keys.setdefault(f"{namespace}:resourcetag/{name.lower()}", value)
    known = (principal.entity, principal.kind, principal.account, need.action)
    region = "us-east-1" if need.action.startswith(_GLOBAL) else get_region()
    return [
        iam_evaluator.EvalContext(*known, arn, region, *ORIGIN, service_context=keys, principal_keys=principal.keys)
        for arn in spellings_of(need.resource)
    ]


def _tags_of(arn: str) -> dict[str, str]:
    if arn.startswith("arn:aws:ec2:"):
        return {tag["Key"]: tag["Value"] for tag in module("ec2")._tags.get(arn.rpartition("/")[2], [])}
    if entity := arn.startswith("arn:aws:iam:") and entity_at(arn):
        return {tag["Key"]: tag["Value"] for tag in entity.get("Tags") or []}
    return module("tagging").resource_tags(arn) or {}
