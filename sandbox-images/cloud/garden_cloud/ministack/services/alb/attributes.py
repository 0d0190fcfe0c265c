"""Attributes. A record holds those that were set, and the rest have AWS's defaults for its type."""

from collections.abc import Callable
from functools import partial

from ..query.records import Record, as_dict, as_pairs
from .stores import API, BALANCERS, LISTENERS, TARGET_GROUPS, Kind


def _logs(*names: str) -> dict[str, str]:
    settings = {"enabled": "false", "bucket": "", "prefix": ""}
    return {f"{name}_logs.s3.{key}": value for name in names for key, value in settings.items()}


_BALANCER = {"deletion_protection.enabled": "false", "load_balancing.cross_zone.enabled": "false"}
_BALANCER_BY_TYPE = {
    "application": _logs("access", "connection", "health_check")
    | {
        "load_balancing.cross_zone.enabled": "true",
        "idle_timeout.timeout_seconds": "60",
        "client_keep_alive.seconds": "3600",
        "routing.http2.enabled": "true",
        "routing.http.desync_mitigation_mode": "defensive",
        "routing.http.drop_invalid_header_fields.enabled": "false",
        "routing.http.preserve_host_header.enabled": "false",
        "routing.http.x_amzn_tls_version_and_cipher_suite.enabled": "false",
        "routing.http.xff_client_port.enabled": "false",
        "routing.http.xff_header_processing.mode": "append",
        "waf.fail_open.enabled": "false",
        "zonal_shift.config.enabled": "false",
    },
    "network": _logs("access")
    | {
        "dns_record.client_routing_policy": "any_availability_zone",
        "secondary_ips.auto_assigned.per_subnet": "0",
        "zonal_shift.config.enabled": "false",
    },
}
_GROUP = {
    "deregistration_delay.timeout_seconds": "300",
    "stickiness.enabled": "false",
    "load_balancing.cross_zone.enabled": "use_load_balancer_configuration",
    "target_group_health.dns_failover.minimum_healthy_targets.count": "1",
    "target_group_health.dns_failover.minimum_healthy_targets.percentage": "off",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.count": "1",
    "target_group_health.unhealthy_state_routing.minimum_healthy_targets.percentage": "off",
}
_HTTP_GROUP = {
    "stickiness.type": "lb_cookie",
    "stickiness.lb_cookie.duration_seconds": "86400",
    "stickiness.app_cookie.cookie_name": "",
    "stickiness.app_cookie.duration_seconds": "86400",
    "slow_start.duration_seconds": "0",
    "load_balancing.algorithm.type": "round_robin",
    "load_balancing.algorithm.anomaly_mitigation": "off",
}
_NETWORK_GROUP = {
    "stickiness.type": "source_ip",
    "proxy_protocol_v2.enabled": "false",
    "deregistration_delay.connection_termination.enabled": "false",
    "target_health_state.unhealthy.connection_termination.enabled": "true",
    "target_health_state.unhealthy.draining_interval_seconds": "0",
}
_GATEWAY_GROUP = {
    "stickiness.type": "source_ip_dest_ip_proto",
    "target_failover.on_deregistration": "no_rebalance",
    "target_failover.on_unhealthy": "no_rebalance",
}

Defaults = Callable[[Record], dict[str, str]]


def _of_balancer(balancer: Record) -> dict[str, str]:
    return _BALANCER | _BALANCER_BY_TYPE.get(balancer["Type"], {})


def _of_group(group: Record) -> dict[str, str]:
    if group["TargetType"] == "lambda":
        return {"lambda.multi_value_headers.enabled": "false"}
    if group["Protocol"] in ("HTTP", "HTTPS"):
        return _GROUP | _HTTP_GROUP
    if group["Protocol"] == "GENEVE":
        return _GROUP | _GATEWAY_GROUP
    hidden = group["TargetType"] == "ip" and group["Protocol"] in ("TCP", "TLS")
    return _GROUP | _NETWORK_GROUP | {"preserve_client_ip.enabled": "false" if hidden else "true"}


def _of_listener(listener: Record) -> dict[str, str]:
    if listener.get("Protocol") in ("HTTP", "HTTPS"):
        return {"routing.http.response.server.enabled": "true"}
    return {"tcp.idle_timeout.seconds": "350"} if listener.get("Protocol") in ("TCP", None) else {}


def _describe(kind: Kind, defaults: Defaults, given: Record) -> Record:
    record = kind.of(given)
    return {"Attributes": as_pairs(defaults(record) | record["Attributes"])}


def _modify(kind: Kind, defaults: Defaults, given: Record) -> Record:
    kind.of(given)["Attributes"].update(as_dict(given["Attributes"]))
    return _describe(kind, defaults, given)


for _kind, _defaults in ((BALANCERS, _of_balancer), (TARGET_GROUPS, _of_group), (LISTENERS, _of_listener)):
    API.add(f"Describe{_kind.name}Attributes", partial(_describe, _kind, _defaults))
    API.add(f"Modify{_kind.name}Attributes", partial(_modify, _kind, _defaults))
