"""All that a call must be allowed, with the condition keys that it brings."""

import re
from dataclasses import dataclass, field
from typing import Any

from ministack.core import iam_actions
from ministack.core.responses import get_account_id, get_region

from .asking import Asking, names_in
from .passing import roles_passed
from .records import entity_at, module
from .resources import resources_of

# To give tags to something new, one must also be allowed to tag it.
_TAGGING = {
    "acm": "AddTagsToCertificate",
    "ec2": "CreateTags",
    "elasticloadbalancing": "AddTags",
    "rds": "AddTagsToResource",
    "sqs": "TagQueue",
    "ssm": "AddTagsToResource",
    "sts": "TagSession",
    **dict.fromkeys(
        ("dynamodb", "ecr", "ecs", "eks", "events", "kms", "lambda", "logs", "secretsmanager", "sns", "states"),
        "TagResource",
    ),
}
_MAKES = re.compile(r"Create(?!Tags)|RunInstances|Allocate|Import|Register|Request|PutParameter|PutRule|AssumeRole$")
_KEYS_OF_PARAMETERS = {
    "ec2": {"InstanceType": "ec2:InstanceType", "VolumeType": "ec2:VolumeType"},
    "iam": {
        "AWSServiceName": "iam:AWSServiceName",
        "PermissionsBoundary": "iam:PermissionsBoundary",
        "PolicyArn": "iam:PolicyARN",
    },
    "rds": {"DBInstanceClass": "rds:DatabaseClass", "Engine": "rds:DatabaseEngine"},
    "sts": {"ExternalId": "sts:ExternalId", "RoleSessionName": "sts:RoleSessionName"},
}


@dataclass
class Need:
    action: str
    resource: str
    keys: dict[str, Any] = field(default_factory=dict)


def needs_of(call: Asking) -> list[Need]:
    tags = _tags_in(call)
    keys: dict[str, Any] = {f"aws:RequestTag/{name}": value for name, value in tags.items()}
    if tag_keys := [*tags, *call.values("TagKeys"), *call.values("tagKeys")]:
        keys["aws:TagKeys"] = tag_keys
    for parameter, key in _KEYS_OF_PARAMETERS.get(call.service, {}).items():
        if value := call.value(parameter):
            keys[key] = value
    keys |= _keys_of_service(call)

    needs = _of_items(call, keys) or [Need(call.action, arn, keys) for arn in resources_of(call)]
    if call.sent.service == "s3":
        request = (call.sent.request.method, call.path, _headers_of_s3(call), call.sent.body, call.sent.query)
        needs += [Need(action, arn) for action, arn in iam_actions.s3_additional_checks(*request)]
    tagging = call.operation.replace("Create", "Tag") if call.service == "iam" else _TAGGING.get(call.service)
    if tags and tagging and _MAKES.match(call.operation):
        on_creation = keys | {f"{call.namespace}:CreateAction": call.operation}
        needs.append(Need(f"{call.namespace}:{tagging}", needs[0].resource, on_creation))
    return needs + [Need("iam:PassRole", arn, {"iam:PassedToService": to}) for arn, to in roles_passed(call)]


def _keys_of_service(call: Asking) -> dict[str, Any]:
    if call.sent.service == "s3":
        return dict(iam_actions.s3_service_context(call.action, call.sent.query, call.path, _headers_of_s3(call)))
    if call.service == "dynamodb":
        return dict(iam_actions.dynamodb_service_context(call.sent.body))
    if call.service == "iam" and not call.value("PermissionsBoundary"):
        # Unless the call sets one, the key is the boundary that the user or role has.
        boundary = (entity_at(resources_of(call)[0]) or {}).get("PermissionsBoundary")
        return {"iam:PermissionsBoundary": boundary} if boundary else {}
    return {"ec2:Region": get_region()} if call.service == "ec2" else {}


def _headers_of_s3(call: Asking) -> Any:
    """A presigned address may carry some."""
    return module("s3")._merge_hoisted_amz_headers(call.sent.headers, call.sent.query)


def _of_items(call: Asking, keys: dict[str, Any]) -> list[Need]:
    """A transaction is no action: each of its items is."""
    checks = iam_actions.dynamodb_transaction_checks(call.action, call.sent.body, get_region(), get_account_id())
    return [Need(action, arn, keys) for action, arn in checks]


def _tags_in(call: Asking) -> dict[str, str]:
    """They come as a map, or as a list of pairs."""
    tags = {}
    for path, value in call.leaves:
        names = names_in(path)
        if len(path) == 2 and path[0].lower() == "tags":
            tags[path[1]] = value
        elif len(names) > 1 and names[-2].lower() in ("tag", "tags") and names[-1] in ("Key", "key", "TagKey"):
            tags[value] = call.sibling(path, "Value", "value", "TagValue")
    return tags
