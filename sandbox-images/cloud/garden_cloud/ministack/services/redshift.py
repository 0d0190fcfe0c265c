"""Only Redshift's subnet groups, which modules for VPCs make beside their subnets."""

from ..refusals import Refusal
from .ec2.defaults import prepare
from .ec2.kinds import SUBNETS
from .query.api import Api
from .query.records import Record, as_dict, as_pairs, values, without

API = Api("redshift")
GROUPS = API.store("_subnet_groups")
handle_request = API.handle_request

_NAME = "ClusterSubnetGroupName"


def _group(name: str) -> Record:
    if name not in GROUPS:
        raise Refusal("ClusterSubnetGroupNotFoundFault", f"Cluster subnet group '{name}' not found.")
    group: Record = GROUPS[name]
    return group


def _with_subnets(given: Record) -> Record:
    prepare()
    if not all(subnet_id in SUBNETS.store for subnet_id in API.need(given, "SubnetIds")):
        raise Refusal("InvalidSubnet", f"Some input subnets in :[{', '.join(given['SubnetIds'])}] are invalid.")
    subnets = list(map(SUBNETS.get, given["SubnetIds"]))
    shown = [
        {"SubnetIdentifier": one["SubnetId"], "SubnetAvailabilityZone": {"Name": one["AvailabilityZone"]}}
        for one in subnets
    ]
    return given | {"Subnets": shown, "VpcId": subnets[0]["VpcId"], "SubnetGroupStatus": "Complete"}


@API.action
def create_cluster_subnet_group(given: Record) -> Record:
    if given[_NAME] in GROUPS:
        raise Refusal("ClusterSubnetGroupAlreadyExists", f"The Cluster subnet group '{given[_NAME]}' already exists.")
    GROUPS[given[_NAME]] = {"Tags": []} | _with_subnets(given)
    return {"ClusterSubnetGroup": GROUPS[given[_NAME]]}


@API.action
def modify_cluster_subnet_group(given: Record) -> Record:
    _group(given[_NAME]).update(_with_subnets(given))
    return {"ClusterSubnetGroup": GROUPS[given[_NAME]]}


@API.action
def describe_cluster_subnet_groups(given: Record) -> Record:
    return {"ClusterSubnetGroups": [_group(given[_NAME])] if _NAME in given else values(GROUPS)}


@API.action
def delete_cluster_subnet_group(given: Record) -> None:
    del GROUPS[_group(given[_NAME])[_NAME]]


@API.action
def create_tags(given: Record) -> None:
    group = _group(given["ResourceName"].rpartition(":")[2])
    group["Tags"] = as_pairs(as_dict(group["Tags"] + given["Tags"]))


@API.action
def delete_tags(given: Record) -> None:
    group = _group(given["ResourceName"].rpartition(":")[2])
    group["Tags"] = as_pairs(without(as_dict(group["Tags"]), *given["TagKeys"]))
