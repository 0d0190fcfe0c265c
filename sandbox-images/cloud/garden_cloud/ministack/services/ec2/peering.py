"""VPC peering. The two sides share one record, which may be in two accounts or regions."""

from ...refusals import Refusal
from ..query.records import Record, account, pick, region
from .cidrs import ipv4_blocks, network, overlaps
from .kind import API
from .kinds import PEERINGS, VPCS

_SIDES = ("Requester", "Accepter")

PEERINGS.described_by("DescribeVpcPeeringConnections")


def _side(vpc_id: str, owner: str, place: str) -> Record:
    vpc = VPCS.store.get_scoped(owner, place, vpc_id)
    blocks = [{"CidrBlock": cidr} for cidr in ipv4_blocks(vpc)] if vpc else []
    side = {"VpcId": vpc_id, "OwnerId": owner, "Region": place, "CidrBlockSet": blocks}
    return side | (blocks[0] if blocks else {}) | {"PeeringOptions": {"AllowDnsResolutionFromRemoteVpc": False}}


def _blocks(side: Record) -> list[str]:
    return [one["CidrBlock"] for one in side["CidrBlockSet"]]


@API.action
def create_vpc_peering_connection(given: Record) -> Record:
    requester = _side(VPCS.of(given)["VpcId"], account(), region())
    accepter = _side(
        API.need(given, "PeerVpcId"), given.get("PeerOwnerId") or account(), given.get("PeerRegion") or region()
    )
    status = {"Code": "pending-acceptance", "Message": f"Pending Acceptance by {accepter['OwnerId']}"}
    if not _blocks(accepter) or any(overlaps(network(cidr), _blocks(requester)) for cidr in _blocks(accepter)):
        status = {"Code": "failed", "Message": "Failed due to incorrect VPC-ID, Account ID, or overlapping CIDR range"}
    peering = PEERINGS.create(
        pick(given, "TagSpecifications"), RequesterVpcInfo=requester, AccepterVpcInfo=accepter, Status=status
    )
    PEERINGS.store.set_scoped(accepter["OwnerId"], accepter["Region"], peering["VpcPeeringConnectionId"], peering)
    return {"VpcPeeringConnection": PEERINGS.show(peering)}


@API.action
def accept_vpc_peering_connection(given: Record) -> Record:
    peering, peering_id = PEERINGS.of(given), given["VpcPeeringConnectionId"]
    accepter = peering["AccepterVpcInfo"]
    if (accepter["OwnerId"], accepter["Region"]) != (account(), region()):
        raise Refusal("OperationNotPermitted", f"User {account()} cannot accept peering {peering_id}")
    if peering["Status"]["Code"] == "failed":
        raise Refusal(
            "InvalidStateTransition",
            f"Invalid state transition for {peering_id}, attempted to transition from failed to active",
        )
    peering["Status"] = {"Code": "active", "Message": "Active"}
    return {"VpcPeeringConnection": PEERINGS.show(peering)}


@API.action
def modify_vpc_peering_connection_options(given: Record) -> Record:
    peering = PEERINGS.of(given)
    if peering["Status"]["Code"] != "active":
        raise Refusal(
            "OperationNotPermitted",
            f"Peering {given['VpcPeeringConnectionId']} is not active. Peering options can be added only "
            "to active peerings.",
        )
    for side in _SIDES:
        peering[f"{side}VpcInfo"]["PeeringOptions"].update(given.get(f"{side}PeeringConnectionOptions", {}))
    return given


@API.action
def delete_vpc_peering_connection(given: Record) -> None:
    peering = PEERINGS.of(given)
    PEERINGS.delete(peering)
    for side in (peering[f"{name}VpcInfo"] for name in _SIDES):
        PEERINGS.store.pop_scoped(side["OwnerId"], side["Region"], given["VpcPeeringConnectionId"], None)
