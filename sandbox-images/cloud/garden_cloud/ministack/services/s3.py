import asyncio
from typing import Any

from ministack import app
from ministack.core.responses import AccountScopedDict
from ministack.services import s3

from ...gateway.messages import Document
from .. import calls
from ..refusals import Refusal
from .operations import Operations, Stock, existing, retag
from .replies import Response

api = Operations("s3")
control = Operations("s3control")

_account_settings = AccountScopedDict()
_access_point_tags = AccountScopedDict()

# A bucket has any number of each, by id.
_CONFIGURATIONS = ("Analytics", "IntelligentTiering", "Inventory", "Metrics")
# MiniStack ignores a sub-resource that it does not know, so that deleting one would delete the bucket.
_UNKNOWN = ("Abac", "Metadata", "ObjectEncryption", "Rename", "Select", "Session", "Torrent")


def patch(module: Any) -> None:
    # This comes after MiniStack's checks of the bucket's owner and region.
    dispatch, serve_control = module._dispatch, app._handle_s3_control_request

    def dispatch_known(method: str, bucket: str, key: str, headers: Document, body: bytes, query: Document) -> Response:
        call = calls.current.get()
        if call.service == "s3" and any(word in call.name for word in _UNKNOWN):
            raise Refusal("NotImplemented", f"The emulated S3 has no {call.name}.", 501)
        return api.answer(body, lambda sent: dispatch(method, bucket, key, headers, sent, query))

    async def serve_account(path: str, method: str, body: bytes, *others: Any) -> Response:
        return control.answer(body, lambda sent: asyncio.run(serve_control(path, method, sent, *others)))

    module._dispatch, app._handle_s3_control_request = dispatch_known, serve_account


def _bucket(given: Document) -> Document:
    return existing(s3._buckets, given["Bucket"], "NoSuchBucket", "The specified bucket does not exist")


def _add_configurations(kind: str) -> None:
    member = f"{kind}Configuration"

    def stored(given: Document) -> Document:
        found: Document = _bucket(given).setdefault(member, {})
        return found

    def named(given: Document) -> Document:
        return existing(
            stored(given), given["Id"], "NoSuchConfiguration", "The specified configuration does not exist."
        )

    @api.on(f"PutBucket{member}")
    def put(given: Document, _: Stock) -> None:
        stored(given)[given["Id"]] = given[member]

    @api.on(f"GetBucket{member}")
    def get(given: Document, _: Stock) -> Document:
        return {member: named(given)}

    @api.on(f"ListBucket{member}s")
    def list_all(given: Document, _: Stock) -> Document:
        return {f"{member}List": list(stored(given).values()), "IsTruncated": False}

    @api.on(f"DeleteBucket{member}")
    def delete(given: Document, _: Stock) -> None:
        named(given)
        del stored(given)[given["Id"]]


for _kind in _CONFIGURATIONS:
    _add_configurations(_kind)


@api.on("PutBucketLifecycleConfiguration")
def _put_lifecycle(given: Document, stock: Stock) -> Document:
    """Terraform waits until the rules read back exactly as it sent them."""
    stock()
    size = "TransitionDefaultMinimumObjectSize"
    lifecycle: Document = given.get("LifecycleConfiguration", {}) | {size: given.get(size, "all_storage_classes_128K")}
    _bucket(given)["Lifecycle"] = lifecycle
    return lifecycle


@api.on("GetBucketLifecycleConfiguration")
def _get_lifecycle(given: Document, stock: Stock) -> Document:
    return stock() | dict(_bucket(given)["Lifecycle"])


@api.on("PutBucketVersioning")
def _put_versioning(given: Document, stock: Stock) -> None:
    stock()
    _bucket(given).setdefault("Versioning", {}).update(given["VersioningConfiguration"])


@api.on("GetBucketVersioning")
def _get_versioning(given: Document, stock: Stock) -> Document:
    status = stock()
    return dict(_bucket(given).get("Versioning", {})) | status


@api.on("PutBucketRequestPayment")
def _put_payer(given: Document, _: Stock) -> None:
    _bucket(given)["Payer"] = given["RequestPaymentConfiguration"].get("Payer")


@api.on("GetBucketRequestPayment")
def _get_payer(given: Document, _: Stock) -> Document:
    return {"Payer": _bucket(given).get("Payer", "BucketOwner")}


@api.on("GetBucketPolicyStatus")
def _get_policy_status(given: Document, _: Stock) -> Document:
    _bucket(given)
    policy = existing(s3._bucket_policies, given["Bucket"], "NoSuchBucketPolicy", "The bucket policy does not exist")
    return {"PolicyStatus": {"IsPublic": s3._policy_is_public(policy)}}


@control.on("PutPublicAccessBlock")
def _put_account_block(given: Document, _: Stock) -> None:
    _account_settings["block"] = given["PublicAccessBlockConfiguration"]


@control.on("GetPublicAccessBlock")
def _get_account_block(_: Document, __: Stock) -> Document:
    missing = "NoSuchPublicAccessBlockConfiguration", "The public access block configuration was not found"
    return {"PublicAccessBlockConfiguration": existing(_account_settings, "block", *missing)}


@control.on("DeletePublicAccessBlock")
def _delete_account_block(_: Document, __: Stock) -> None:
    _account_settings.pop("block", None)


@control.on("CreateAccessPoint")
def _create_with_tags(given: Document, stock: Stock) -> Document:
    reply = stock()
    _access_point_tags[reply["AccessPointArn"]] = {"Tags": given.get("Tags", [])}
    return reply


@control.on("ListTagsForResource", "TagResource", "UntagResource")
def _tag(given: Document, stock: Stock) -> Document:
    tagged = _access_point_tags.get(given["ResourceArn"])
    return {"Tags": retag(tagged, given)} if tagged else stock()
