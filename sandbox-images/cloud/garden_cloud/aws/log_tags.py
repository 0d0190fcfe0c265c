"""LocalStack drops the first tags of a log group that was made with none, so its plan is never empty."""

from typing import Any


def keep_first_tags() -> None:
    from localstack.services.logs.provider import LogsProvider, logs_stores

    tag_resource = LogsProvider.tag_resource

    def tag(provider: Any, context: Any, resource_arn: str, tags: Any, **rest: Any) -> None:
        logs_stores[context.account_id][context.region].TAGS.setdefault(resource_arn, {})
        tag_resource(provider, context, resource_arn, tags, **rest)

    LogsProvider.tag_resource = tag
