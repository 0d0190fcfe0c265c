"""The resources of any call, by AWS's habits of naming, for when no table has them. A Deny on an ARN misses `*`."""

import re

from .asking import Asking, names_in

_NAMING = re.compile(r"(\w*?)(?:Name|Id|Identifier)s?", re.IGNORECASE)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+")
# Their ARNs run a type's words together, and end in `type:name`. Most others have `some-type/name`.
TERSE_SERVICES = ("elasticache", "rds", "redshift")
_TYPES = {
    "elasticache": {"cache-cluster": "cluster"},
    "rds": {
        "db-cluster-endpoint": "cluster-endpoint",
        "db-cluster-snapshot": "cluster-snapshot",
        "db-instance": "db",
        "db-proxy": "db-proxy",
        "event-subscription": "es",
        "global-cluster": "global-cluster",
        "subscription": "es",
    },
    "redshift": {"cluster-parameter-group": "parametergroup", "cluster-subnet-group": "subnetgroup"},
    "route53": {"health-check": "healthcheck", "hosted-zone": "hostedzone"},
}
_WITHOUT_RESOURCES = re.compile(r"sts:|tag:|cloudwatch:PutMetricData|kms:(CreateKey|GenerateRandom)|\w+:\w*Account")


def subjects_of(call: Asking) -> list[str]:
    """What the operation is named after, if a parameter names it."""
    return [arn for words, arn in _named_in(call) if _kebab(call.operation).rstrip("s").endswith(words.rstrip("s"))]


def likely_resources_of(call: Asking) -> list[str]:
    if _WITHOUT_RESOURCES.match(call.action):
        return []
    named = subjects_of(call) or [arn for _, arn in _named_in(call)][:1]
    return named or ([] if call.is_read else [_arn(call, _noun_of(call), "*")])


def _named_in(call: Asking) -> list[tuple[str, str]]:
    found = []
    for path, value in call.leaves:
        parameter, *inner = names_in(path)
        if value and not inner and (naming := _NAMING.fullmatch(parameter)) and parameter != "AccountId":
            words = _kebab(naming[1]) or _noun_of(call)
            found.append((words, value if value.startswith("arn:") else _arn(call, words, value)))
    return found


def _noun_of(call: Asking) -> str:
    return _kebab(call.operation).partition("-")[2]


def _kebab(name: str) -> str:
    return "-".join(_WORD.findall(name)).lower()


def _arn(call: Asking, words: str, name: str) -> str:
    known = _TYPES.get(call.service, {}).get(words)
    if call.service in TERSE_SERVICES:
        return call.arn(f"{known or re.sub(r'^(db|cache)-|-', '', words)}:{name}")
    return call.arn(f"{known or words}/{name}")
