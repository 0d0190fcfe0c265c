import json
import secrets
import time

from ministack.core.responses import AccountRegionScopedDict, get_region
from ministack.services import apigateway

from ....gateway.messages import Document
from ... import calls
from ..kept import keep_settings
from ..operations import Operations, Stock, existing
from .rest_apis import read_definition

api = Operations("apigatewayv2")

vpc_links = AccountRegionScopedDict()

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "x-amazon-apigateway-any-method")

keep_settings(api, "Api", "ApiId", ["CreateApi", "UpdateApi"])
keep_settings(api, "Route", "RouteId", ["CreateRoute", "UpdateRoute"])
keep_settings(
    api,
    "Integration",
    "IntegrationId",
    ["CreateIntegration", "UpdateIntegration"],
    invented=["IntegrationMethod"],
)
keep_settings(
    api,
    "Authorizer",
    "AuthorizerId",
    ["CreateAuthorizer", "UpdateAuthorizer"],
    invented=["AuthorizerPayloadFormatVersion", "IdentitySource", "JwtConfiguration"],
)
keep_settings(
    api,
    "Stage",
    lambda stage: (calls.current.get().params["ApiId"], stage["StageName"]),
    ["CreateStage", "UpdateStage"],
    but=["StageVariables"],
)


def _api(given: Document) -> Document:
    return existing(
        apigateway._apis, given["ApiId"], "NotFoundException", f"Invalid API identifier specified {given['ApiId']}"
    )


@api.view("Api|(Create|Get|Update)ApiResponse")
def _show_api(found: Document) -> None:
    scheme = "wss" if found["ProtocolType"] == "WEBSOCKET" else "https"
    found["ApiEndpoint"] = f"{scheme}://{found['ApiId']}.execute-api.{get_region()}.amazonaws.com"
    found.setdefault("IpAddressType", "ipv4")


@api.on("ReimportApi")
def _reimport(given: Document, _: Stock) -> Document:
    record, definition = _api(given), read_definition(given["Body"])
    api_id = record["apiId"]
    apigateway._routes[api_id], apigateway._integrations[api_id] = {}, {}
    for path, item in definition["paths"].items():
        for method in item.keys() & _METHODS:
            route = {"routeKey": f"{'ANY' if method.startswith('x-') else method.upper()} {path}"}
            if target := item[method].get("x-amazon-apigateway-integration"):
                settings = {"integrationType": target.get("type", "").upper(), "integrationUri": target.get("uri")}
                made = json.loads(apigateway._create_integration(api_id, settings)[2])
                route["target"] = f"integrations/{made['integrationId']}"
            apigateway._create_route(api_id, route)
    record["name"] = str(definition.get("info", {}).get("title", record["name"]))
    return {"ApiId": api_id, "Name": record["name"], "ProtocolType": record["protocolType"]}


@api.on("UpdateDeployment")
def _update_deployment(given: Document, _: Stock) -> Document:
    deployments = apigateway._deployments[_api(given)["apiId"]]
    record = existing(
        deployments, given["DeploymentId"], "NotFoundException", "Invalid deployment identifier specified"
    )
    record["description"] = given.get("Description", "")
    return given | {"DeploymentStatus": record["deploymentStatus"]}


def _stage(given: Document) -> Document:
    stages = apigateway._stages[_api(given)["apiId"]]
    return existing(stages, given["StageName"], "NotFoundException", "Invalid stage identifier specified")


@api.on("UpdateStage")
def _change_variables(given: Document, stock: Stock) -> Document:
    """An empty value removes a variable."""
    variables = _stage(given)["stageVariables"] | given.get("StageVariables", {})
    return stock(stageVariables={name: value for name, value in variables.items() if value})


@api.on("DeleteAccessLogSettings")
def _delete_access_log(given: Document, _: Stock) -> None:
    _stage(given).pop("accessLogSettings", None)


@api.on("DeleteRouteSettings")
def _delete_route_settings(given: Document, _: Stock) -> None:
    _stage(given)["routeSettings"].pop(given["RouteKey"], None)


@api.on("CreateVpcLink")
def _create_link(given: Document, _: Stock) -> Document:
    link = given | {"VpcLinkId": secrets.token_hex(3), "VpcLinkStatus": "AVAILABLE", "CreatedDate": time.time()}
    vpc_links[link["VpcLinkId"]] = link
    return link


@api.on("GetVpcLink", "UpdateVpcLink")
def _link(given: Document, _: Stock) -> Document:
    link = existing(vpc_links, given["VpcLinkId"], "NotFoundException", "Invalid VpcLink identifier specified")
    link.update(given)
    return link


@api.on("GetVpcLinks")
def _list_links(_: Document, __: Stock) -> Document:
    return {"Items": vpc_links.values()}


@api.on("DeleteVpcLink")
def _delete_link(given: Document, stock: Stock) -> None:
    del vpc_links[_link(given, stock)["VpcLinkId"]]
