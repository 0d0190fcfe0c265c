"""Subnet, parameter and option groups, and subscriptions to events."""

from ministack.core.responses import AccountRegionScopedDict, get_account_id
from ministack.services import rds

from ....gateway.messages import Document
from ...refusals import Refusal
from .. import placement
from ..operations import Stock, existing
from ..query.records import arn, changed
from .api import api

_subscriptions = AccountRegionScopedDict()


@api.before("CreateDBSubnetGroup")
def _check_name_is_free(given: Document) -> None:
    name = given["DBSubnetGroupName"]
    if name in rds._subnet_groups:
        raise Refusal("DBSubnetGroupAlreadyExists", f"The DB subnet group '{name}' already exists.")


@api.before("CreateDBSubnetGroup", "ModifyDBSubnetGroup")
def _check_zones(given: Document) -> None:
    zones = placement.zones_of(given["SubnetIds"])
    if len(zones) == 1:
        raise Refusal(
            "DBSubnetGroupDoesNotCoverEnoughAZs",
            "The DB subnet group doesn't meet Availability Zone (AZ) coverage requirement. "
            f"Current AZ coverage: {zones[0]}. Add subnets to cover at least 2 AZs.",
        )


@api.before("DeleteDBSubnetGroup")
def _check_subnets_are_unused(given: Document) -> None:
    name = given["DBSubnetGroupName"]
    for user, instance in rds._instances.items():
        if instance["DBSubnetGroup"]["DBSubnetGroupName"] == name:
            raise Refusal(
                "InvalidDBSubnetGroupStateFault",
                f"Cannot delete the subnet group '{name}' "
                f"because at least one database instance: {user} is still using it.",
            )


@api.before("DeleteDBParameterGroup")
def _check_parameters_are_unused(given: Document) -> None:
    name = given["DBParameterGroupName"]
    if any(used["DBParameterGroupName"] == name for it in rds._instances.values() for used in it["DBParameterGroups"]):
        raise Refusal(
            "InvalidDBParameterGroupState",
            f"One or more database instances are still members of this parameter group {name}, "
            "so the group cannot be deleted",
        )


@api.on("ModifyOptionGroup")
def _modify_options(given: Document, _: Stock) -> Document:
    name = given["OptionGroupName"]
    group = existing(
        rds._option_groups, name, "OptionGroupNotFoundFault", f"Specified OptionGroupName: {name} not found."
    )
    options = {option["OptionName"]: option for option in group["Options"]}
    for option in given.get("OptionsToInclude", []):
        members = [{"VpcSecurityGroupId": member} for member in option.get("VpcSecurityGroupMemberships", [])]
        options[option["OptionName"]] = option | {
            "VpcSecurityGroupMemberships": members,
            "DBSecurityGroupMemberships": [],
        }
    group["Options"] = [option for key, option in options.items() if key not in given.get("OptionsToRemove", [])]
    return {"OptionGroup": group}


def _subscription(given: Document) -> Document:
    name = given["SubscriptionName"]
    return existing(_subscriptions, name, "SubscriptionNotFound", f"Event Subscription {name} not found.")


@api.on("CreateEventSubscription")
def _subscribe(given: Document, stock: Stock) -> Document:
    name = given["SubscriptionName"]
    if name in _subscriptions:
        raise Refusal("SubscriptionAlreadyExist", f"Event Subscription {name} already exists.")
    _subscriptions[name] = {
        "CustSubscriptionId": name,
        "CustomerAwsId": get_account_id(),
        "EventSubscriptionArn": arn("rds", f"es:{name}"),
        "Status": "active",
        "Enabled": True,
        "SourceIdsList": given.get("SourceIds", []),
    }
    rds._tags[arn("rds", f"es:{name}")] = given.get("Tags", [])
    return _modify_subscription(given, stock)


@api.on("ModifyEventSubscription")
def _modify_subscription(given: Document, _: Stock) -> Document:
    subscription = _subscription(given)
    subscription.update(api.settings("EventSubscription", given))
    subscription["EventCategoriesList"] = given.get("EventCategories", subscription.get("EventCategoriesList"))
    return {"EventSubscription": subscription}


@api.on("AddSourceIdentifierToSubscription")
def _add_source(given: Document, _: Stock) -> Document:
    subscription = _subscription(given)
    subscription["SourceIdsList"] = changed(subscription["SourceIdsList"], add=[given["SourceIdentifier"]])
    return {"EventSubscription": subscription}


@api.on("RemoveSourceIdentifierFromSubscription")
def _remove_source(given: Document, _: Stock) -> Document:
    subscription = _subscription(given)
    subscription["SourceIdsList"] = changed(subscription["SourceIdsList"], remove=[given["SourceIdentifier"]])
    return {"EventSubscription": subscription}


@api.on("DescribeEventSubscriptions")
def _describe_subscriptions(given: Document, _: Stock) -> Document:
    return {
        "EventSubscriptionsList": [_subscription(given)] if "SubscriptionName" in given else _subscriptions.values()
    }


@api.on("DeleteEventSubscription")
def _unsubscribe(given: Document, _: Stock) -> Document:
    subscription = _subscription(given)
    del _subscriptions[given["SubscriptionName"]]
    rds._tags.pop(subscription["EventSubscriptionArn"], None)
    return {"EventSubscription": subscription}
