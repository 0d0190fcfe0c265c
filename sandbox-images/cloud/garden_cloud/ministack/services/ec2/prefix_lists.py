"""Managed prefix lists, with those that AWS keeps for its services."""

from ...refusals import Refusal
from ..query.records import Record, arn, pick, region
from .cidrs import network
from .kind import API, fixed_id, invalid
from .kinds import PREFIX_LISTS, ROUTE_TABLES, RULES

PREFIX_LISTS.described_by("DescribeManagedPrefixLists")


def _of_aws() -> list[Record]:
    services = {
        f"com.amazonaws.{region()}.s3": ("52.216.0.0/15", "54.231.0.0/16"),
        f"com.amazonaws.{region()}.dynamodb": ("3.218.180.0/22", "52.94.0.0/22"),
        "com.amazonaws.global.cloudfront.origin-facing": ("130.176.0.0/18", "15.158.0.0/16"),
    }
    return [
        {
            "PrefixListId": fixed_id("pl", name),
            "PrefixListArn": f"arn:aws:ec2:{region()}:aws:prefix-list/{fixed_id('pl', name)}",
            "PrefixListName": name,
            "OwnerId": "AWS",
            "AddressFamily": "IPv4",
            "State": "create-complete",
            "Entries": [{"Cidr": cidr} for cidr in cidrs],
        }
        for name, cidrs in services.items()
    ]


PREFIX_LISTS.provides(_of_aws)
PREFIX_LISTS.derives(lambda found: {"Cidrs": [entry["Cidr"] for entry in found["Entries"]]})


def _checked(prefix_list: Record) -> Record:
    for entry in prefix_list["Entries"]:
        network(entry["Cidr"], "cidr", 6 if prefix_list["AddressFamily"] == "IPv6" else 4)
    if len(prefix_list["Entries"]) > prefix_list["MaxEntries"]:
        raise Refusal(
            "PrefixListMaxEntriesExceeded", "You've reached the maximum number of entries for the prefix list."
        )
    return prefix_list


def _own(given: Record) -> Record:
    found = PREFIX_LISTS.of(given)
    if found["OwnerId"] == "AWS":
        raise invalid(f"The prefix list '{given['PrefixListId']}' is managed by AWS and cannot be changed.")
    return found


@API.action
def create_managed_prefix_list(given: Record) -> Record:
    made = PREFIX_LISTS.create(_checked({"Entries": []} | given), Version=1, State="create-complete")
    made["PrefixListArn"] = arn("ec2", f"prefix-list/{made['PrefixListId']}")
    return {"PrefixList": PREFIX_LISTS.show(made)}


@API.action
def modify_managed_prefix_list(given: Record) -> Record:
    found, added = _own(given), given.get("AddEntries", [])
    if given.get("CurrentVersion", found["Version"]) != found["Version"]:
        raise Refusal("PrefixListVersionMismatch", "The prefix list has the incorrect version number.")
    replaced = {entry["Cidr"] for entry in added + given.get("RemoveEntries", [])}
    entries = [entry for entry in found["Entries"] if entry["Cidr"] not in replaced] + added
    changes = {"Entries": entries, "Version": found["Version"] + bool(replaced), "State": "modify-complete"}
    found.update(_checked(found | pick(given, "PrefixListName", "MaxEntries") | changes))
    return {"PrefixList": PREFIX_LISTS.show(found)}


@API.action
def delete_managed_prefix_list(given: Record) -> Record:
    found, list_id = _own(given), given["PrefixListId"]
    routes = (route for table in ROUTE_TABLES.all() for route in table["Routes"])
    if RULES.where(PrefixListId=list_id) or any(route.get("DestinationPrefixListId") == list_id for route in routes):
        raise Refusal("DependencyViolation", f"The prefix list '{list_id}' has dependencies and cannot be deleted.")
    PREFIX_LISTS.delete(found)
    return {"PrefixList": found | {"State": "delete-complete"}}


@API.action
def get_managed_prefix_list_entries(given: Record) -> Record:
    return PREFIX_LISTS.of(given)


@API.action
def describe_prefix_lists(given: Record) -> Record:
    found = PREFIX_LISTS.select(given, given.get("PrefixListIds"))
    return {"PrefixLists": [one for one in found if one["OwnerId"] == "AWS"]}
