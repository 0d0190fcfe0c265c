import secrets
from typing import Any

from ministack.core.responses import AccountScopedDict

from ...gateway.messages import Document
from ..refusals import Refusal
from .operations import Operations, Stock, existing

api = Operations("cloudfront")

_IDENTITY = "CloudFrontOriginAccessIdentity"
_CONFIG = f"{_IDENTITY}Config"

_identities = AccountScopedDict()


def patch(module: Any) -> None:
    update = module._cf_update_function

    def update_function(*arguments: Any) -> Any:
        status, headers, body = update(*arguments)
        # AWS does spell it so.
        return status, headers | {"ETtag": headers.get("ETag", "")}, body

    module._cf_update_function = update_function
    api.install(module)


@api.before("CreateDistribution", "CreateDistributionWithTags", "UpdateDistribution")
def _check_distribution(given: Document) -> None:
    config = given.get("DistributionConfigWithTags", given).get("DistributionConfig", {})
    certificate = config.get("ViewerCertificate", {})
    if ":acm:us-east-1:" not in certificate.get("ACMCertificateArn", ":acm:us-east-1:"):
        raise Refusal(
            "InvalidViewerCertificate",
            "The specified SSL certificate doesn't exist, isn't in us-east-1 region, isn't valid, "
            "or doesn't include a valid certificate chain.",
        )
    origins = [origin.get("Id") for kind in ("Origins", "OriginGroups") for origin in _items(config, kind)]
    for behavior in [config.get("DefaultCacheBehavior", {}), *_items(config, "CacheBehaviors")]:
        if behavior.get("TargetOriginId") not in origins:
            raise Refusal("NoSuchOrigin", "One or more of your origins or origin groups do not exist.", 404)


def _items(config: Document, name: str) -> list[Document]:
    return list(config.get(name, {}).get("Items", []))


def _new_id() -> str:
    return f"E{secrets.token_hex(7).upper()[1:]}"


def _identity(given: Document) -> Document:
    missing = f"NoSuch{_IDENTITY}", "The specified origin access identity does not exist."
    identity = existing(_identities, given["Id"], *missing)
    if given.get("IfMatch", identity["ETag"]) != identity["ETag"]:
        message = "The request failed because it didn't meet the preconditions in one or more request-header fields."
        raise Refusal("PreconditionFailed", message, 412)
    return identity


def _identity_reply(identity: Document) -> Document:
    return {_IDENTITY: identity, _CONFIG: identity[_CONFIG], "ETag": identity["ETag"]}


@api.on(f"Create{_IDENTITY}")
def _create_identity(given: Document, _: Stock) -> Document:
    identity = given | {"Id": _new_id(), "ETag": _new_id(), "S3CanonicalUserId": secrets.token_hex(48)}
    _identities[identity["Id"]] = identity
    return _identity_reply(identity)


@api.on(f"Get{_IDENTITY}", f"Get{_CONFIG}")
def _get_identity(given: Document, _: Stock) -> Document:
    return _identity_reply(_identity(given))


@api.on(f"Update{_IDENTITY}")
def _update_identity(given: Document, _: Stock) -> Document:
    identity = _identity(given)
    identity.update({_CONFIG: given[_CONFIG], "ETag": _new_id()})
    return _identity_reply(identity)


@api.on(f"Delete{_IDENTITY}")
def _delete_identity(given: Document, _: Stock) -> None:
    del _identities[_identity(given)["Id"]]


@api.on("ListCloudFrontOriginAccessIdentities")
def _list_identities(_: Document, __: Stock) -> Document:
    items = [identity | identity[_CONFIG] for identity in _identities.values()]
    page = {"Marker": "", "MaxItems": 100, "IsTruncated": False}
    return {f"{_IDENTITY}List": page | {"Quantity": len(items), "Items": items}}


@api.view("ResponseHeadersPolicyConfig")
def _leave_out_unset(config: Document) -> None:
    for name in ("CustomHeadersConfig", "RemoveHeadersConfig"):
        if not _items(config, name):
            config.pop(name, None)
