"""DHCP option sets."""

from ...refusals import Refusal
from ..query.records import Record
from .kind import API
from .kinds import DHCP_OPTIONS, VPCS

DHCP_OPTIONS.described_by("DescribeDhcpOptions")
DHCP_OPTIONS.filter_by({"value": "DhcpConfigurations.Values.Value"})


@API.action
def create_dhcp_options(given: Record) -> Record:
    settings = [
        one | {"Values": [{"Value": value} for value in one.get("Values", [])]} for one in given["DhcpConfigurations"]
    ]
    return {"DhcpOptions": DHCP_OPTIONS.show(DHCP_OPTIONS.create(given, DhcpConfigurations=settings))}


@API.action
def associate_dhcp_options(given: Record) -> None:
    if given["DhcpOptionsId"] != "default":
        DHCP_OPTIONS.of(given)
    VPCS.of(given)["DhcpOptionsId"] = given["DhcpOptionsId"]


@API.action
def delete_dhcp_options(given: Record) -> None:
    options, options_id = DHCP_OPTIONS.of(given), given["DhcpOptionsId"]
    if VPCS.where(DhcpOptionsId=options_id):
        raise Refusal("DependencyViolation", f"The dhcpOptions '{options_id}' has dependencies and cannot be deleted.")
    DHCP_OPTIONS.delete(options)
