"""All that a call must be allowed, with the condition keys that it brings."""

import re
from dataclasses import dataclass, field
from typing import Any

from ministack.core import iam_actions
from ministack.core.responses import get_account_id, get_region

from .asking import Asking, names_in
from .conditions import Keys, headers_of_s3, keys_of, keys_of_tags
from .encryption import asked_of_kms, stored_object
from .passing import roles_passed
from .records import module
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


@dataclass
class Need:
    action: str
    resource: str
    keys: dict[str, Any] = field(default_factory=dict)


def needs_of(call: Asking) -> list[Need]:
    tags = _tags_in(call)
    own = keys_of(call)
    keys = own | keys_of_tags(tags, call.values("TagKeys") + call.values("tagKeys"))
    if call.service == "ec2":
        needs = _of_ec2(call, keys if call.operation.endswith("Tags") else own)
    else:
        needs = _of_items(call, keys) or [Need(call.action, arn, keys) for arn in resources_of(call)]
    if call.sent.service == "s3":
        request = (call.sent.request.method, call.path, headers_of_s3(call), call.sent.body, call.sent.query)
        needs += [Need(action, arn) for action, arn in iam_actions.s3_additional_checks(*request)]
        needs += _to_learn_of_absence(call)
    tagging = call.operation.replace("Create", "Tag") if call.service == "iam" else _TAGGING.get(call.service)
    if tags and tagging and _MAKES.match(call.operation):
        on_creation = keys | {f"{call.namespace}:CreateAction": call.operation}
        needs.append(Need(f"{call.namespace}:{tagging}", needs[0].resource, on_creation))
    needs += [Need("iam:PassRole", arn, {"iam:PassedToService": to}) for arn, to in roles_passed(call)]
    return needs + [Need(*asked) for asked in asked_of_kms(call)]


def _of_ec2(call: Asking, shared: Keys) -> list[Need]:
    # Most lessons need not load EC2.
    module("ec2")
    from .ec2_conditions import keys_by_resource

    return [Need(call.action, arn, shared | keys) for arn, keys in keys_by_resource(call, resources_of(call))]


def _to_learn_of_absence(call: Asking) -> list[Need]:
    """Only whoever may list a bucket is told that a key is not in it."""
    bucket, key = call.value("Bucket"), call.value("Key")
    is_read = call.operation in ("GetObject", "HeadObject") and bucket in module("s3")._buckets
    if is_read and not stored_object(bucket, key, call.value("VersionId")):
        return [Need("s3:ListBucket", f"arn:aws:s3:::{bucket}", {"s3:prefix": key})]
    return []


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
