import base64
import time
import uuid
from typing import Any

from ministack.core.responses import AccountRegionScopedDict, get_region
from ministack.services import eks

from ...gateway.messages import Document
from ..refusals import Refusal
from . import placement
from .ec2.security_groups import add_group, remove_group
from .operations import Operations, Stock, existing
from .query.records import arn, changed

api = Operations("eks")

_VERSION = "1.34"
_LOG_TYPES = ["api", "audit", "authenticator", "controllerManager", "scheduler"]
_ADDON_VERSIONS = {"coredns": "v1.12.3", "kube-proxy": "v1.34.0", "vpc-cni": "v1.20.4", "aws-ebs-csi-driver": "v1.51.1"}
_NOT_FOUND = "ResourceNotFoundException"

_profiles = AccountRegionScopedDict()
_updates = AccountRegionScopedDict()


def patch(module: Any) -> None:
    api.install(module)


def _cluster(given: Document) -> Document:
    name = given.get("clusterName") or given["name"]
    return existing(eks._clusters, name, _NOT_FOUND, f"No cluster found for name: {name}.")


def _nodegroup(given: Document) -> Document:
    name = given["nodegroupName"]
    return existing(
        eks._nodegroups, f"{given['clusterName']}/{name}", _NOT_FOUND, f"No node group found for name: {name}."
    )


def _profile(given: Document) -> Document:
    name = given["fargateProfileName"]
    return existing(_profiles, (given["clusterName"], name), _NOT_FOUND, f"No Fargate Profile found with name: {name}.")


def _set_cluster(cluster: Document, given: Document) -> None:
    settings = api.settings("Cluster", given)
    enabled = [kind for setup in cluster["logging"]["clusterLogging"] if setup["enabled"] for kind in setup["types"]]
    for setup in settings.pop("logging", {}).get("clusterLogging", []):
        kinds = setup.get("types", [])
        enabled = changed(enabled, add=kinds) if setup.get("enabled") else changed(enabled, remove=kinds)
    setups = [{"types": enabled, "enabled": True}, {"types": changed(_LOG_TYPES, remove=enabled), "enabled": False}]
    cluster["logging"] = {"clusterLogging": [setup for setup in setups if setup["types"]]}
    for name, value in settings.items():
        cluster[name] = cluster.get(name, {}) | value if isinstance(value, dict) else value


@api.on("CreateCluster")
def _create_cluster(given: Document, stock: Stock) -> Document:
    subnet_ids = given["resourcesVpcConfig"].get("subnetIds", [])
    subnets = [placement.subnet(subnet_id) for subnet_id in subnet_ids]
    if None in subnets:
        raise Refusal("InvalidParameterException", f"The subnet ID '{subnet_ids[subnets.index(None)]}' does not exist")
    if len(placement.zones_of(subnet_ids)) < 2:
        raise Refusal("InvalidParameterException", "Subnets specified must be in at least two different AZs")
    stock(version=given.get("version", _VERSION), logging=None)
    cluster, host = _cluster(given), uuid.uuid4().hex.upper()
    vpc_id = (subnets[0] or {})["VpcId"]
    purpose = "EKS created security group applied to ENI that is attached to EKS Control Plane master nodes"
    group = add_group(
        {"GroupName": f"eks-cluster-sg-{given['name']}-{host[:9]}", "Description": purpose, "VpcId": vpc_id}
    )
    cluster["resourcesVpcConfig"].update(vpcId=vpc_id, clusterSecurityGroupId=group["GroupId"])
    cluster.update(
        endpoint=f"https://{host}.gr7.{get_region()}.eks.amazonaws.com",
        identity={"oidc": {"issuer": f"https://oidc.eks.{get_region()}.amazonaws.com/id/{host}"}},
        certificateAuthority={"data": base64.b64encode(b"No Kubernetes runs in this sandbox.").decode()},
        accessConfig={"authenticationMode": "CONFIG_MAP"},
        upgradePolicy={"supportType": "EXTENDED"},
    )
    _set_cluster(cluster, given)
    return {"cluster": cluster}


@api.on("UpdateClusterConfig", "UpdateClusterVersion")
def _update_cluster(given: Document, _: Stock) -> Document:
    cluster = _cluster(given)
    old, new = cluster["version"], given.get("version")
    if new and new != f"1.{int(old.rpartition('.')[2]) + 1}":
        raise Refusal("InvalidParameterException", f"Unsupported Kubernetes minor version update from {old} to {new}")
    _set_cluster(cluster, given)
    return _finished({"type": "VersionUpdate" if new else "ConfigUpdate"})


@api.on("DeleteCluster")
def _delete_cluster(given: Document, stock: Stock) -> Document:
    for kind, store in (("nodegroups", eks._nodegroups), ("Fargate profiles", _profiles)):
        if any(part["clusterName"] == given["name"] for part in store.values()):
            raise Refusal("ResourceInUseException", f"Cluster has {kind} attached", 409)
    if group := placement.security_group(_cluster(given)["resourcesVpcConfig"]["clusterSecurityGroupId"]):
        remove_group(group)
    for key in [key for key, addon in eks._addons.items() if addon["clusterName"] == given["name"]]:
        del eks._addons[key]
    return stock()


@api.on("CreateNodegroup")
def _create_nodegroup(given: Document, stock: Stock) -> Document:
    stock()
    group = _nodegroup(given)
    group.update(amiType="AL2023_x86_64_STANDARD", updateConfig={"maxUnavailable": 1}, releaseVersion=_release(group))
    if "launchTemplate" in given:
        group["diskSize"] = None
    group.update(api.settings("Nodegroup", given))
    return {"nodegroup": group}


def _release(group: Document) -> str:
    return f"{group['version']}.0-20260101"


@api.on("UpdateNodegroupConfig")
def _update_nodegroup(given: Document, _: Stock) -> Document:
    group, settings = _nodegroup(given), api.settings("Nodegroup", given)
    labels, taints = given.get("labels", {}), given.get("taints", {})
    kept = {key: value for key, value in group["labels"].items() if key not in labels.get("removeLabels", [])}
    added = taints.get("addOrUpdateTaints", [])
    gone = [(taint.get("key"), taint.get("effect")) for taint in taints.get("removeTaints", []) + added]
    group.update(
        settings,
        scalingConfig=group["scalingConfig"] | given.get("scalingConfig", {}),
        labels=kept | labels.get("addOrUpdateLabels", {}),
        taints=[taint for taint in group["taints"] if (taint.get("key"), taint.get("effect")) not in gone] + added,
    )
    return _finished({"type": "ConfigUpdate"})


@api.on("UpdateNodegroupVersion")
def _upgrade_nodegroup(given: Document, _: Stock) -> Document:
    group = _nodegroup(given)
    group.update(api.settings("Nodegroup", given))
    group["releaseVersion"] = given.get("releaseVersion", _release(group))
    return _finished({"type": "VersionUpdate"})


def _finished(update: Document) -> Document:
    update = {"id": str(uuid.uuid4()), "status": "Successful", "createdAt": time.time()} | update
    _updates[update["id"]] = update
    return {"update": update}


@api.on("UpdateAddon", "AssociateEncryptionConfig", "AssociateIdentityProviderConfig")
def _note_update(_: Document, stock: Stock) -> Document:
    reply = stock()
    return reply | _finished(reply["update"] | {"status": "Successful"})


@api.on("DescribeUpdate")
def _describe_update(given: Document, _: Stock) -> Document:
    return {"update": existing(_updates, given["updateId"], _NOT_FOUND, f"No update found for ID: {given['updateId']}")}


def _addon_version(name: str) -> str:
    return f"{_ADDON_VERSIONS.get(name, 'v1.0.0')}-eksbuild.1"


@api.on("CreateAddon")
def _create_addon(given: Document, stock: Stock) -> Document:
    return stock(addonVersion=given.get("addonVersion") or _addon_version(given["addonName"]))


@api.on("DescribeAddonVersions")
def _describe_addon_versions(given: Document, _: Stock) -> Document:
    fits = [{"clusterVersion": given.get("kubernetesVersion", _VERSION), "defaultVersion": True}]
    return {
        "addons": [
            {"addonName": name, "addonVersions": [{"addonVersion": _addon_version(name), "compatibilities": fits}]}
            for name in ([given["addonName"]] if "addonName" in given else _ADDON_VERSIONS)
        ]
    }


@api.on("CreateFargateProfile")
def _create_profile(given: Document, _: Stock) -> Document:
    key = _cluster(given)["name"], given["fargateProfileName"]
    if key in _profiles:
        raise Refusal("ResourceInUseException", "A Fargate Profile already exists with this name in this cluster.", 409)
    profile_arn = arn("eks", f"fargateprofile/{'/'.join(key)}/{uuid.uuid4()}")
    _profiles[key] = given | {"fargateProfileArn": profile_arn, "status": "ACTIVE", "createdAt": time.time()}
    eks._tags[profile_arn] = given.get("tags", {})
    return {"fargateProfile": _profiles[key]}


@api.on("DescribeFargateProfile")
def _describe_profile(given: Document, _: Stock) -> Document:
    return {"fargateProfile": _profile(given)}


@api.on("ListFargateProfiles")
def _list_profiles(given: Document, _: Stock) -> Document:
    return {"fargateProfileNames": [name for cluster, name in _profiles if cluster == _cluster(given)["name"]]}


@api.on("DeleteFargateProfile")
def _delete_profile(given: Document, _: Stock) -> Document:
    profile = _profile(given)
    del _profiles[given["clusterName"], given["fargateProfileName"]]
    eks._tags.pop(profile["fargateProfileArn"], None)
    return {"fargateProfile": profile | {"status": "DELETING"}}


_ARNS = ("arn", "nodegroupArn", "addonArn", "accessEntryArn", "associationArn", "fargateProfileArn")


@api.on("ListTagsForResource", "TagResource", "UntagResource")
def _tag(given: Document, _: Stock) -> Document:
    stores = eks._clusters, eks._nodegroups, eks._addons, eks._access_entries, eks._pod_identity_associations
    records = [record for store in (*stores, eks._idp_configs, _profiles) for record in store.values()]
    named = given["resourceArn"]
    if not any(record.get(name) == named for record in records for name in _ARNS):
        raise Refusal("NotFoundException", f"The resource {named} does not exist.", 404)
    tags = eks._tags.get(named, {}) | given.get("tags", {})
    eks._tags[named] = {key: value for key, value in tags.items() if key not in given.get("tagKeys", [])}
    return {"tags": eks._tags[named]}


@api.view("Cluster|Nodegroup|Addon|AccessEntry|PodIdentityAssociation|FargateProfile")
def _show_current_tags(found: Document) -> None:
    found["tags"] = eks._tags.get(next(found[name] for name in _ARNS if name in found), {})
