"""Internet, egress-only, VPN and customer gateways."""

from ...refusals import Refusal
from ..query.records import Record, changed
from .interfaces import public_association
from .kind import API, Kind, invalid
from .kinds import CUSTOMER_GATEWAYS, EGRESS_GATEWAYS, INTERFACES, INTERNET_GATEWAYS, ROUTE_TABLES, VPCS, VPN_GATEWAYS

INTERNET_GATEWAYS.described_by("DescribeInternetGateways")
EGRESS_GATEWAYS.described_by("DescribeEgressOnlyInternetGateways")
CUSTOMER_GATEWAYS.described_by("DescribeCustomerGateways")
VPN_GATEWAYS.described_by("DescribeVpnGateways")
VPN_GATEWAYS.filter_by({"attachment.vpc-id": "Attachments.VpcId", "attachment.state": "Attachments.State"})
VPN_GATEWAYS.derives(lambda gateway: {"VpcAttachments": gateway["Attachments"]})


def _attach(kind: Kind, given: Record, state: str) -> Record:
    gateway, vpc_id = kind.of(given), VPCS.of(given)["VpcId"]
    for attachment in gateway["Attachments"]:
        raise Refusal(
            "Resource.AlreadyAssociated",
            f"resource {gateway[kind.key]} is already attached to network {attachment['VpcId']}",
        )
    attachment = {"VpcId": vpc_id, "State": state}
    if kind.where(Attachments=[attachment]):
        if kind is VPN_GATEWAYS:
            raise Refusal(
                "VpnGatewayAttachmentLimitExceeded", "The maximum number of VPN gateway attachments has been reached."
            )
        raise invalid(f"Network {vpc_id} already has an internet gateway attached")
    gateway["Attachments"] = [attachment]
    return attachment


def _is_attached(gateway: Record, given: Record) -> bool:
    return any(one["VpcId"] == given["VpcId"] for one in gateway["Attachments"])


@API.action
def create_internet_gateway(given: Record) -> Record:
    return {"InternetGateway": INTERNET_GATEWAYS.show(INTERNET_GATEWAYS.create(given, Attachments=[]))}


@API.action
def attach_internet_gateway(given: Record) -> None:
    _attach(INTERNET_GATEWAYS, given, "available")


@API.action
def detach_internet_gateway(given: Record) -> None:
    gateway, vpc_id = INTERNET_GATEWAYS.of(given), given["VpcId"]
    if not _is_attached(gateway, given):
        raise Refusal(
            "Gateway.NotAttached", f"resource {given['InternetGatewayId']} is not attached to network {vpc_id}"
        )
    if any(map(public_association, INTERFACES.where(VpcId=vpc_id))):
        raise Refusal(
            "DependencyViolation",
            f"Network {vpc_id} has some mapped public address(es). "
            "Please unmap those public address(es) before detaching the gateway.",
        )
    gateway["Attachments"] = []


@API.action
def delete_internet_gateway(given: Record) -> None:
    gateway = INTERNET_GATEWAYS.of(given)
    if gateway["Attachments"]:
        raise Refusal(
            "DependencyViolation",
            f"The internetGateway '{given['InternetGatewayId']}' has dependencies and cannot be deleted.",
        )
    INTERNET_GATEWAYS.delete(gateway)


@API.action
def create_egress_only_internet_gateway(given: Record) -> Record:
    gateway = EGRESS_GATEWAYS.create(given, Attachments=[{"VpcId": VPCS.of(given)["VpcId"], "State": "attached"}])
    return {"EgressOnlyInternetGateway": EGRESS_GATEWAYS.show(gateway)}


@API.action
def delete_egress_only_internet_gateway(given: Record) -> Record:
    EGRESS_GATEWAYS.delete(EGRESS_GATEWAYS.of(given))
    return {"ReturnCode": True}


@API.action
def create_vpn_gateway(given: Record) -> Record:
    gateway = VPN_GATEWAYS.create(given, {"AmazonSideAsn": 64512}, State="available", Attachments=[])
    return {"VpnGateway": VPN_GATEWAYS.show(gateway)}


@API.action
def attach_vpn_gateway(given: Record) -> Record:
    return {"VpcAttachment": _attach(VPN_GATEWAYS, given, "attached")}


@API.action
def detach_vpn_gateway(given: Record) -> None:
    gateway = VPN_GATEWAYS.of(given)
    if not _is_attached(gateway, given):
        raise Refusal(
            "InvalidVpnGatewayAttachment.NotFound",
            f"The attachment with vpn gateway ID '{given['VpnGatewayId']}' and vpc ID '{given['VpcId']}' "
            "does not exist",
        )
    gateway["Attachments"] = []


@API.action
def delete_vpn_gateway(given: Record) -> None:
    gateway = VPN_GATEWAYS.of(given)
    if gateway["Attachments"]:
        raise Refusal("IncorrectState", "The VPN gateway is in use.")
    for table in ROUTE_TABLES.all():
        table["PropagatingVgws"] = changed(table["PropagatingVgws"], remove=[{"GatewayId": given["VpnGatewayId"]}])
    VPN_GATEWAYS.delete(gateway)


@API.action
def create_customer_gateway(given: Record) -> Record:
    defaults = {"IpAddress": given.get("PublicIp"), "BgpAsn": None if "BgpAsnExtended" in given else 65000}
    return {"CustomerGateway": CUSTOMER_GATEWAYS.show(CUSTOMER_GATEWAYS.create(given, defaults, State="available"))}


@API.action
def delete_customer_gateway(given: Record) -> None:
    CUSTOMER_GATEWAYS.delete(CUSTOMER_GATEWAYS.of(given))
