from collections.abc import Callable

import yaml  # type: ignore[import-untyped]
from ministack.core.responses import AccountRegionScopedDict
from ministack.services import apigateway_v1 as v1

from ....gateway.messages import Document
from ... import calls
from ...refusals import Refusal
from ..kept import leave_out_unset
from ..operations import Operations, Stock, existing
from . import patch_operations

api = Operations("apigateway")
api.view("Stage|UsagePlan|DomainName|RestApi")(leave_out_unset)

vpc_links = AccountRegionScopedDict()


def _found(store: object, key: str, kind: str) -> Document:
    return existing(store or {}, key, "NotFoundException", f"Invalid {kind} identifier specified")


def _rest_api(given: Document) -> Document:
    return _found(v1._rest_apis, given["restApiId"], "API")


def _method(given: Document) -> Document:
    resource = _found(v1._resources[_rest_api(given)["id"]], given["resourceId"], "Resource")
    return _found(resource["resourceMethods"], given["httpMethod"], "Method")


def _integration(given: Document) -> Document:
    method = _method(given)
    return _found(method if method.get("methodIntegration") else {}, "methodIntegration", "Integration")


def _stage(given: Document) -> Document:
    return _found(v1._stages_v1[_rest_api(given)["id"]], given["stageName"], "Stage")


def _domain(given: Document) -> Document:
    return _found(v1._domain_names, given["domainName"], "domain name")


def _add_update(kind: str, find: Callable[[Document], Document]) -> None:
    @api.on(f"Update{kind}")
    def update(given: Document, _: Stock) -> Document:
        record = find(given)
        patch_operations.apply(record, given.get("patchOperations", []))
        return record


_add_update("DomainName", _domain)
_add_update("VpcLink", lambda given: _found(vpc_links, given["vpcLinkId"], "VPC link"))
_add_update("MethodResponse", lambda given: _found(_method(given)["methodResponses"], given["statusCode"], "Response"))
_add_update(
    "IntegrationResponse",
    lambda given: _found(_integration(given)["integrationResponses"], given["statusCode"], "Response"),
)


@api.on("UpdateBasePathMapping")
def _update_mapping(given: Document, _: Stock) -> Document:
    mappings = v1._base_path_mappings[_domain(given)["domainName"]]
    mapping = _found(mappings, given["basePath"], "base path mapping")
    patch_operations.apply(mapping, given.get("patchOperations", []))
    mappings[mapping.setdefault("basePath", "(none)")] = mappings.pop(given["basePath"])
    return mapping


@api.on("CreateBasePathMapping")
def _create_mapping(given: Document, stock: Stock) -> Document:
    return stock(basePath=given.get("basePath") or None)


@api.on("CreateRestApi")
def _create_rest_api(given: Document, stock: Stock) -> Document:
    endpoint = {"types": ["EDGE"], "ipAddressType": "ipv4"} | given.get("endpointConfiguration", {})
    reply = stock(endpointConfiguration=endpoint)
    settings = api.settings("RestApi", given) | {"endpointConfiguration": endpoint}
    v1._rest_apis[reply["id"]].update(settings)
    return reply


@api.on("PutRestApi")
def _put_rest_api(given: Document, _: Stock) -> Document:
    rest_api, definition = _rest_api(given), read_definition(given["body"])
    resources = v1._resources[rest_api["id"]]
    if given.get("mode") == "overwrite":
        root = next(resource for resource in resources.values() if resource["path"] == "/")
        v1._resources[rest_api["id"]] = {root["id"]: root | {"resourceMethods": {}}}
        v1._authorizers_v1[rest_api["id"]] = {}
    schemes = v1._import_security_schemes(rest_api["id"], definition)
    for path, item in definition["paths"].items():
        v1._import_path_item(rest_api["id"], path, item, schemes, definition.get("security"))
    info = definition.get("info", {})
    for setting, name in (("name", "title"), ("description", "description"), ("version", "version")):
        rest_api[setting] = str(info.get(name, rest_api.get(setting, "")))
    return dict(v1._rest_api_view(rest_api))


def read_definition(text: str | bytes) -> Document:
    """OpenAPI, in JSON or YAML."""
    try:
        definition = yaml.safe_load(text.expandtabs())
    except yaml.YAMLError:
        definition = None
    if not isinstance(definition, dict) or not isinstance(definition.setdefault("paths", {}), dict):
        raise Refusal("BadRequestException", "Invalid OpenAPI input.")
    return definition


@api.on("PutIntegration")
def _put_integration(given: Document, stock: Stock) -> Document:
    stock()
    integration, method = _integration(given), given.get("integrationHttpMethod")
    integration.update(api.settings("Integration", given), httpMethod=method if given["type"] != "MOCK" else None)
    integration.setdefault("responseTransferMode", "BUFFERED")
    return integration


@api.on("CreateStage")
def _create_stage(given: Document, stock: Stock) -> Document:
    if given["stageName"] in v1._stages_v1.get(given["restApiId"], {}):
        raise Refusal("ConflictException", "Stage already exists", 409)
    stock()
    _stage(given).update(api.settings("Stage", given))
    return _stage(given)


@api.on("CreateApiKey")
def _create_key(given: Document, stock: Stock) -> Document:
    return stock(value=given.get("value") or None)


@api.before("CreateDeployment")
def _check_deployable(given: Document) -> None:
    resources = v1._resources[_rest_api(given)["id"]].values()
    methods = [method for resource in resources for method in resource["resourceMethods"].values()]
    if not methods:
        raise Refusal("BadRequestException", "The REST API doesn't contain any methods")
    if not all(method.get("methodIntegration") for method in methods):
        raise Refusal("BadRequestException", "No integration defined for method")


@api.view("DomainName")
def _show_domain(domain: Document) -> None:
    region = calls.current.get().region
    domain["domainNameStatus"] = "AVAILABLE"
    domain["domainNameArn"] = f"arn:aws:apigateway:{region}::/domainnames/{domain['domainName']}"


@api.on("CreateVpcLink")
def _create_link(given: Document, _: Stock) -> Document:
    link = given | {"id": v1._new_id()[:6], "status": "AVAILABLE"}
    vpc_links[link["id"]] = link
    return link


@api.on("GetVpcLink")
def _get_link(given: Document, _: Stock) -> Document:
    return _found(vpc_links, given["vpcLinkId"], "VPC link")


@api.on("GetVpcLinks")
def _list_links(_: Document, __: Stock) -> Document:
    return {"items": vpc_links.values()}


@api.on("DeleteVpcLink")
def _delete_link(given: Document, stock: Stock) -> None:
    del vpc_links[_get_link(given, stock)["id"]]
