"""Listeners and their certificates."""

from ...refusals import Refusal
from ..query.records import Record, changed, pick, without
from .actions import PROTOCOLS, checked_actions
from .stores import API, BALANCERS, LISTENERS, RULES, invalid

_SECURE = ("HTTPS", "TLS")
_TLS_SETTINGS = ("Certificates", "SslPolicy", "AlpnPolicy", "MutualAuthentication")


def _checked(listener: Record) -> Record:
    balancer, protocol = BALANCERS.of(listener), listener.get("Protocol")
    if balancer["Type"] != "gateway":
        API.need(listener, "Port")
        if protocol not in (allowed := PROTOCOLS[balancer["Type"]]):
            raise invalid(f"Listener protocol '{protocol}' must be one of '{', '.join(allowed)}'")
    for other in LISTENERS.where("LoadBalancerArn", balancer["LoadBalancerArn"]):
        if other.get("Port") == listener.get("Port") and other["ListenerArn"] != listener.get("ListenerArn"):
            raise Refusal("DuplicateListener", "A listener already exists on this port for this load balancer")
    defaults: Record = {}
    if protocol in _SECURE:
        if not listener.get("Certificates"):
            raise invalid(f"A certificate must be specified for {protocol} listeners")
        defaults = {"SslPolicy": "ELBSecurityPolicy-2016-08"}
        defaults |= {"MutualAuthentication": {"Mode": "off"}} if protocol == "HTTPS" else {}
    elif listener.get("Certificates") or listener.get("SslPolicy"):
        what = "A certificate" if listener.get("Certificates") else "An SSL policy"
        raise invalid(f"{what} cannot be specified for {protocol} listeners")
    return defaults | listener | {"DefaultActions": checked_actions(listener["DefaultActions"], balancer)}


def remove_listener(listener: Record) -> None:
    for rule in RULES.where("ListenerArn", listener["ListenerArn"]):
        RULES.delete(rule)
    LISTENERS.delete(listener)


@API.action
def create_listener(given: Record) -> Record:
    listener = LISTENERS.create(BALANCERS.path(BALANCERS.of(given)), _checked(given) | {"MoreCertificates": []})
    default = {"Priority": "default", "IsDefault": True, "Conditions": [], "Actions": listener["DefaultActions"]}
    RULES.create(LISTENERS.path(listener), pick(listener, "ListenerArn") | default)
    return {"Listeners": [listener]}


@API.action
def modify_listener(given: Record) -> Record:
    old = LISTENERS.of(given)
    kept = old if (old | given).get("Protocol") in _SECURE else without(old, *_TLS_SETTINGS)
    # Terraform sends back the policy that it read, even as it turns TLS off.
    listener = _checked(kept | (given if kept is old else without(given, "SslPolicy", "MutualAuthentication")))
    LISTENERS.store[given["ListenerArn"]] = listener
    for rule in RULES.where("ListenerArn", given["ListenerArn"]):
        if rule["IsDefault"]:
            rule["Actions"] = listener["DefaultActions"]
    return {"Listeners": [listener]}


@API.action
def describe_listeners(given: Record) -> Record:
    if given.get("ListenerArns"):
        return {"Listeners": list(map(LISTENERS.get, given["ListenerArns"]))}
    return {"Listeners": LISTENERS.where("LoadBalancerArn", BALANCERS.of(given)["LoadBalancerArn"])}


@API.action
def delete_listener(given: Record) -> None:
    remove_listener(LISTENERS.of(given))


@API.action
def add_listener_certificates(given: Record) -> Record:
    listener = LISTENERS.of(given)
    listener["MoreCertificates"] = changed(listener["MoreCertificates"], add=given["Certificates"])
    return given


@API.action
def remove_listener_certificates(given: Record) -> None:
    listener = LISTENERS.of(given)
    listener["MoreCertificates"] = changed(listener["MoreCertificates"], remove=given["Certificates"])


@API.action
def describe_listener_certificates(given: Record) -> Record:
    listener = LISTENERS.of(given)
    found = [one | {"IsDefault": True} for one in listener.get("Certificates", [])]
    return {"Certificates": found + [one | {"IsDefault": False} for one in listener["MoreCertificates"]]}
