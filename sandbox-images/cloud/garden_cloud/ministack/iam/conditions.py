"""The condition keys that a call brings. apps/core/lesson/condition-keys.ts lists them all, for lint."""

from typing import Any
from urllib.parse import parse_qsl

from ministack.core import iam_actions
from ministack.core.responses import get_account_id, get_region

from .asking import Asking, names_in
from .records import Record, entity_at, module
from .resources import resources_of

Keys = dict[str, Any]

KMS_KEY_HEADER = "x-amz-server-side-encryption-aws-kms-key-id"

# By service: each key, and the parameter that gives it.
_OF_PARAMETERS = {
    "elasticfilesystem": {"elasticfilesystem:Encrypted": "Encrypted"},
    "iam": {
        "iam:AWSServiceName": "AWSServiceName",
        "iam:PermissionsBoundary": "PermissionsBoundary",
        "iam:PolicyARN": "PolicyArn",
    },
    "kms": {
        "kms:BypassPolicyLockoutSafetyCheck": "BypassPolicyLockoutSafetyCheck",
        "kms:KeyOrigin": "Origin",
        "kms:KeySpec": "KeySpec",
        "kms:KeyUsage": "KeyUsage",
        "kms:MultiRegion": "MultiRegion",
        "kms:ScheduleKeyDeletionPendingWindowInDays": "PendingWindowInDays",
    },
    "lambda": {
        "lambda:CodeSigningConfigArn": "CodeSigningConfigArn",
        "lambda:FunctionUrlAuthType": "AuthType FunctionUrlAuthType",
        "lambda:Layer": "Layers",
        "lambda:Principal": "Principal",
        "lambda:SecurityGroupIds": "VpcConfig.SecurityGroupIds",
        "lambda:SubnetIds": "VpcConfig.SubnetIds",
    },
    "rds": {
        "rds:DatabaseClass": "DBInstanceClass",
        "rds:DatabaseEngine": "Engine",
        "rds:DatabaseName": "DBName DatabaseName",
        "rds:ManageMasterUserPassword": "ManageMasterUserPassword",
        "rds:MultiAz": "MultiAZ",
        "rds:PubliclyAccessible": "PubliclyAccessible",
        "rds:StorageEncrypted": "StorageEncrypted",
        "rds:StorageSize": "AllocatedStorage",
    },
    "s3": {
        "s3:LocationConstraint": "CreateBucketConfiguration.LocationConstraint",
        "s3:VersionId": "VersionId",
        "s3:x-amz-acl": "ACL",
        "s3:x-amz-object-ownership": "ObjectOwnership",
        "s3:x-amz-storage-class": "StorageClass",
    },
    "secretsmanager": {
        "secretsmanager:BlockPublicPolicy": "BlockPublicPolicy",
        "secretsmanager:ForceDeleteWithoutRecovery": "ForceDeleteWithoutRecovery",
        "secretsmanager:Name": "Name",
        "secretsmanager:RecoveryWindowInDays": "RecoveryWindowInDays",
    },
    "sns": {"sns:Endpoint": "Endpoint", "sns:Protocol": "Protocol"},
    "ssm": {"ssm:Overwrite": "Overwrite", "ssm:Recursive": "Recursive"},
    "sts": {"sts:ExternalId": "ExternalId", "sts:RoleSessionName": "RoleSessionName"},
}
_NEW_DATABASE = dict.fromkeys(("ManageMasterUserPassword", "MultiAZ", "PubliclyAccessible", "StorageEncrypted"), False)
# What an operation's parameters are when they are left out.
_DEFAULTS: dict[str, Record] = {
    "CreateDBCluster": _NEW_DATABASE,
    "CreateDBInstance": _NEW_DATABASE,
    "CreateFileSystem": {"Encrypted": False},
    "CreateKey": {
        "KeySpec": "SYMMETRIC_DEFAULT",
        "KeyUsage": "ENCRYPT_DECRYPT",
        "MultiRegion": False,
        "Origin": "AWS_KMS",
    },
    "ScheduleKeyDeletion": {"PendingWindowInDays": 30},
}


def keys_of(call: Asking) -> Keys:
    settings = _DEFAULTS.get(call.operation, {}) | _subject_of(call) | call.sent.params
    own = {"dynamodb": _of_dynamodb, "iam": _of_iam, "kms": _of_kms, "lambda": _of_lambda, "s3": _of_s3}
    keys = picked(_OF_PARAMETERS.get(call.namespace, {}), settings)
    if call.service == "ec2":
        keys["ec2:Region"] = get_region()
    return keys | (own[call.sent.service](call) if call.sent.service in own else {})


def picked(sources: dict[str, str], record: Record) -> Keys:
    """Each key has the first of its dotted paths that the record has."""
    keys: Keys = {}
    for key, paths in sources.items():
        for path in paths.split():
            value: Any = record
            for name in path.split("."):
                value = value.get(name) if isinstance(value, dict) else None
            if value not in (None, "", []):
                keys.setdefault(key, value if isinstance(value, str | list) else str(value).lower())
    return keys


def keys_of_tags(tags: dict[str, str], removed: list[str]) -> Keys:
    keys: Keys = {f"aws:RequestTag/{name}": value for name, value in tags.items()}
    return keys | ({"aws:TagKeys": [*tags, *removed]} if tags or removed else {})


def keys_of_kms_key(key: Record, context: dict[str, str]) -> Keys:
    aliases = [arn.split(":")[-1] for arn, target in module("kms")._aliases.items() if target == key.get("KeyId")]
    return {
        **picked(_OF_PARAMETERS["kms"], key),
        **{f"kms:EncryptionContext:{name}": value for name, value in context.items()},
        "kms:CallerAccount": get_account_id(),
        "kms:EncryptionContextKeys": list(context) or None,
        "kms:ResourceAliases": aliases or None,
    }


def keys_through(service: str) -> Keys:
    """Of a call to KMS that a service makes in the caller's name."""
    return {"kms:ViaService": f"{service}.{get_region()}.amazonaws.com", "aws:ViaAWSService": "true"}


def headers_of_s3(call: Asking) -> Any:
    """A presigned address may carry some."""
    return module("s3")._merge_hoisted_amz_headers(call.sent.headers, call.sent.query)


def _subject_of(call: Asking) -> Record:
    """What exists already has the settings that the call does not change."""
    if call.service == "rds" and not call.operation.startswith(("Create", "Restore")):
        instance, cluster = call.value("DBInstanceIdentifier"), call.value("DBClusterIdentifier")
        return dict(module("rds")._instances.get(instance) or module("rds")._clusters.get(cluster) or {})
    return {}


def _of_dynamodb(call: Asking) -> Keys:
    return dict(iam_actions.dynamodb_service_context(call.sent.body))


def _of_iam(call: Asking) -> Keys:
    """Unless the call sets one, the key is the boundary that the user or role has."""
    boundary = (entity_at(resources_of(call)[0]) or {}).get("PermissionsBoundary")
    return {"iam:PermissionsBoundary": boundary} if boundary and not call.value("PermissionsBoundary") else {}


def _of_kms(call: Asking) -> Keys:
    named = call.value("KeyId")
    keys = keys_of_kms_key(module("kms")._resolve_key(named) or {}, call.sent.params.get("EncryptionContext") or {})
    return keys | ({"kms:RequestAlias": named.split(":")[-1]} if "alias/" in named else {})


def _of_lambda(call: Asking) -> Keys:
    subnets = [module("ec2")._subnets.get(one) for one in call.values("VpcConfig.SubnetIds")]
    return next(({"lambda:VpcIds": subnet["VpcId"]} for subnet in subnets if subnet), {})


def _of_s3(call: Asking) -> Keys:
    headers = headers_of_s3(call)
    keys = dict(iam_actions.s3_service_context(call.action, call.sent.query, call.path, headers))
    # A part carries no headers: the upload's own request decides.
    upload = module("s3")._multipart_uploads.get(call.value("UploadId"), {})
    if key := (upload["preserved_headers"] if upload.get("requested_sse") else headers).get(KMS_KEY_HEADER):
        keys["s3:x-amz-server-side-encryption-aws-kms-key-id"] = key
    tags = dict(parse_qsl(headers.get("x-amz-tagging", ""), keep_blank_values=True))
    if call.operation == "PutObjectTagging":
        tags = {name: call.sibling(at, "Value") for at, name in call.leaves if names_in(at)[-2:] == ["TagSet", "Key"]}
    keys |= {f"s3:RequestObjectTag/{name}": value for name, value in tags.items()}
    return keys | {"s3:RequestObjectTagKeys": list(tags) or None}
