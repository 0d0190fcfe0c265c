"""Looks, before a write, whether its objects are there. These calls answer alike either way."""

from ..gateway.messages import Document
from .changes import ITEM_WRITES, Read, key_names, record_names, table_requests

LOOKED_UP = ("s3", "dynamodb", "ssm", "route53")
_OBJECT_WRITES = ("PutObject", "CopyObject", "CompleteMultipartUpload", "DeleteObject")


def existing(name: str, region: str, given: Document, read: Read) -> list[bool]:
    """One for each change that the call makes, in their order. None for a call that says so itself."""

    def ask(service: str, operation: str, parameters: Document) -> Document:
        return read({"service": service, "operation": operation, "input": parameters, "region": region})

    def has_object(item: Document) -> bool:
        key = {part: item[part] for part in ("Key", "VersionId") if item.get(part)}
        return "output" in ask("s3api", "head-object", {"Bucket": given["Bucket"]} | key)

    def has_item(request: Document) -> bool:
        table = request["TableName"]
        key = request.get("Key") or {part: request["Item"][part] for part in key_names(table, region, read)}
        return "Item" in ask("dynamodb", "get-item", {"TableName": table, "Key": key}).get("output", {})

    try:
        if name == "CreateBucket":
            return ["output" in ask("s3api", "head-bucket", {"Bucket": given["Bucket"]})]
        if name == "PutParameter":
            return ["output" in ask("ssm", "get-parameter", {"Name": given["Name"]})]
        if name == "ChangeResourceRecordSets":
            listed = ask("route53", "list-resource-record-sets", {"HostedZoneId": given["HostedZoneId"]})
            records = list(map(record_names, listed["output"]["ResourceRecordSets"]))
            return [record_names(one["ResourceRecordSet"]) in records for one in given["ChangeBatch"]["Changes"]]
        if name in _OBJECT_WRITES:
            return [has_object(given)]
        if name == "DeleteObjects":
            return list(map(has_object, given["Delete"]["Objects"]))
        if name in ITEM_WRITES:
            return [has_item(request) for _, request in table_requests(name, given)]
    except (AttributeError, LookupError, TypeError):
        # The call is malformed, and the emulator will refuse it.
        pass
    return []
