"""Transit gateways, with their VPC attachments and route tables."""

from ...refusals import Refusal
from ..query.records import Record, account, arn, changed, merged, now, pick, without
from .cidrs import ipv4_blocks, network
from .filters import filtered
from .interfaces import add_managed_interface, remove_managed_interfaces
from .kind import API, invalid
from .kinds import SUBNETS, TRANSIT_ATTACHMENTS, TRANSIT_GATEWAYS, TRANSIT_TABLES, VPCS

_ATTACHMENT, _TABLE = TRANSIT_ATTACHMENTS.key, TRANSIT_TABLES.key
_OPTIONS = {
    "AmazonSideAsn": 64512,
    "AutoAcceptSharedAttachments": "disable",
    "DefaultRouteTableAssociation": "enable",
    "DefaultRouteTablePropagation": "enable",
    "DnsSupport": "enable",
    "VpnEcmpSupport": "enable",
    "MulticastSupport": "disable",
    "SecurityGroupReferencingSupport": "disable",
    "TransitGatewayCidrBlocks": [],
}
_ATTACHMENT_OPTIONS = {
    "DnsSupport": "enable",
    "SecurityGroupReferencingSupport": "enable",
    "Ipv6Support": "disable",
    "ApplianceModeSupport": "disable",
}

TRANSIT_GATEWAYS.described_by("DescribeTransitGateways")
TRANSIT_TABLES.described_by("DescribeTransitGatewayRouteTables")
TRANSIT_ATTACHMENTS.described_by("DescribeTransitGatewayAttachments")
TRANSIT_ATTACHMENTS.described_by("DescribeTransitGatewayVpcAttachments")
TRANSIT_ATTACHMENTS.filter_by({"vpc-id": "VpcId"})
TRANSIT_GATEWAYS.derives(lambda one: {"TransitGatewayArn": arn("ec2", f"transit-gateway/{one['TransitGatewayId']}")})


def _default_table(gateway: Record, use: str) -> str | None:
    options = gateway["Options"]
    return options.get(f"{use}DefaultRouteTableId") if options[f"DefaultRouteTable{use}"] == "enable" else None


@TRANSIT_TABLES.derives
def _table_view(table: Record) -> Record:
    gateway = TRANSIT_GATEWAYS.of(table)
    uses = ("Association", "Propagation")
    return {f"Default{use}RouteTable": _default_table(gateway, use) == table[_TABLE] for use in uses}


def _add_table(given: Record) -> Record:
    return TRANSIT_TABLES.create(given, State="available", CreationTime=now(), Routes=[], Propagating=[])


def _set_options(gateway: Record, options: Record) -> None:
    current = gateway["Options"]
    added, removed = (options.get(f"{verb}TransitGatewayCidrBlocks") for verb in ("Add", "Remove"))
    current.update(without(options, "EncryptionSupport"))
    current["TransitGatewayCidrBlocks"] = changed(current["TransitGatewayCidrBlocks"], added, removed)
    if "EncryptionSupport" in options:
        current["EncryptionSupport"] = {"EncryptionState": f"{options['EncryptionSupport']}d"}
    table = None
    for use in ("Association", "Propagation"):
        if current[f"DefaultRouteTable{use}"] == "enable" and not _default_table(gateway, use):
            table = table or _add_table(pick(gateway, "TransitGatewayId"))
            current[f"{use}DefaultRouteTableId"] = table[_TABLE]


@API.action
def create_transit_gateway(given: Record) -> Record:
    gateway = TRANSIT_GATEWAYS.create(
        without(given, "Options"), {"Options": _OPTIONS}, State="available", CreationTime=now()
    )
    _set_options(gateway, given.get("Options", {}))
    return {"TransitGateway": TRANSIT_GATEWAYS.show(gateway)}


@API.action
def modify_transit_gateway(given: Record) -> Record:
    gateway = TRANSIT_GATEWAYS.of(given)
    gateway.update(pick(given, "Description"))
    _set_options(gateway, given.get("Options", {}))
    return {"TransitGateway": TRANSIT_GATEWAYS.show(gateway)}


@API.action
def delete_transit_gateway(given: Record) -> Record:
    gateway, gateway_id = TRANSIT_GATEWAYS.of(given), given["TransitGatewayId"]
    if attached := [one[_ATTACHMENT] for one in TRANSIT_ATTACHMENTS.where(TransitGatewayId=gateway_id)]:
        raise Refusal(
            "IncorrectState", f"{gateway_id} has non-deleted Transit Gateway Attachments: {', '.join(attached)}."
        )
    for table in TRANSIT_TABLES.where(TransitGatewayId=gateway_id):
        TRANSIT_TABLES.delete(table)
    TRANSIT_GATEWAYS.delete(gateway, remains={"State": "deleted"})
    return {"TransitGateway": gateway | {"State": "deleting"}}


def _description(attachment: Record) -> str:
    return f"Network Interface for Transit Gateway Attachment {attachment[_ATTACHMENT]}"


def _check_subnets(vpc_id: str, subnet_ids: list[str]) -> None:
    subnets = list(map(SUBNETS.get, subnet_ids))
    if any(subnet["VpcId"] != vpc_id for subnet in subnets):
        raise invalid(f"The subnets must belong to {vpc_id}")
    if len({subnet["AvailabilityZone"] for subnet in subnets}) < len(subnets):
        raise Refusal("DuplicateSubnetsInSameZone", "Duplicate Subnets for same AZ")


def _place_interfaces(attachment: Record) -> None:
    remove_managed_interfaces(_description(attachment))
    for subnet_id in attachment["SubnetIds"]:
        add_managed_interface(subnet_id, _description(attachment), "transit_gateway", [])


def add_attachment(gateway: Record, resource_type: str, resource_id: str, given: Record) -> Record:
    owners = dict.fromkeys(("VpcOwnerId", "ResourceOwnerId", "TransitGatewayOwnerId"), account())
    defaults = owners | pick(gateway, "TransitGatewayId") | {"State": "available", "CreationTime": now()}
    attachment = TRANSIT_ATTACHMENTS.create(given, defaults, ResourceId=resource_id, ResourceType=resource_type)
    if table := _default_table(gateway, "Association"):
        attachment["Association"] = {_TABLE: table, "State": "associated"}
    if table := _default_table(gateway, "Propagation"):
        TRANSIT_TABLES.get(table)["Propagating"].append(attachment[_ATTACHMENT])
    return attachment


@API.action
def create_transit_gateway_vpc_attachment(given: Record) -> Record:
    gateway, vpc_id = TRANSIT_GATEWAYS.of(given), VPCS.of(given)["VpcId"]
    _check_subnets(vpc_id, given["SubnetIds"])
    if TRANSIT_ATTACHMENTS.where(**pick(given, "TransitGatewayId", "VpcId")):
        raise Refusal(
            "DuplicateTransitGatewayAttachment",
            f"{given['TransitGatewayId']} has non-deleted Transit Gateway Attachments with same VPC ID.",
        )
    attachment = add_attachment(gateway, "vpc", vpc_id, merged({"Options": _ATTACHMENT_OPTIONS}, given))
    _place_interfaces(attachment)
    return {"TransitGatewayVpcAttachment": TRANSIT_ATTACHMENTS.show(attachment)}


@API.action
def modify_transit_gateway_vpc_attachment(given: Record) -> Record:
    attachment = TRANSIT_ATTACHMENTS.of(given)
    subnets = changed(API.need(attachment, "SubnetIds"), given.get("AddSubnetIds"), given.get("RemoveSubnetIds"))
    _check_subnets(attachment["VpcId"], subnets)
    attachment.update(SubnetIds=subnets, Options=attachment["Options"] | given.get("Options", {}))
    _place_interfaces(attachment)
    return {"TransitGatewayVpcAttachment": TRANSIT_ATTACHMENTS.show(attachment)}


@API.action
def delete_transit_gateway_vpc_attachment(given: Record) -> Record:
    attachment = TRANSIT_ATTACHMENTS.of(given)
    for table in TRANSIT_TABLES.all():
        table["Propagating"] = changed(table["Propagating"], remove=[given[_ATTACHMENT]])
    remove_managed_interfaces(_description(attachment))
    TRANSIT_ATTACHMENTS.delete(attachment, remains={"State": "deleted"})
    return {"TransitGatewayVpcAttachment": attachment | {"State": "deleting"}}


@API.action
def create_transit_gateway_route_table(given: Record) -> Record:
    TRANSIT_GATEWAYS.of(given)
    return {"TransitGatewayRouteTable": TRANSIT_TABLES.show(_add_table(given))}


def _associated(table: Record) -> list[Record]:
    return TRANSIT_ATTACHMENTS.where(Association={_TABLE: table[_TABLE], "State": "associated"})


@API.action
def delete_transit_gateway_route_table(given: Record) -> Record:
    table = TRANSIT_TABLES.of(given)
    if _associated(table) or any(_table_view(table).values()):
        raise Refusal("IncorrectState", f"{table[_TABLE]} has associated attachments, or is a default route table.")
    TRANSIT_TABLES.delete(table)
    return {"TransitGatewayRouteTable": table | {"State": "deleting"}}


@API.action
def associate_transit_gateway_route_table(given: Record) -> Record:
    table, attachment = TRANSIT_TABLES.of(given), TRANSIT_ATTACHMENTS.of(given)
    if attachment.get("Association"):
        raise Refusal(
            "Resource.AlreadyAssociated",
            f"Transit Gateway Attachment {given[_ATTACHMENT]} is already associated to a route table.",
        )
    attachment["Association"] = {_TABLE: table[_TABLE], "State": "associated"}
    return {"Association": attachment | attachment["Association"]}


@API.action
def disassociate_transit_gateway_route_table(given: Record) -> Record:
    attachment = TRANSIT_ATTACHMENTS.of(given)
    if attachment not in _associated(TRANSIT_TABLES.of(given)):
        raise Refusal("InvalidAssociation.NotFound", f"{given[_ATTACHMENT]} is not associated with {given[_TABLE]}.")
    del attachment["Association"]
    return {"Association": attachment | given | {"State": "disassociating"}}


@API.action
def enable_transit_gateway_route_table_propagation(given: Record) -> Record:
    table, attachment = TRANSIT_TABLES.of(given), TRANSIT_ATTACHMENTS.of(given)
    table["Propagating"] = changed(table["Propagating"], add=[attachment[_ATTACHMENT]])
    return {"Propagation": attachment | given | {"State": "enabled"}}


@API.action
def disable_transit_gateway_route_table_propagation(given: Record) -> Record:
    table, attachment = TRANSIT_TABLES.of(given), TRANSIT_ATTACHMENTS.of(given)
    table["Propagating"] = changed(table["Propagating"], remove=[attachment[_ATTACHMENT]])
    return {"Propagation": attachment | given | {"State": "disabled"}}


@API.action
def get_transit_gateway_route_table_associations(given: Record) -> Record:
    found = [one | {"State": "associated"} for one in _associated(TRANSIT_TABLES.of(given))]
    return {"Associations": filtered(found, given, API.model.shape_for("TransitGatewayRouteTableAssociation"), {})}


@API.action
def get_transit_gateway_route_table_propagations(given: Record) -> Record:
    found = [TRANSIT_ATTACHMENTS.get(one) | {"State": "enabled"} for one in TRANSIT_TABLES.of(given)["Propagating"]]
    shape = API.model.shape_for("TransitGatewayRouteTablePropagation")
    return {"TransitGatewayRouteTablePropagations": filtered(found, given, shape, {})}


def _route_view(route: Record) -> Record:
    attachment = TRANSIT_ATTACHMENTS.store.get(route.get(_ATTACHMENT))
    targets = [attachment] if attachment else []
    return {
        "Type": "static",
        "State": "active" if targets else "blackhole",
        "TransitGatewayAttachments": targets,
    } | route


@API.action
def create_transit_gateway_route(given: Record) -> Record:
    table, cidr = TRANSIT_TABLES.of(given), str(network(given["DestinationCidrBlock"], "destinationCidrBlock"))
    if any(route["DestinationCidrBlock"] == cidr for route in table["Routes"]):
        raise Refusal(
            "RouteAlreadyExists", f"Route {cidr} already exists in Transit Gateway Route Table {table[_TABLE]}."
        )
    target = {} if given.get("Blackhole") else pick(TRANSIT_ATTACHMENTS.of(given), _ATTACHMENT)
    table["Routes"].append(route := {"DestinationCidrBlock": cidr} | target)
    return {"Route": _route_view(route)}


@API.action
def delete_transit_gateway_route(given: Record) -> Record:
    table, cidr = TRANSIT_TABLES.of(given), given["DestinationCidrBlock"]
    for route in table["Routes"]:
        if route["DestinationCidrBlock"] == cidr:
            table["Routes"].remove(route)
            return {"Route": _route_view(route) | {"State": "deleted"}}
    raise Refusal("InvalidRoute.NotFound", f"The route {cidr} does not exist in {table[_TABLE]}.")


@API.action
def search_transit_gateway_routes(given: Record) -> Record:
    table = TRANSIT_TABLES.of(given)
    propagated = [
        {"DestinationCidrBlock": cidr, _ATTACHMENT: one, "Type": "propagated"}
        for one in table["Propagating"]
        for vpc in VPCS.where(VpcId=TRANSIT_ATTACHMENTS.get(one)["ResourceId"])
        for cidr in ipv4_blocks(vpc)
    ]
    aliases = {"route-search.exact-match": "DestinationCidrBlock"}
    aliases["attachment.transit-gateway-attachment-id"] = _ATTACHMENT
    routes = list(map(_route_view, table["Routes"] + propagated))
    found = filtered(routes, given, API.model.shape_for("TransitGatewayRoute"), aliases)
    return {"Routes": found, "AdditionalRoutesAvailable": False}
