"""Flow logs. No traffic flows, so none is logged."""

from ...refusals import Refusal
from ..query.records import Record, now
from .kind import API, invalid
from .kinds import FLOW_LOGS, INTERFACES, SUBNETS, TRANSIT_ATTACHMENTS, TRANSIT_GATEWAYS, VPCS

_SOURCES = {
    "VPC": VPCS,
    "Subnet": SUBNETS,
    "NetworkInterface": INTERFACES,
    "TransitGateway": TRANSIT_GATEWAYS,
    "TransitGatewayAttachment": TRANSIT_ATTACHMENTS,
}
_FORMAT = (
    "${version} ${account-id} ${interface-id} ${srcaddr} ${dstaddr} ${srcport} ${dstport} ${protocol} ${packets} "
    "${bytes} ${start} ${end} ${action} ${log-status}"
)


@API.action
def create_flow_logs(given: Record) -> Record:
    if given["ResourceType"] not in _SOURCES:
        raise invalid(f"Invalid value '{given['ResourceType']}' for ResourceType.")
    for resource_id in given["ResourceIds"]:
        _SOURCES[given["ResourceType"]].get(resource_id)
    defaults: Record = {"LogDestinationType": "cloud-watch-logs", "LogFormat": _FORMAT, "MaxAggregationInterval": 600}
    destination = (defaults | given)["LogDestinationType"]
    if destination == "s3":
        options = {"FileFormat": "plain-text", "HiveCompatiblePartitions": False, "PerHourPartition": False}
        defaults["DestinationOptions"] = options
    elif destination == "cloud-watch-logs":
        if not given.get("DeliverLogsPermissionArn"):
            raise Refusal(
                "InvalidParameter", "DeliverLogsPermissionArn can't be empty if LogDestinationType is cloud-watch-logs."
            )
        defaults["LogGroupName"] = given.get("LogDestination", "").partition(":log-group:")[2].removesuffix(":*")
    state = {"FlowLogStatus": "ACTIVE", "DeliverLogsStatus": "SUCCESS", "CreationTime": now()}
    logs = [FLOW_LOGS.create(given, defaults | state, ResourceId=one) for one in given["ResourceIds"]]
    return {"FlowLogIds": [log["FlowLogId"] for log in logs], "Unsuccessful": []}


@API.action
def describe_flow_logs(given: Record) -> Record:
    # An unknown id is no error here.
    wanted = given.get("FlowLogIds")
    return {"FlowLogs": [log for log in FLOW_LOGS.select(given) if not wanted or log["FlowLogId"] in wanted]}


@API.action
def delete_flow_logs(given: Record) -> Record:
    for log in list(map(FLOW_LOGS.get, given["FlowLogIds"])):
        FLOW_LOGS.delete(log)
    return {"Unsuccessful": []}
