"""Instances and clusters: what they are given goes into MiniStack's records, which have AWS's shapes."""

import json
import re
import secrets
import uuid
from typing import Any

from ministack.core.responses import get_region
from ministack.services import rds, secretsmanager

from ....gateway.messages import Document
from ... import calls
from ...refusals import Refusal
from .. import placement
from ..kms import key_arn
from ..operations import Stock, existing
from ..query.records import arn, changed
from .api import api
from .engines import family_of, full_version, series_of

_NEW_INSTANCE = ("CreateDBInstance", "CreateDBInstanceReadReplica", "RestoreDBInstanceFromDBSnapshot")
_RENAMED = {"EnableCloudwatchLogsExports": "EnabledCloudwatchLogsExports", "Domain": "", "DBSecurityGroups": ""}
_FROM_CLUSTER = (
    *("Engine", "EngineVersion", "StorageEncrypted", "KmsKeyId", "VpcSecurityGroups", "BackupRetentionPeriod"),
    *("PreferredBackupWindow", "IAMDatabaseAuthenticationEnabled", "EnabledCloudwatchLogsExports"),
)
# MiniStack starts a replica as a copy of its source's record.
_NOT_REPLICATED = {
    "MasterUserSecret": None,
    "BackupRetentionPeriod": 0,
    "MultiAZ": False,
    "MonitoringInterval": 0,
    "MonitoringRoleArn": None,
    "PerformanceInsightsEnabled": False,
    "IAMDatabaseAuthenticationEnabled": False,
    "EnabledCloudwatchLogsExports": None,
}
# Without ApplyImmediately these wait for a maintenance window, which never comes here.
_DEFERRED = ("DBInstanceClass", "AllocatedStorage", "EngineVersion", "MultiAZ", "StorageType", "Iops")


@api.before(*_NEW_INSTANCE, "CreateDBCluster", "ModifyDBInstance", "ModifyDBCluster")
def _check(given: Document) -> None:
    password = given.get("MasterUserPassword")
    invalid = "The parameter MasterUserPassword is not a valid password"
    if password and len(password) < 8:
        raise Refusal("InvalidParameterValue", f"{invalid} because it is shorter than 8 characters.")
    if password and not re.fullmatch(r'(?:(?![/@"])[!-~])+', password):
        allowed = "Only printable ASCII characters besides '/', '@', '\"', ' ' may be used."
        raise Refusal("InvalidParameterValue", f"{invalid}. {allowed}")
    if "Engine" in given:
        full_version(given["Engine"], given.get("EngineVersion", ""))
    subnets = _subnet_group(given)
    for group_id in given.get("VpcSecurityGroupIds", []):
        group = placement.security_group(group_id)
        if not group:
            raise Refusal("InvalidParameterValue", f"Invalid security group , groupId= {group_id}, groupName=.")
        if subnets and group["VpcId"] != subnets["VpcId"]:
            raise Refusal(
                "InvalidParameterCombination",
                "The DB instance and EC2 security group are in different VPCs. "
                f"The DB instance is in {subnets['VpcId']} and the EC2 security group is in {group['VpcId']}",
            )


def _subnet_group(given: Document) -> Document | None:
    name = given.get("DBSubnetGroupName") or "default"
    if name == "default":
        return None
    return existing(rds._subnet_groups, name, "DBSubnetGroupNotFoundFault", f"DBSubnetGroup '{name}' not found.")


def _settings(shape: str, given: Document) -> Document:
    renamed = {_RENAMED.get(name, re.sub(r"^Enable(.*)", r"\1Enabled", name)): value for name, value in given.items()}
    settings = api.settings(shape, renamed)
    # Either may be an ARN.
    return {
        name: value for name, value in settings.items() if name not in ("DBInstanceIdentifier", "DBClusterIdentifier")
    }


def _apply(record: Document, settings: Document, given: Document) -> None:
    for name, value in settings.items():
        record[name] = (record.get(name) or {}) | value if isinstance(value, dict) else value
    if "EngineVersion" in settings:
        record["EngineVersion"] = full_version(record["Engine"], settings["EngineVersion"])
    record["PreferredMaintenanceWindow"] = record["PreferredMaintenanceWindow"].lower()
    if logs := given.get("CloudwatchLogsExportConfiguration"):
        exports = record.get("EnabledCloudwatchLogsExports", [])
        record["EnabledCloudwatchLogsExports"] = changed(
            exports, logs.get("EnableLogTypes"), logs.get("DisableLogTypes")
        )
    if groups := given.get("VpcSecurityGroupIds"):
        record["VpcSecurityGroups"] = [{"VpcSecurityGroupId": group, "Status": "active"} for group in groups]
    for switch, key in (
        ("StorageEncrypted", "KmsKeyId"),
        ("PerformanceInsightsEnabled", "PerformanceInsightsKMSKeyId"),
    ):
        record[key] = key_arn(record.get(key) or "alias/aws/rds") if record.get(switch) else None
    if not record.get("PerformanceInsightsEnabled"):
        record["PerformanceInsightsRetentionPeriod"] = None
    record.setdefault("DatabaseInsightsMode", "standard")
    if given.get("ManageMasterUserPassword") is False:
        _drop_secret(record)
    elif given.get("ManageMasterUserPassword"):
        _manage_password(record, given)


def _manage_password(record: Document, given: Document) -> None:
    if not record.get("MasterUserSecret"):
        name = f"rds!{'db' if 'DBInstanceArn' in record else 'cluster'}-{uuid.uuid4()}"
        login = json.dumps({"username": record["MasterUsername"], "password": secrets.token_urlsafe(21)})
        record["MasterUserSecret"] = {"SecretArn": secretsmanager.create_secret_in_process(name, login)}
    key = key_arn(given.get("MasterUserSecretKmsKeyId") or "alias/aws/secretsmanager")
    record["MasterUserSecret"].update(SecretStatus="active", KmsKeyId=key)


def _drop_secret(record: Document) -> None:
    if secret := record.pop("MasterUserSecret", None):
        secretsmanager.delete_secret_in_process(secret["SecretArn"])


def _apply_to_instance(instance: Document, settings: Document, given: Document) -> None:
    _apply(instance, settings, given)
    if instance.get("MaxAllocatedStorage") in (0, instance["AllocatedStorage"]):
        del instance["MaxAllocatedStorage"]
    instance["DBSubnetGroup"] = _subnet_group(given) or instance["DBSubnetGroup"]
    if name := given.get("DBParameterGroupName"):
        instance["DBParameterGroups"] = [{"DBParameterGroupName": name, "ParameterApplyStatus": "in-sync"}]
    if name := given.get("OptionGroupName"):
        instance["OptionGroupMemberships"] = [{"OptionGroupName": name, "Status": "in-sync"}]
    port = given.get("Port") or given.get("DBPortNumber") or instance["Endpoint"]["Port"]
    host = f"{instance['DBInstanceIdentifier']}.{instance['DbiResourceId'][3:15].lower()}"
    instance["Endpoint"] = instance["Endpoint"] | {"Address": f"{host}.{get_region()}.rds.amazonaws.com", "Port": port}


@api.on(*_NEW_INSTANCE)
def _create_instance(given: Document, stock: Stock) -> Document:
    instance = rds._instances[stock()["DBInstance"]["DBInstanceIdentifier"]]
    settings, engine = _settings("DBInstance", given), instance["Engine"]
    port = int(rds._default_port(engine))
    if "Engine" in given and "DBSnapshotIdentifier" not in given:
        instance["DBName"] = None
    if cluster := rds._clusters.get(instance.get("DBClusterIdentifier")):
        settings |= {name: cluster.get(name) for name in _FROM_CLUSTER} | {"DBName": cluster["DatabaseName"]}
        instance["DBSubnetGroup"] = rds._subnet_groups.get(cluster["DBSubnetGroup"], instance["DBSubnetGroup"])
        port = cluster["Port"]
    if "SourceDBInstanceIdentifier" in given:
        settings = _NOT_REPLICATED | settings
    instance.update(Endpoint=instance["Endpoint"] | {"Port": port}, DBInstanceStatus="available")
    version = settings.get("EngineVersion", instance["EngineVersion"])
    defaults = {
        "DBParameterGroupName": f"default.{family_of(engine, version)}",
        "OptionGroupName": f"default:{engine}-{series_of(engine, version).replace('.', '-')}",
    }
    _apply_to_instance(instance, settings, defaults | given)
    if given.get("Tags"):
        instance["TagList"] = rds._tags[instance["DBInstanceArn"]] = given["Tags"]
    return {"DBInstance": instance}


@api.on("ModifyDBInstance")
def _modify_instance(given: Document, _: Stock) -> Document:
    instance, settings = _instance(given), _settings("DBInstance", given)
    full_version(instance["Engine"], settings.get("EngineVersion", ""))
    pending = instance["PendingModifiedValues"] | {name: settings.pop(name) for name in _DEFERRED if name in settings}
    if given.get("ApplyImmediately"):
        settings, pending = settings | pending, {}
    instance["PendingModifiedValues"] = {name: value for name, value in pending.items() if value != instance.get(name)}
    if name := given.get("NewDBInstanceIdentifier"):
        _rename(instance, name)
    _apply_to_instance(instance, settings, given)
    return {"DBInstance": instance}


def _rename(instance: Document, name: str) -> None:
    if rds._instances.get(name, instance) is not instance:
        raise Refusal("DBInstanceAlreadyExists", "DB instance already exists")
    rds._instances[name] = rds._instances.pop(instance["DBInstanceIdentifier"])
    rds._tags[arn("rds", f"db:{name}")] = rds._tags.pop(instance["DBInstanceArn"], [])
    instance.update(DBInstanceIdentifier=name, DBInstanceArn=arn("rds", f"db:{name}"))


def _instance(given: Document) -> Document:
    name = given["DBInstanceIdentifier"]
    instance: Document | None = rds._resolve_instance(name)
    if not instance:
        raise Refusal("DBInstanceNotFound", f"DBInstance {name} not found.", 404)
    return instance


@api.on("PromoteReadReplica")
def _promote(given: Document, _: Stock) -> Document:
    instance = _instance(given)
    instance.update(_settings("DBInstance", given), ReadReplicaSourceDBInstanceIdentifier=None)
    return {"DBInstance": instance}


@api.on("DeleteDBInstance")
def _delete_instance(given: Document, stock: Stock) -> Document:
    instance, snapshot = _instance(given), given.get("FinalDBSnapshotIdentifier")
    if instance.get("DeletionProtection"):
        message = "Cannot delete protected DB Instance, please disable deletion protection and try again."
        raise Refusal("InvalidParameterCombination", message)
    if snapshot in rds._snapshots:
        message = f"Cannot create the snapshot because a snapshot with the identifier {snapshot} already exists."
        raise Refusal("DBSnapshotAlreadyExists", message)
    reply = stock()
    _drop_secret(instance)
    return reply


@api.on("DescribeDBInstances")
def _describe_instances(given: Document, _: Stock) -> Document:
    found = [_instance(given)] if given.get("DBInstanceIdentifier") else rds._instances.values()
    for wanted in given.get("Filters", []):
        found = [instance for instance in found if _named(instance, wanted.get("Name")) & {*wanted.get("Values", [])}]
    return {"DBInstances": [{name: value for name, value in it.items() if value != ""} for it in found]}


def _named(instance: Document, by: str) -> set[Any]:
    cluster = instance.get("DBClusterIdentifier")
    names = {
        "db-instance-id": {instance["DBInstanceIdentifier"], instance["DBInstanceArn"]},
        "dbi-resource-id": {instance["DbiResourceId"]},
        "db-cluster-id": {cluster, arn("rds", f"cluster:{cluster}")},
        "engine": {instance["Engine"]},
    }
    if by not in names:
        raise Refusal("InvalidParameterValue", f"Unrecognized filter name: {by}")
    return names[by]


@api.on("CreateDBCluster", "ModifyDBCluster")
def _set_cluster(given: Document, stock: Stock) -> Document:
    cluster = rds._clusters[stock()["DBCluster"]["DBClusterIdentifier"]]
    _apply(cluster, _settings("DBCluster", given), given)
    if cluster["DBClusterParameterGroup"].startswith("default."):
        cluster["DBClusterParameterGroup"] = f"default.{family_of(cluster['Engine'], cluster['EngineVersion'])}"
    for member in cluster["DBClusterMembers"]:
        rds._instances[member["DBInstanceIdentifier"]].update({name: cluster.get(name) for name in _FROM_CLUSTER})
    return {"DBCluster": cluster}


@api.on("AddRoleToDBCluster", "AddRoleToDBInstance", "RemoveRoleFromDBCluster", "RemoveRoleFromDBInstance")
def _associate_role(given: Document, _: Stock) -> None:
    name = given.get("DBClusterIdentifier")
    missing = "DBClusterNotFoundFault", f"DBCluster {name} not found."
    record = existing(rds._clusters, name, *missing) if name else _instance(given)
    role = {"RoleArn": given["RoleArn"], "FeatureName": given.get("FeatureName"), "Status": "ACTIVE"}
    is_added = calls.current.get().name.startswith("Add")
    record["AssociatedRoles"] = changed(record.get("AssociatedRoles", []), [role] if is_added else [], [role])


@api.on("DescribeDBSnapshotAttributes", "ModifyDBSnapshotAttribute")
def _share_snapshot(given: Document, _: Stock) -> Document:
    name = given["DBSnapshotIdentifier"]
    snapshot = existing(rds._snapshots, name, "DBSnapshotNotFound", f"DBSnapshot {name} not found.")
    snapshot["Accounts"] = changed(snapshot.get("Accounts", []), given.get("ValuesToAdd"), given.get("ValuesToRemove"))
    attributes = [{"AttributeName": "restore", "AttributeValues": snapshot["Accounts"]}]
    return {"DBSnapshotAttributesResult": {"DBSnapshotIdentifier": name, "DBSnapshotAttributes": attributes}}
