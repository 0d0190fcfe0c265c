"""MiniStack's one module serves both API Gateways: REST APIs, and the HTTP and WebSocket APIs of version 2."""

from typing import Any

from ministack.services import apigateway_v1

from ....gateway.messages import Document
from ..operations import Stock, existing
from . import http_apis, patch_operations, rest_apis


def patch(module: Any) -> None:
    apigateway_v1._apply_patch = patch_operations.apply

    def tag(given: Document, _: Stock) -> Document:
        """Terraform reads tags from the object, which MiniStack's tagging leaves as it was made."""
        is_v2 = "ResourceArn" in given
        given = {name.lower(): value for name, value in given.items()}
        owner, _mark, stage = given["resourcearn"].partition("::/")[2].partition("/stages/")
        kind, _mark, name = owner.partition("/")
        records, stages, stored = {
            "apis": (module._apis, module._stages, module._api_tags),
            "restapis": (apigateway_v1._rest_apis, apigateway_v1._stages_v1, apigateway_v1._v1_tags),
            "apikeys": (apigateway_v1._api_keys, {}, apigateway_v1._v1_tags),
            "usageplans": (apigateway_v1._usage_plans, {}, apigateway_v1._v1_tags),
            "domainnames": (apigateway_v1._domain_names, {}, apigateway_v1._v1_tags),
            "vpclinks": (http_apis.vpc_links if is_v2 else rest_apis.vpc_links, {}, {}),
        }.get(kind, ({}, {}, {}))
        store, key = (stages.get(name, {}), stage) if stage else (records, name)
        record = existing(store, key, "NotFoundException", "Invalid resource identifier specified")
        member = "Tags" if is_v2 and kind == "vpclinks" else "tags"
        tags = record.get(member, {}) | given.get("tags", {})
        tags = {key: value for key, value in tags.items() if key not in given.get("tagkeys", [])}
        record[member] = stored[given["resourcearn"]] = tags
        return {"tags": tags, "Tags": tags}

    for api in (rest_apis.api, http_apis.api):
        api.on("GetTags", "TagResource", "UntagResource")(tag)
        api.install(module)
