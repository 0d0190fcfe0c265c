"""Adds the keys that AWS manages. They are worked out and not stored, so reading one changes nothing."""

import hashlib
import uuid
from typing import Any

from ministack.services import kms

from ...gateway.messages import Document
from .operations import Operations, Stock
from .query.records import arn

api = Operations("kms")

_MANAGED = [
    f"alias/aws/{service}"
    for service in """acm backup dynamodb ebs ecr elasticache elasticfilesystem es kinesis lambda rds redshift s3
    secretsmanager sns sqs ssm xray""".split()  # noqa: SIM905
]
_MADE = 1700000000


def patch(module: Any) -> None:
    resolve = module._resolve_key
    module._resolve_key = lambda name: resolve(name) or _managed_key(name)
    api.install(module)


def key_arn(name: str) -> str:
    """Services show a key by its ARN, however it was named to them."""
    key = kms._resolve_key(name)
    return str(key["Arn"]) if key else name


@api.on("ListAliases")
def _list_aliases(given: Document, stock: Stock) -> Document:
    reply = stock()
    for alias in _MANAGED:
        key_id = _key_id(alias)
        if given.get("KeyId", key_id).endswith(key_id):
            reply["Aliases"].append({"AliasName": alias, "AliasArn": arn("kms", alias), "TargetKeyId": key_id})
    return reply


@api.view("KeyMetadata")
def _show_owner(key: Document) -> None:
    key["AWSAccountId"] = key["Arn"].split(":")[4]
    if _managed_key(key["KeyId"]):
        key["KeyManager"] = "AWS"


def _key_id(alias: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_URL, arn("kms", alias)))


def _managed_key(name: str) -> Document | None:
    for alias in _MANAGED:
        key_id = _key_id(alias)
        if name in (alias, arn("kms", alias), key_id, arn("kms", f"key/{key_id}")):
            return {
                "KeyId": key_id,
                "Arn": arn("kms", f"key/{key_id}"),
                "Description": f"Default key that protects my {alias.rpartition('/')[2]} data",
                "CreationDate": _MADE,
                "Enabled": True,
                "KeyState": "Enabled",
                "KeySpec": "SYMMETRIC_DEFAULT",
                "KeyUsage": "ENCRYPT_DECRYPT",
                "Origin": "AWS_KMS",
                "EncryptionAlgorithms": ["SYMMETRIC_DEFAULT"],
                "_symmetric_key": hashlib.sha256(key_id.encode()).digest(),
            }
    return None
