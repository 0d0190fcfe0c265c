"""Requests for Spot Instances, which are fulfilled at once and never interrupted."""

from ..query.records import Record, now, pick
from .kind import API, add_tags
from .kinds import SPOT_REQUESTS
from .launch import checked_launch, run

SPOT_REQUESTS.described_by("DescribeSpotInstanceRequests")


@API.action
def request_spot_instances(given: Record) -> Record:
    wanted, tags = API.need(given, "LaunchSpecification"), SPOT_REQUESTS.tags_in(given)
    launch = checked_launch(wanted | {"InstanceMarketOptions": {"MarketType": "spot"}})
    settings = pick(
        given, "SpotPrice", "Type", "InstanceInterruptionBehavior", "LaunchGroup", "ValidFrom", "ValidUntil"
    )
    settings["LaunchSpecification"] = pick(wanted, "ImageId", "InstanceType", "KeyName", "SubnetId")
    requests = list(map(SPOT_REQUESTS.of, run(launch, given.get("InstanceCount", 1))))
    for request in requests:
        request.update(settings, CreateTime=now())
        add_tags(request[SPOT_REQUESTS.key], tags)
    return {"SpotInstanceRequests": list(map(SPOT_REQUESTS.show, requests))}


@API.action
def cancel_spot_instance_requests(given: Record) -> Record:
    requests = list(map(SPOT_REQUESTS.get, given["SpotInstanceRequestIds"]))
    for request in requests:
        request["State"] = "cancelled"
    return {"CancelledSpotInstanceRequests": requests}
