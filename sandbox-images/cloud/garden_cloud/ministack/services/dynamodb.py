from typing import Any

from ministack.services import dynamodb

from ...gateway.messages import Document
from .operations import Operations, Stock

api = Operations("dynamodb")


def patch(module: Any) -> None:
    api.install(module)


@api.view("TableDescription")
def _show_encryption(table: Document) -> None:
    encryption = table.get("SSEDescription", {})
    if encryption.get("Status") == "DISABLED":
        del table["SSEDescription"]
    elif "KMSMasterKeyArn" in encryption:
        # Most tables have no key, and need not load KMS.
        from .kms import key_arn

        encryption["KMSMasterKeyArn"] = key_arn(encryption["KMSMasterKeyArn"])


@api.view("TableDescription|GlobalSecondaryIndexDescription")
def _show_warm_throughput(found: Document) -> None:
    """Terraform waits for its status, on a table and on each new index."""
    usual = {"ReadUnitsPerSecond": 12000, "WriteUnitsPerSecond": 4000}
    found["WarmThroughput"] = usual | found.get("WarmThroughput", {}) | {"Status": "ACTIVE"}


@api.on("UpdateContinuousBackups", "DescribeContinuousBackups")
def _keep_recovery_period(given: Document, stock: Stock) -> Document:
    reply, period = stock(), "RecoveryPeriodInDays"
    table = dynamodb._tables[dynamodb._normalize_table_name(given["TableName"])]
    if period in given.get("PointInTimeRecoverySpecification", {}):
        table[period] = given["PointInTimeRecoverySpecification"][period]
    recovery = reply["ContinuousBackupsDescription"]["PointInTimeRecoveryDescription"]
    if recovery["PointInTimeRecoveryStatus"] == "ENABLED":
        recovery[period] = table.get(period, 35)
    return reply


@api.on("UpdateTable")
def _update_indexes(given: Document, stock: Stock) -> Document:
    reply = stock()
    updates = {
        it["Update"].get("IndexName"): it["Update"]
        for it in given.get("GlobalSecondaryIndexUpdates", [])
        if "Update" in it
    }
    for index in dynamodb._tables[reply["TableDescription"]["TableName"]].get("GlobalSecondaryIndexes", []):
        index.update(updates.get(index["IndexName"], {}))
        if given.get("BillingMode") == "PAY_PER_REQUEST":
            index["ProvisionedThroughput"] = {"ReadCapacityUnits": 0, "WriteCapacityUnits": 0}
    return reply
