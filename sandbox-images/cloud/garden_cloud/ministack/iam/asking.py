"""A call in IAM's terms: its action, and its parameters as a flat list that can be searched."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from ministack.core import iam_actions
from ministack.core.responses import get_account_id, get_region

from ...aws.catalog import is_read
from ..calls import Call, bucket_in_host
from ..catalog import SERVICES

# The names that lead to a value, and the value. A list's places are numbers.
Leaf = tuple[tuple[str, ...], str]

_RENAMED = {
    "lambda:GetLayerVersionByArn": "lambda:GetLayerVersion",
    "lambda:Invoke": "lambda:InvokeFunction",
    "s3:DeletePublicAccessBlock": "s3:PutAccountPublicAccessBlock",
    "s3:GetPublicAccessBlock": "s3:GetAccountPublicAccessBlock",
    "s3:PutPublicAccessBlock": "s3:PutAccountPublicAccessBlock",
    "sqs:ChangeMessageVisibilityBatch": "sqs:ChangeMessageVisibility",
    "sqs:DeleteMessageBatch": "sqs:DeleteMessage",
    "sqs:SendMessageBatch": "sqs:SendMessage",
    "sns:PublishBatch": "sns:Publish",
}


class Asking:
    def __init__(self, call: Call) -> None:
        self.sent = call
        self.operation = call.name
        # MiniStack's name for it, and IAM's.
        self.service = SERVICES[call.service].signed_as
        self.namespace: str = iam_actions.SERVICE_TO_IAM_NAMESPACE.get(self.service, self.service)
        bucket = bucket_in_host(call)
        self.path = unquote(f"/{bucket}{call.path}" if bucket else call.path)

    @cached_property
    def action(self) -> str:
        method, name = self.sent.request.method, self.operation
        if self.sent.service == "s3":
            name = iam_actions._s3_action(method, self.path, self.sent.query) or name
        action = f"{self.namespace}:{method if self.service == 'apigateway' else name}"
        return _RENAMED.get(action, action)

    @property
    def is_read(self) -> bool:
        return is_read(self.operation)

    @cached_property
    def leaves(self) -> list[Leaf]:
        return list(_leaves_of(self.sent.params, ()))

    def values(self, dotted: str) -> list[str]:
        """Of a parameter, or of each item if it is a list."""
        return [value for path, value in self.leaves if value and ".".join(names_in(path)) == dotted]

    def value(self, dotted: str) -> str:
        return next(iter(self.values(dotted)), "")

    def sibling(self, path: tuple[str, ...], *names: str) -> str:
        return next((value for at, value in self.leaves if at[:-1] == path[:-1] and at[-1] in names), "")

    def arn(self, resource: str) -> str:
        if self.namespace == "route53":
            return f"arn:aws:route53:::{resource}"
        region = "" if self.namespace in ("cloudfront", "iam", "organizations") else get_region()
        return f"arn:aws:{self.namespace}:{region}:{get_account_id()}:{resource}"


def names_in(path: tuple[str, ...]) -> list[str]:
    return [name for name in path if not name.isdecimal()]


def _leaves_of(value: Any, path: tuple[str, ...]) -> Iterator[Leaf]:
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _leaves_of(inner, (*path, str(name)))
    elif isinstance(value, str) and names_in(path):
        yield path, value
