"""What a service asks of KMS in the caller's name, for data under a key of the account's own."""

from collections.abc import Iterator
from typing import NamedTuple

from ministack.core import iam_actions

from .asking import Asking
from .conditions import KMS_KEY_HEADER, Keys, headers_of_s3, keys_of_kms_key, keys_through
from .records import Record, module

_READ, _WRITE = ("Decrypt",), ("GenerateDataKey",)


class Use(NamedTuple):
    operations: tuple[str, ...]
    key: str | None
    context: dict[str, str]


def asked_of_kms(call: Asking) -> Iterator[tuple[str, str, Keys]]:
    """Each action, with the key's ARN and the condition keys."""
    own = {"s3": _of_s3, "secretsmanager": _of_secrets, "sns": _of_sns, "sqs": _of_sqs, "ssm": _of_ssm}
    for use in own[call.sent.service](call) if call.sent.service in own else []:
        yield from _asked(call.sent.service, use)


def asked_to_read_secret(name: str) -> Iterator[tuple[str, str, Keys]]:
    return _asked("secretsmanager", _use_of_secret(_READ, _secret(name)))


def stored_object(bucket: str, key: str, version: str) -> Record | None:
    s3 = module("s3")
    versions = (one for one in s3._object_versions.get((bucket, key), []) if one["version_id"] == version)
    current: Record | None = s3._buckets.get(bucket, {}).get("objects", {}).get(key)
    return next(versions, current)


def _asked(service: str, use: Use) -> Iterator[tuple[str, str, Keys]]:
    key = use.key and module("kms")._resolve_key(use.key)
    # A key that AWS manages has no policy here, and serves everyone in the account.
    if key and "Policy" in key:
        for operation in use.operations:
            yield f"kms:{operation}", key["Arn"], keys_of_kms_key(key, use.context) | keys_through(service)


def _of_s3(call: Asking) -> Iterator[Use]:
    def use(operations: tuple[str, ...], headers: Record, path: str) -> Use:
        return Use(operations, headers.get(KMS_KEY_HEADER), {"aws:s3:arn": f"arn:aws:s3:::{path}"})

    def read(path: str, version: str) -> Use:
        bucket, _, key = path.partition("/")
        return use(_READ, (stored_object(bucket, key, version) or {}).get("preserved_headers", {}), path)

    s3, headers, path = module("s3"), headers_of_s3(call), f"{call.value('Bucket')}/{call.value('Key')}"
    if call.operation == "GetObject":
        yield read(path, call.value("VersionId"))
    if source := iam_actions._s3_source_object(headers):
        yield read(source[0].removeprefix("arn:aws:s3:::"), source[1])
    if call.operation in ("PutObject", "CopyObject", "CreateMultipartUpload"):
        is_chosen = "x-amz-server-side-encryption" in headers
        yield use(_WRITE, headers if is_chosen else s3._bucket_default_sse_headers(call.value("Bucket")), path)
    if call.operation in ("UploadPart", "UploadPartCopy"):
        yield use(_READ, s3._multipart_uploads.get(call.value("UploadId"), {}).get("preserved_headers", {}), path)


def _secret(name: str) -> Record:
    return module("secretsmanager")._resolve(name)[1] or {}


def _use_of_secret(operations: tuple[str, ...], secret: Record) -> Use:
    return Use(operations, secret.get("KmsKeyId"), {"SecretARN": secret.get("ARN", "")})


def _of_secrets(call: Asking) -> Iterator[Use]:
    secret, given = _secret(call.value("SecretId")), call.sent.params
    if call.operation == "GetSecretValue":
        yield _use_of_secret(_READ, secret)
    elif call.operation == "CreateSecret":
        yield _use_of_secret(_WRITE + _READ, given | {"ARN": call.arn(f"secret:{call.value('Name')}-XXXXXX")})
    elif call.operation in ("PutSecretValue", "UpdateSecret") and given.keys() & {"SecretString", "SecretBinary"}:
        yield _use_of_secret(_WRITE, secret | given)


def _of_sns(call: Asking) -> Iterator[Use]:
    if call.operation in ("Publish", "PublishBatch"):
        arn = call.value("TopicArn")
        key = module("sns")._topics.get(arn, {}).get("attributes", {}).get("KmsMasterKeyId")
        yield Use(_WRITE + _READ, key, {"aws:sns:topicArn": arn})


def _of_sqs(call: Asking) -> Iterator[Use]:
    operations = {"ReceiveMessage": _READ, "SendMessage": _WRITE + _READ, "SendMessageBatch": _WRITE + _READ}
    name = call.value("QueueUrl").rpartition("/")[2]
    for queue in module("sqs")._queues.values() if call.operation in operations else []:
        if queue["name"] == name:
            key = queue["attributes"].get("KmsMasterKeyId")
            yield Use(operations[call.operation], key, {"aws:sqs:arn": call.arn(name)})


def _of_ssm(call: Asking) -> Iterator[Use]:
    ssm, given = module("ssm"), call.sent.params
    operations: tuple[str, ...] = _READ
    if call.operation == "PutParameter":
        name = call.value("Name")
        parameters = [ssm._parameters.get(name, {"ARN": call.arn(f"parameter/{name.lstrip('/')}")}) | given]
        operations = _WRITE if parameters[0].get("Tier") == "Advanced" else ("Encrypt",)
    elif not given.get("WithDecryption"):
        parameters = []
    elif call.operation == "GetParametersByPath":
        folder = f"{call.value('Path').rstrip('/')}/"
        within = {name.removeprefix(folder): one for name, one in ssm._parameters.items() if name.startswith(folder)}
        parameters = [one for name, one in within.items() if given.get("Recursive") or "/" not in name]
    else:
        parameters = [ssm._select_parameter(name)[0] for name in call.values("Name") + call.values("Names")]
    for parameter in parameters:
        if parameter and parameter.get("Type") == "SecureString":
            yield Use(operations, parameter.get("KeyId"), {"PARAMETER_ARN": parameter["ARN"]})
