"""EC2 Instance Connect endpoints."""

from ..query.records import Record, arn, now, pick, region
from .interfaces import add_managed_interface, checked_groups, remove_interface
from .kind import API
from .kinds import CONNECT_ENDPOINTS, INTERFACES, SUBNETS

CONNECT_ENDPOINTS.described_by("DescribeInstanceConnectEndpoints")


@API.action
def create_instance_connect_endpoint(given: Record) -> Record:
    subnet = SUBNETS.of(given)
    groups = checked_groups(subnet, given.get("SecurityGroupIds"))
    defaults = pick(subnet, "VpcId", "AvailabilityZone") | {"PreserveClientIp": False, "IpAddressType": "ipv4"}
    endpoint = CONNECT_ENDPOINTS.create(
        given, defaults, SecurityGroupIds=groups, State="create-complete", CreatedAt=now()
    )
    name = endpoint[CONNECT_ENDPOINTS.key]
    description = f"EC2 Instance Connect Endpoint ({name})"
    interface = add_managed_interface(subnet["SubnetId"], description, "ec2_instance_connect_endpoint", groups)
    endpoint.update(
        InstanceConnectEndpointArn=arn("ec2", f"instance-connect-endpoint/{name}"),
        DnsName=f"{name}.ec2-instance-connect-endpoint.{region()}.amazonaws.com",
        NetworkInterfaceIds=[interface["NetworkInterfaceId"]],
    )
    return {"InstanceConnectEndpoint": CONNECT_ENDPOINTS.show(endpoint)}


@API.action
def delete_instance_connect_endpoint(given: Record) -> Record:
    endpoint = CONNECT_ENDPOINTS.of(given)
    for interface_id in endpoint.get("NetworkInterfaceIds", []):
        remove_interface(INTERFACES.get(interface_id))
    CONNECT_ENDPOINTS.delete(endpoint)
    return {"InstanceConnectEndpoint": endpoint | {"State": "delete-in-progress"}}
