from typing import Any

from ministack.core.responses import get_region
from ministack.services import elasticache

from ...gateway.messages import Document
from .operations import Operations, Stock
from .replies import xml_members

api = Operations("elasticache")


def patch(module: Any) -> None:
    module._cluster_xml_inner = lambda cluster: xml_members(api.shape("CacheCluster"), cluster)
    module._rg_xml = lambda group: xml_members(api.shape("ReplicationGroup"), group)
    api.install(module)


def _apply(cluster: Document, given: Document) -> None:
    cluster.update(api.settings("CacheCluster", given), ARN=cluster["CacheClusterArn"])
    cluster["PreferredMaintenanceWindow"] = cluster["PreferredMaintenanceWindow"].lower()
    # Terraform reads a version's last part as the patch level.
    if cluster["EngineVersion"].count(".") < 2:
        cluster["EngineVersion"] = cluster["EngineVersion"].replace(".x", ".2") + ".0"
    if groups := given.get("SecurityGroupIds"):
        cluster["SecurityGroups"] = [{"SecurityGroupId": group, "Status": "active"} for group in groups]
    if name := given.get("CacheParameterGroupName"):
        cluster["CacheParameterGroup"]["CacheParameterGroupName"] = name
    for node in cluster["CacheNodes"]:
        node.update(CustomerAvailabilityZone=cluster["PreferredAvailabilityZone"])
        _place(node["Endpoint"], cluster["CacheClusterId"], given)
    if cluster["Engine"] == "memcached":
        cluster["ConfigurationEndpoint"] = cluster["CacheNodes"][0]["Endpoint"]


def _place(endpoint: Document, name: str, given: Document) -> None:
    endpoint.update(
        Address=f"{name}.garden.{get_region()}.cache.amazonaws.com", Port=given.get("Port", endpoint["Port"])
    )


@api.on("CreateCacheCluster", "ModifyCacheCluster")
def _set_cluster(given: Document, stock: Stock) -> Document:
    stock()
    cluster = elasticache._clusters[given["CacheClusterId"]]
    _apply(cluster, given)
    return {"CacheCluster": cluster}


@api.on("CreateReplicationGroup", "ModifyReplicationGroup")
def _set_group(given: Document, stock: Stock) -> Document:
    stock()
    group = elasticache._replication_groups[given["ReplicationGroupId"]]
    group.update(api.settings("ReplicationGroup", given))
    for name in group["MemberClusters"]:
        _apply(elasticache._clusters[name], given)
    for shard in group["NodeGroups"]:
        _place(shard["PrimaryEndpoint"], f"master.{given['ReplicationGroupId']}", given)
        _place(shard["ReaderEndpoint"], f"replica.{given['ReplicationGroupId']}", given)
    return {"ReplicationGroup": group}


@api.on("DescribeCacheParameters")
def _describe_parameters(given: Document, stock: Stock) -> Document:
    found = stock().get("Parameters", [])
    return {"Parameters": [parameter for parameter in found if given.get("Source") in (None, parameter["Source"])]}


@api.on("ResetCacheParameterGroup")
def _reset_parameters(given: Document, stock: Stock) -> Document:
    reply = stock()
    parameters = elasticache._param_group_params[given["CacheParameterGroupName"]]
    for name in [parameter.get("ParameterName") for parameter in given.get("ParameterNameValues", [])]:
        if parameters.get(name, {}).get("Source") == "user":
            del parameters[name]
    return reply
