"""What listeners and rules do with a request, and so which load balancer a target group belongs to."""

from ...refusals import Refusal
from ..query.records import Record, merged, without
from .stores import LISTENERS, RULES, TARGET_GROUPS, invalid, misconfigured

PROTOCOLS = {
    "application": ("HTTP", "HTTPS"),
    "network": ("TCP", "TLS", "UDP", "TCP_UDP", "QUIC", "TCP_QUIC"),
    "gateway": ("GENEVE",),
}
_SESSION = {
    "Scope": "openid",
    "SessionCookieName": "AWSELBAuthSessionCookie",
    "SessionTimeout": 604800,
    "OnUnauthenticatedRequest": "authenticate",
}
_DEFAULTS: dict[str, Record] = {
    "RedirectConfig": {
        "Protocol": "#{protocol}",
        "Host": "#{host}",
        "Port": "#{port}",
        "Path": "/#{path}",
        "Query": "#{query}",
    },
    "ForwardConfig": {"TargetGroupStickinessConfig": {"Enabled": False}},
    "AuthenticateOidcConfig": _SESSION,
    "AuthenticateCognitoConfig": _SESSION,
}


def _groups(actions: list[Record]) -> list[str]:
    return [
        one["TargetGroupArn"] for action in actions for one in action.get("ForwardConfig", {}).get("TargetGroups", [])
    ]


def balancers_of(group_arn: str) -> list[str]:
    users = [one for one in LISTENERS.all() if group_arn in _groups(one["DefaultActions"])]
    users += [LISTENERS.of(rule) for rule in RULES.all() if group_arn in _groups(rule["Actions"])]
    return list(dict.fromkeys(listener["LoadBalancerArn"] for listener in users))


def _completed(action: Record) -> Record:
    """AWS shows a single target group both ways, and never shows a client's secret."""
    if action["Type"] == "forward":
        forward = action.get("ForwardConfig", {})
        groups = forward.get("TargetGroups") or [action]
        if not all(one.get("TargetGroupArn") for one in groups):
            raise invalid("A target group ARN must be specified")
        groups = [{"TargetGroupArn": one["TargetGroupArn"], "Weight": one.get("Weight", 1)} for one in groups]
        single = groups[0]["TargetGroupArn"] if len(groups) == 1 else None
        action = action | {"TargetGroupArn": single, "ForwardConfig": forward | {"TargetGroups": groups}}
    filled = {name: merged(_DEFAULTS[name], action[name]) for name in _DEFAULTS if name in action}
    return action | {
        name: without(config, "ClientSecret", "UseExistingClientSecret") for name, config in filled.items()
    }


def checked_actions(actions: list[Record], balancer: Record) -> list[Record]:
    actions = list(map(_completed, actions))
    for group_arn in _groups(actions):
        group = TARGET_GROUPS.get(group_arn)
        if group.get("VpcId") not in (None, balancer["VpcId"]):
            raise misconfigured(
                "The following target groups are in a different VPC than load balancer "
                f"'{balancer['LoadBalancerArn']}': {group_arn}"
            )
        if (group.get("Protocol") or "HTTP") not in PROTOCOLS[balancer["Type"]]:
            raise Refusal(
                "IncompatibleProtocols",
                f"The listener and the following target groups have incompatible protocols: {group_arn}",
            )
        if balancers_of(group_arn) not in ([], [balancer["LoadBalancerArn"]]):
            raise Refusal(
                "TargetGroupAssociationLimit",
                f"The following target groups cannot be associated with more than one load balancer: {group_arn}",
            )
    return actions
