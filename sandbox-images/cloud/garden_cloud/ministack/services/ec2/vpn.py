"""Site-to-site VPN connections. Their tunnels stay down, since nothing is at the other end."""

import secrets
from xml.sax.saxutils import escape

from ...refusals import Refusal
from ..query.records import Record, changed, merged, now, pick, without
from .cidrs import network
from .interfaces import new_public_address
from .kind import API, invalid
from .kinds import CUSTOMER_GATEWAYS, TRANSIT_ATTACHMENTS, TRANSIT_GATEWAYS, VPN_CONNECTIONS, VPN_GATEWAYS
from .transit import add_attachment, delete_transit_gateway_vpc_attachment

_OPTIONS = {
    "EnableAcceleration": False,
    "StaticRoutesOnly": False,
    "LocalIpv4NetworkCidr": "0.0.0.0/0",
    "RemoteIpv4NetworkCidr": "0.0.0.0/0",
    "OutsideIpAddressType": "PublicIpv4",
    "TunnelInsideIpVersion": "ipv4",
    "TunnelBandwidth": "standard",
}
# The answer spells these otherwise than the request.
_SHOWN_AS = {
    "DPDTimeoutSeconds": "DpdTimeoutSeconds",
    "DPDTimeoutAction": "DpdTimeoutAction",
    "IKEVersions": "IkeVersions",
}

VPN_CONNECTIONS.described_by("DescribeVpnConnections")


def _tunnel(base: Record, wanted: Record) -> Record:
    tunnel = merged(base, {_SHOWN_AS.get(name, name): value for name, value in wanted.items()})
    if network(tunnel["TunnelInsideCidr"], "tunnelInsideCidr", 4).prefixlen != 30:
        raise invalid(f"Value ({tunnel['TunnelInsideCidr']}) for parameter tunnelInsideCidr is invalid.")
    return tunnel


def _new_tunnel(place: int) -> Record:
    return {
        "OutsideIpAddress": new_public_address(),
        "TunnelInsideCidr": f"169.254.{10 + place}.{4 * secrets.randbelow(64)}/30",
        "PreSharedKey": f"k{secrets.token_hex(15)}",
        "LogOptions": {"CloudWatchLogOptions": {"LogEnabled": False}},
    }


def _configuration(tunnel: Record) -> str:
    """As much of AWS's document as Terraform reads."""
    inside = network(tunnel["TunnelInsideCidr"])
    ours, theirs = (
        f"<tunnel_inside_address><ip_address>{inside[n]}</ip_address></tunnel_inside_address>" for n in (1, 2)
    )
    outside = f"<tunnel_outside_address><ip_address>{tunnel['OutsideIpAddress']}</ip_address></tunnel_outside_address>"
    return (
        f"<ipsec_tunnel><customer_gateway>{theirs}</customer_gateway><vpn_gateway>{outside}{ours}</vpn_gateway>"
        f"<ike><pre_shared_key>{escape(tunnel['PreSharedKey'])}</pre_shared_key></ike></ipsec_tunnel>"
    )


@VPN_CONNECTIONS.derives
def _view(connection: Record) -> Record:
    tunnels = connection["Options"]["TunnelOptions"]
    down = {"Status": "DOWN", "AcceptedRouteCount": 0, "LastStatusChange": connection["CreateTime"]}
    return {
        "CustomerGatewayConfiguration": f"<vpn_connection>{''.join(map(_configuration, tunnels))}</vpn_connection>",
        "VgwTelemetry": [pick(tunnel, "OutsideIpAddress") | down for tunnel in tunnels],
    }


@API.action
def create_vpn_connection(given: Record) -> Record:
    CUSTOMER_GATEWAYS.of(given)
    kind = TRANSIT_GATEWAYS if given.get("TransitGatewayId") else VPN_GATEWAYS
    gateway, options = kind.of(given), given.get("Options", {})
    wanted: list[Record] = [*options.get("TunnelOptions", []), {}, {}][:2]
    tunnels = [_tunnel(_new_tunnel(place), one) for place, one in enumerate(wanted)]
    defaults = {"Category": "VPN", "State": "available", "CreateTime": now(), "Routes": []}
    connection = VPN_CONNECTIONS.create(given, defaults, Options=_OPTIONS | options | {"TunnelOptions": tunnels})
    if kind is TRANSIT_GATEWAYS:
        add_attachment(gateway, "vpn", connection["VpnConnectionId"], {})
    return {"VpnConnection": VPN_CONNECTIONS.show(connection)}


@API.action
def modify_vpn_connection_options(given: Record) -> Record:
    connection = VPN_CONNECTIONS.of(given)
    connection["Options"].update(without(given, "VpnConnectionId"))
    return {"VpnConnection": VPN_CONNECTIONS.show(connection)}


@API.action
def modify_vpn_tunnel_options(given: Record) -> Record:
    connection, address = VPN_CONNECTIONS.of(given), given["VpnTunnelOutsideIpAddress"]
    for tunnel in connection["Options"]["TunnelOptions"]:
        if tunnel["OutsideIpAddress"] == address:
            tunnel.update(_tunnel(tunnel, given["TunnelOptions"]))
            return {"VpnConnection": VPN_CONNECTIONS.show(connection)}
    raise invalid(f"Value ({address}) for parameter vpnTunnelOutsideIpAddress is invalid.")


@API.action
def delete_vpn_connection(given: Record) -> None:
    VPN_CONNECTIONS.delete(VPN_CONNECTIONS.of(given), remains={"State": "deleted"})
    for attachment in TRANSIT_ATTACHMENTS.where(ResourceId=given["VpnConnectionId"]):
        delete_transit_gateway_vpc_attachment(attachment)


def _route(given: Record) -> Record:
    return pick(given, "DestinationCidrBlock") | {"Source": "Static", "State": "available"}


@API.action
def create_vpn_connection_route(given: Record) -> None:
    connection = VPN_CONNECTIONS.of(given)
    network(given["DestinationCidrBlock"], "destinationCidrBlock")
    connection["Routes"] = changed(connection["Routes"], add=[_route(given)])


@API.action
def delete_vpn_connection_route(given: Record) -> None:
    routes = VPN_CONNECTIONS.of(given)["Routes"]
    if _route(given) not in routes:
        raise Refusal("InvalidRoute.NotFound", f"The route '{given['DestinationCidrBlock']}' does not exist")
    routes.remove(_route(given))
