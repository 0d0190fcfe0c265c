"""Regions and their availability zones."""

from ..query.records import Record, region, stock
from .filters import filtered
from .kind import API, invalid

_LETTERS = {
    "us-east-1": "abcdef",
    "us-west-2": "abcd",
    "ap-northeast-1": "acd",
    "ap-northeast-2": "abcd",
    "ca-central-1": "abd",
}


def zones() -> dict[str, str]:
    """The id of each zone of the region, by its name."""
    names = (region() + letter for letter in _LETTERS.get(region(), "abc"))
    return {name: stock("ec2")._az_id_for_zone_name(name) for name in names}


def zone_in(given: Record) -> str | None:
    """The zone that a request gives by name or by id, whether or not there is one."""
    zone_id = given.get("AvailabilityZoneId")
    named = {value: name for name, value in zones().items()}
    return given.get("AvailabilityZone") or named.get(zone_id or "", zone_id) or None


@API.action
def describe_availability_zones(given: Record) -> Record:
    names, ids = given.get("ZoneNames", []), given.get("ZoneIds", [])
    if unknown := [one for one in names + ids if one not in (*zones(), *zones().values())]:
        raise invalid(f"Invalid availability zone: [{', '.join(unknown)}]")
    found = [
        {
            "ZoneName": name,
            "ZoneId": zone_id,
            "ZoneType": "availability-zone",
            "State": "available",
            "OptInStatus": "opt-in-not-required",
            "RegionName": region(),
            "GroupName": f"{region()}-zg-1",
            "NetworkBorderGroup": region(),
            "Messages": [],
        }
        for name, zone_id in zones().items()
        if name in names or zone_id in ids or not (names or ids)
    ]
    return {"AvailabilityZones": filtered(found, given, API.model.shape_for("AvailabilityZone"), {})}


@API.action
def describe_regions(given: Record) -> Record:
    found = [
        {"RegionName": name, "Endpoint": f"ec2.{name}.amazonaws.com", "OptInStatus": status}
        for name, status in stock("ec2")._AWS_REGIONS
        if name in (given.get("RegionNames") or [name])
    ]
    return {"Regions": filtered(found, given, API.model.shape_for("Region"), {})}
