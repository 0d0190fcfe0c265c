"""Route tables, their routes and their associations."""

from ...refusals import Refusal
from ..query.records import Record, changed, pick
from .cidrs import inside, ipv4_blocks, ipv6_blocks, network
from .interfaces import interfaces_of
from .kind import API, Kind, invalid, new_id
from .kinds import (
    EGRESS_GATEWAYS,
    ENDPOINTS,
    INSTANCES,
    INTERFACES,
    INTERNET_GATEWAYS,
    NAT_GATEWAYS,
    PEERINGS,
    PREFIX_LISTS,
    ROUTE_TABLES,
    SUBNETS,
    TRANSIT_GATEWAYS,
    VPCS,
    VPN_GATEWAYS,
)

_DESTINATIONS = ("DestinationCidrBlock", "DestinationIpv6CidrBlock", "DestinationPrefixListId")
_GATEWAYS = {kind.prefix: kind for kind in (INTERNET_GATEWAYS, VPN_GATEWAYS, ENDPOINTS)}
_TARGETS = {kind.key: kind for kind in (NAT_GATEWAYS, INTERFACES, PEERINGS, TRANSIT_GATEWAYS, EGRESS_GATEWAYS)}
_ASSOCIATED = {"AssociationState": {"State": "associated"}}

ROUTE_TABLES.described_by("DescribeRouteTables")


@ROUTE_TABLES.derives
def _view(table: Record) -> Record:
    vpc = VPCS.of(table)
    local = [{"DestinationCidrBlock": cidr} for cidr in ipv4_blocks(vpc)]
    local += [{"DestinationIpv6CidrBlock": cidr} for cidr in ipv6_blocks(vpc)]
    routes = [one | {"GatewayId": "local", "Origin": "CreateRouteTable", "State": "active"} for one in local]
    for route in table["Routes"]:
        kind, target = _target(route)
        routes.append(route | {"Origin": "CreateRoute", "State": "active" if target in kind.store else "blackhole"})
    for endpoint in ENDPOINTS.where(VpcId=table["VpcId"]):
        if table["RouteTableId"] in endpoint["RouteTableIds"]:
            service = PREFIX_LISTS.where(PrefixListName=endpoint["ServiceName"])[0]
            route = {"DestinationPrefixListId": service["PrefixListId"], "GatewayId": endpoint["VpcEndpointId"]}
            routes.append(route | {"Origin": "CreateRoute", "State": "active"})
    associations = [one | pick(table, "RouteTableId") | _ASSOCIATED for one in table["Associations"]]
    return {"Routes": routes, "Associations": associations}


def _target(route: Record) -> tuple[Kind, str]:
    if gateway := route.get("GatewayId"):
        return _GATEWAYS.get(gateway.partition("-")[0], INTERNET_GATEWAYS), gateway
    return next((kind, route[key]) for key, kind in _TARGETS.items() if key in route)


def _check_same_network(table: Record, kind: Kind, target: Record) -> None:
    vpcs = [target["VpcId"]] if "VpcId" in target else [one["VpcId"] for one in target.get("Attachments", [table])]
    if table["VpcId"] not in vpcs:
        label = {"subnet": "subnet", "eni": "interface"}.get(kind.prefix, "network gateway")
        raise invalid(
            f"route table {table['RouteTableId']} and {label} {target[kind.key]} belong to different networks"
        )


def _destination(given: Record) -> Record:
    for version, name in ((4, "DestinationCidrBlock"), (6, "DestinationIpv6CidrBlock")):
        if given.get(name):
            return {name: str(network(given[name], name[0].lower() + name[1:], version))}
    if given.get("DestinationPrefixListId"):
        return {"DestinationPrefixListId": PREFIX_LISTS.get(given["DestinationPrefixListId"])["PrefixListId"]}
    raise Refusal(
        "MissingParameter",
        "The request must contain the parameter destinationCidrBlock or destinationIpv6CidrBlock or "
        "destinationPrefixListId",
    )


def _route(table: Record, given: Record) -> Record:
    target = {key: given[key] for key in ("GatewayId", *_TARGETS) if given.get(key)}
    if given.get("VpcEndpointId"):
        target["GatewayId"] = given["VpcEndpointId"]
    if given.get("InstanceId"):
        for interface in interfaces_of(INSTANCES.of(given))[:1]:
            target["NetworkInterfaceId"] = interface["NetworkInterfaceId"]
    if len(target) != 1:
        raise Refusal(
            "InvalidParameterCombination" if target else "MissingParameter",
            "The request must contain exactly one of gatewayId, natGatewayId, networkInterfaceId, "
            "vpcPeeringConnectionId, egressOnlyInternetGatewayId, transitGatewayId, localGatewayId, carrierGatewayId, "
            "vpcEndpointId, coreNetworkArn or instanceId",
        )
    kind, target_id = _target(target)
    # Terraform takes a NAT gateway's id as gateway_id, as AWS does, and then finds it under nat_gateway_id.
    for other in _TARGETS.values():
        if "GatewayId" in target and target_id in other.store:
            kind, target = other, {other.key: target_id}
    if target_id not in kind.store and "GatewayId" in target:
        raise Refusal("InvalidGatewayID.NotFound", f"The gateway ID '{target_id}' does not exist")
    if target_id not in kind.store and kind is NAT_GATEWAYS:
        raise Refusal("InvalidNatGatewayID.NotFound", f"The natGateway ID '{target_id}' does not exist")
    _check_same_network(table, kind, kind.get(target_id))
    return _destination(given) | target


def _find(routes: list[Record], destination: Record) -> Record | None:
    return next((route for route in routes if pick(route, *_DESTINATIONS) == destination), None)


def _existing(table: Record, given: Record) -> Record:
    destination = _destination(given)
    if route := _find(table["Routes"], destination):
        return route
    (text,) = destination.values()
    if _find(_view(table)["Routes"], destination):
        raise invalid(f"cannot remove local route {text} in route table {table['RouteTableId']}")
    raise Refusal(
        "InvalidRoute.NotFound", f"no route with destination-cidr-block {text} in route table {table['RouteTableId']}"
    )


@API.action
def create_route_table(given: Record) -> Record:
    VPCS.of(given)
    return {"RouteTable": ROUTE_TABLES.show(ROUTE_TABLES.create(given, Routes=[], Associations=[], PropagatingVgws=[]))}


@API.action
def delete_route_table(given: Record) -> None:
    table, table_id = ROUTE_TABLES.of(given), given["RouteTableId"]
    if table["Associations"]:
        raise Refusal("DependencyViolation", f"The routeTable '{table_id}' has dependencies and cannot be deleted.")
    for endpoint in ENDPOINTS.all():
        endpoint["RouteTableIds"] = changed(endpoint["RouteTableIds"], remove=[table_id])
    ROUTE_TABLES.delete(table)


@API.action
def create_route(given: Record) -> None:
    table, destination = ROUTE_TABLES.of(given), _destination(given)
    (text,) = destination.values()
    route = _route(table, given)
    if _find(_view(table)["Routes"], destination):
        raise Refusal("RouteAlreadyExists", f"The route identified by {text} already exists.")
    within = "DestinationCidrBlock" in route and inside(network(text), ipv4_blocks(VPCS.of(table)))
    if within and _target(route)[0] not in (INTERFACES, NAT_GATEWAYS, ENDPOINTS):
        raise invalid(
            f"The destination CIDR block {text} is equal to or more specific than one of this VPC's CIDR blocks. "
            "This route can target only an interface or an instance."
        )
    table["Routes"].append(route)


@API.action
def replace_route(given: Record) -> None:
    table = ROUTE_TABLES.of(given)
    table["Routes"][table["Routes"].index(_existing(table, given))] = _route(table, given)


@API.action
def delete_route(given: Record) -> None:
    table = ROUTE_TABLES.of(given)
    table["Routes"].remove(_existing(table, given))


def _association(association_id: str) -> tuple[Record, Record]:
    for table in ROUTE_TABLES.all():
        for association in table["Associations"]:
            if association["RouteTableAssociationId"] == association_id:
                return table, association
    raise Refusal("InvalidAssociationID.NotFound", f"The association ID '{association_id}' does not exist")


@API.action
def associate_route_table(given: Record) -> Record:
    table = ROUTE_TABLES.of(given)
    field = "GatewayId" if given.get("GatewayId") else "SubnetId"
    kind, target = _target(given) if field == "GatewayId" else (SUBNETS, API.need(given, field))
    _check_same_network(table, kind, kind.get(target))
    for other in ROUTE_TABLES.all():
        for association in (one for one in other["Associations"] if one.get(field) == target):
            if other is table:
                return {"AssociationId": association["RouteTableAssociationId"]} | _ASSOCIATED
            raise Refusal(
                "Resource.AlreadyAssociated",
                f"the specified association for route table {table['RouteTableId']} conflicts with an "
                "existing association",
            )
    association_id = new_id("rtbassoc")
    table["Associations"].append({"RouteTableAssociationId": association_id, "Main": False, field: target})
    return {"AssociationId": association_id} | _ASSOCIATED


@API.action
def disassociate_route_table(given: Record) -> None:
    table, association = _association(given["AssociationId"])
    if association["Main"]:
        raise invalid(f"cannot disassociate the main route table association {given['AssociationId']}")
    table["Associations"].remove(association)


@API.action
def replace_route_table_association(given: Record) -> Record:
    table, (old, association) = ROUTE_TABLES.of(given), _association(given["AssociationId"])
    if table["VpcId"] != old["VpcId"]:
        raise invalid(
            f"route table association {given['AssociationId']} and route table {table['RouteTableId']} "
            "belong to different networks"
        )
    old["Associations"].remove(association)
    association_id = new_id("rtbassoc")
    table["Associations"].append(association | {"RouteTableAssociationId": association_id})
    return {"NewAssociationId": association_id} | _ASSOCIATED


@API.action
def enable_vgw_route_propagation(given: Record) -> None:
    table = ROUTE_TABLES.of(given)
    VPN_GATEWAYS.get(given["GatewayId"])
    table["PropagatingVgws"] = changed(table["PropagatingVgws"], add=[pick(given, "GatewayId")])


@API.action
def disable_vgw_route_propagation(given: Record) -> None:
    table = ROUTE_TABLES.of(given)
    table["PropagatingVgws"] = changed(table["PropagatingVgws"], remove=[pick(given, "GatewayId")])
