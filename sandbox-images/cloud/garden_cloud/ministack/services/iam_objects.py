"""The changes to IAM's objects that MiniStack lacks."""

import json
from typing import Any

from ministack.core.responses import get_account_id
from ministack.services import iam

from ...gateway.messages import Document
from .. import calls
from ..refusals import Refusal
from .operations import Operations, Stock, existing, retag
from .query.records import changed

api = Operations("iam")

_LINKED_ROLES = {
    "autoscaling": "AutoScaling",
    "ecs": "ECS",
    "eks": "AmazonEKS",
    "elasticloadbalancing": "ElasticLoadBalancing",
    "es": "AmazonElasticsearchService",
    "rds": "RDS",
    "spot": "EC2Spot",
}


def patch(module: Any) -> None:
    api.install(module)


def _move(kind: str, store: Any, inline_policies: Any, given: Document) -> tuple[str, str]:
    old = given[f"{kind}Name"]
    new = given.get(f"New{kind}Name") or old
    record = existing(store, old, "NoSuchEntity", f"The {kind.lower()} with name {old} cannot be found.")
    if new != old and new in store:
        raise Refusal("EntityAlreadyExists", f"{kind} with name {new} already exists.", 409)
    path = given.get("NewPath", record["Path"])
    store[new] = store.pop(old)
    record.update(
        {f"{kind}Name": new, "Path": path, "Arn": f"arn:aws:iam::{get_account_id()}:{kind.lower()}{path}{new}"}
    )
    if old in inline_policies:
        inline_policies[new] = inline_policies.pop(old)
    return old, new


@api.on("UpdateGroup")
def _update_group(given: Document, _: Stock) -> None:
    _move("Group", iam._groups, iam._group_inline_policies, given)


@api.on("UpdateUser")
def _update_user(given: Document, _: Stock) -> None:
    old, new = _move("User", iam._users, iam._user_inline_policies, given)
    for group in iam._groups.values():
        group["Users"] = [new if name == old else name for name in group["Users"]]
    if old in iam._login_profiles:
        iam._login_profiles[new] = iam._login_profiles.pop(old)
    for owned in (*iam._access_keys.values(), *iam._login_profiles.values()):
        if owned.get("UserName") == old:
            owned["UserName"] = new


@api.on("ListSSHPublicKeys", "ListSigningCertificates", "ListServiceSpecificCredentials")
def _list_no_credentials(_: Document, __: Stock) -> Document:
    """None can be made here, but destroying a user by force asks for them."""
    return {"SSHPublicKeys": [], "Certificates": [], "ServiceSpecificCredentials": [], "IsTruncated": False}


@api.on("SetDefaultPolicyVersion")
def _set_default_version(given: Document, _: Stock) -> None:
    named, wanted = given["PolicyArn"], given["VersionId"]
    policy = existing(iam._policies, named, "NoSuchEntity", f"Policy {named} was not found.")
    existing(policy["Versions"], wanted, "NoSuchEntity", f"Policy {named} version {wanted} does not exist.")
    policy["DefaultVersionId"] = wanted
    for version_id, version in policy["Versions"].items():
        version["IsDefaultVersion"] = version_id == wanted


@api.on("GetAccountAuthorizationDetails")
def _count_attachments(_: Document, stock: Stock) -> Document:
    details = stock()
    for policy in details.get("Policies", []):
        policy.update(AttachmentCount=iam._policies[policy["Arn"]].get("AttachmentCount", 0), IsAttachable=True)
    return details


def _provider(given: Document) -> Document:
    is_saml = "SAMLProviderArn" in given
    named = given["SAMLProviderArn" if is_saml else "OpenIDConnectProviderArn"]
    message = f"{'Manifest' if is_saml else 'OpenIDConnect Provider'} not found for arn {named}"
    return existing(iam._saml_providers if is_saml else iam._oidc_providers, named, "NoSuchEntity", message)


@api.on("GetOpenIDConnectProvider")
def _get_provider(given: Document, _: Stock) -> Document:
    provider = _provider(given)
    return provider | {"Url": provider["Url"].removeprefix("https://")}


@api.on("UpdateOpenIDConnectProviderThumbprint")
def _set_thumbprints(given: Document, _: Stock) -> None:
    _provider(given)["ThumbprintList"] = given["ThumbprintList"]


@api.on("AddClientIDToOpenIDConnectProvider", "RemoveClientIDFromOpenIDConnectProvider")
def _set_client(given: Document, _: Stock) -> None:
    provider, client = _provider(given), [given["ClientID"]]
    is_added = calls.current.get().name.startswith("Add")
    provider["ClientIDList"] = changed(provider["ClientIDList"], client if is_added else [], client)


@api.on(
    *("TagOpenIDConnectProvider", "UntagOpenIDConnectProvider", "ListOpenIDConnectProviderTags"),
    *("TagSAMLProvider", "UntagSAMLProvider", "ListSAMLProviderTags"),
)
def _tag_provider(given: Document, _: Stock) -> Document:
    return {"Tags": retag(_provider(given), given)}


@api.on("CreateServiceLinkedRole")
def _create_linked_role(given: Document, _: Stock) -> Document:
    service, suffix = given["AWSServiceName"], given.get("CustomSuffix")
    name = f"AWSServiceRoleFor{_LINKED_ROLES.get(service.partition('.')[0], service.partition('.')[0].capitalize())}"
    name += f"_{suffix}" if suffix else ""
    if name in iam._roles:
        message = f"Service role name {name} has been taken in this account, please try a different suffix."
        raise Refusal("InvalidInput", message)
    trust = {"Effect": "Allow", "Principal": {"Service": service}, "Action": "sts:AssumeRole"}
    role = iam._roles[name] = {
        "RoleName": name,
        "RoleId": iam._gen_id("AROA"),
        "Path": f"/aws-service-role/{service}/",
        "Arn": f"arn:aws:iam::{get_account_id()}:role/aws-service-role/{service}/{name}",
        "CreateDate": iam._now(),
        "AssumeRolePolicyDocument": json.dumps({"Version": "2012-10-17", "Statement": [trust]}),
        "Description": given.get("Description", ""),
        "MaxSessionDuration": 3600,
        "AttachedPolicies": [],
        "InlinePolicies": {},
        "Tags": [],
    }
    return {"Role": role}
