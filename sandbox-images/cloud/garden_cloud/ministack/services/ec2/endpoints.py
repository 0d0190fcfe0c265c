"""VPC endpoints, and AWS's services that they reach."""

import json

from ...refusals import Refusal
from ..query.records import Record, changed, merged, now, pick, region
from .filters import filtered
from .interfaces import add_managed_interface, checked_groups, remove_interface, remove_managed_interfaces
from .kind import API, fixed_id
from .kinds import ENDPOINTS, GROUPS, INTERFACES, ROUTE_TABLES, SUBNETS, VPCS
from .security_groups import group_named, group_names
from .zones import zones

_GATEWAY_SERVICES = ("s3", "dynamodb")
_SERVICES = """
    access-analyzer acm-pca airflow application-autoscaling appconfig appconfigdata appmesh apprunner appsync-api aps
    aps-workspaces athena autoscaling backup batch bedrock bedrock-agent bedrock-agent-runtime bedrock-runtime
    cassandra cloudformation cloudtrail codeartifact codebuild codecommit codedeploy codepipeline cognito-idp
    comprehend config datasync dms dynamodb ebs ec2 ec2messages ecr ecs ecs-agent ecs-telemetry eks eks-auth
    elasticache elasticbeanstalk elasticfilesystem elasticloadbalancing elasticmapreduce email email-smtp events
    execute-api fsx git-codecommit glue grafana guardduty guardduty-data imagebuilder inspector2 iot kafka
    kinesis-firehose kinesis-streams kms lakeformation lambda logs monitoring mq rds rds-data redshift redshift-data
    rekognition s3 sagemaker scheduler secretsmanager securityhub servicecatalog servicediscovery sns sqs ssm
    ssm-contacts ssm-incidents ssmmessages states storagegateway sts sync-states textract transfer xray
""".split()  # noqa: SIM905
_PARTS = {"ecr": ("api", "dkr"), "sagemaker": ("api", "runtime"), "codeartifact": ("api", "repositories")}
_FULL_ACCESS = json.dumps(
    {"Version": "2008-10-17", "Statement": [{"Effect": "Allow", "Principal": "*", "Action": "*", "Resource": "*"}]}
)

ENDPOINTS.described_by("DescribeVpcEndpoints")
ENDPOINTS.filter_by({"vpc-endpoint-state": "State"})


def _service_names() -> list[str]:
    names = [f"{name}.{part}".rstrip(".") for name in _SERVICES for part in _PARTS.get(name, ("",))]
    return [f"com.amazonaws.{region()}.{name}" for name in names]


def _short_name(service: str) -> str:
    if service.removesuffix("-fips") not in _service_names():
        raise Refusal("InvalidServiceName", f"The Vpc Endpoint Service '{service}' does not exist")
    return service.split(".", 3)[3]


def _host(service: str) -> str:
    return ".".join([*reversed(service.split(".")[3:]), region()])


def _description(endpoint: Record) -> str:
    return f"VPC Endpoint Interface {endpoint['VpcEndpointId']}"


def _interfaces(endpoint: Record) -> list[Record]:
    return INTERFACES.where(Description=_description(endpoint), RequesterManaged=True)


@ENDPOINTS.derives
def _view(endpoint: Record) -> Record:
    host = _host(endpoint["ServiceName"])
    names = [f"{endpoint['VpcEndpointId']}.{host}.vpce.amazonaws.com"] if endpoint["SubnetIds"] else []
    names += [f"{host}.amazonaws.com"] if names and endpoint["PrivateDnsEnabled"] else []
    return {
        "Groups": group_names([one for one in endpoint["SecurityGroupIds"] if one in GROUPS.store]),
        "NetworkInterfaceIds": [one["NetworkInterfaceId"] for one in _interfaces(endpoint)],
        "DnsEntries": [{"DnsName": name, "HostedZoneId": "Z7HUB22UULQXV"} for name in names],
    }


def _check(endpoint: Record) -> None:
    vpc, service = VPCS.of(endpoint), endpoint["ServiceName"]
    gateway = endpoint["VpcEndpointType"] == "Gateway"
    if _short_name(service) not in _GATEWAY_SERVICES and gateway:
        raise Refusal(
            "InvalidParameter", "Endpoint type (Gateway) does not match available service types ([Interface])."
        )
    if gateway and endpoint["SubnetIds"]:
        raise Refusal(
            "InvalidParameter",
            "Subnet IDs are only supported for Interface and GatewayLoadBalancer type VPC Endpoints.",
        )
    if not gateway and endpoint["RouteTableIds"]:
        raise Refusal("InvalidParameter", "Route table IDs are only supported for Gateway type VPC Endpoints.")
    for kind in (ROUTE_TABLES, SUBNETS):
        for one in endpoint[f"{kind.key}s"]:
            if kind.get(one)["VpcId"] != vpc["VpcId"]:
                raise Refusal("InvalidParameter", f"{one} does not belong to VPC {vpc['VpcId']}")
    subnets = list(map(SUBNETS.get, endpoint["SubnetIds"]))
    if len({subnet["AvailabilityZone"] for subnet in subnets}) < len(subnets):
        raise Refusal(
            "DuplicateSubnetsInSameZone",
            "Found another VPC endpoint subnet in the availability zone of "
            f"{subnets[-1]['SubnetId']}. VPC endpoint subnets should be in different availability zones "
            "supported by the VPC endpoint service.",
        )
    for subnet in subnets:
        checked_groups(subnet, endpoint["SecurityGroupIds"])
    if endpoint["PrivateDnsEnabled"] and not gateway and not (vpc["EnableDnsSupport"] and vpc["EnableDnsHostnames"]):
        raise Refusal(
            "InvalidParameter",
            "Enabling private DNS requires both enableDnsSupport and enableDnsHostnames VPC attributes set to true for "
            + vpc["VpcId"],
        )


def _place_interfaces(endpoint: Record) -> None:
    for interface in _interfaces(endpoint):
        interface["GroupIds"] = list(endpoint["SecurityGroupIds"])
        if interface["SubnetId"] not in endpoint["SubnetIds"]:
            remove_interface(interface)
    chosen = {one.get("SubnetId"): one.get("Ipv4") for one in endpoint.get("SubnetConfigurations", [])}
    for subnet in changed(endpoint["SubnetIds"], remove=[one["SubnetId"] for one in _interfaces(endpoint)]):
        add_managed_interface(
            subnet, _description(endpoint), "vpc_endpoint", endpoint["SecurityGroupIds"], chosen.get(subnet)
        )


@API.action
def create_vpc_endpoint(given: Record) -> Record:
    API.need(given, "ServiceName")
    gateway, vpc_id = given.get("VpcEndpointType", "Gateway") == "Gateway", VPCS.of(given)["VpcId"]
    defaults: Record = {
        "VpcEndpointType": "Gateway",
        "RouteTableIds": [],
        "SubnetIds": [],
        "SecurityGroupIds": [] if gateway else [group_named("default", vpc_id)["GroupId"]],
        "PolicyDocument": _FULL_ACCESS,
        "PrivateDnsEnabled": not gateway,
        "IpAddressType": "ipv4",
        "DnsOptions": {"DnsRecordIpType": "service-defined" if gateway else "ipv4"},
        "ServiceRegion": region(),
    }
    _check(defaults | given)
    endpoint = ENDPOINTS.create(given, defaults, State="available", RequesterManaged=False, CreationTimestamp=now())
    _place_interfaces(endpoint)
    return {"VpcEndpoint": ENDPOINTS.show(endpoint)}


@API.action
def modify_vpc_endpoint(given: Record) -> None:
    endpoint = ENDPOINTS.of(given)
    settings = pick(given, "PolicyDocument", "IpAddressType", "DnsOptions", "PrivateDnsEnabled", "SubnetConfigurations")
    wanted = merged(endpoint, settings | ({"PolicyDocument": _FULL_ACCESS} if given.get("ResetPolicy") else {}))
    for field in ("RouteTableIds", "SubnetIds", "SecurityGroupIds"):
        wanted[field] = changed(endpoint[field], given.get(f"Add{field}"), given.get(f"Remove{field}"))
    _check(wanted)
    endpoint.update(wanted)
    _place_interfaces(endpoint)


@API.action
def delete_vpc_endpoints(given: Record) -> Record:
    failed = []
    for endpoint_id in given["VpcEndpointIds"]:
        if endpoint := ENDPOINTS.store.get(endpoint_id):
            remove_managed_interfaces(_description(endpoint))
            ENDPOINTS.delete(endpoint)
        else:
            error = {
                "Code": "InvalidVpcEndpoint.NotFound",
                "Message": f"The Vpc Endpoint Id '{endpoint_id}' does not exist",
            }
            failed.append({"ResourceId": endpoint_id, "Error": error})
    return {"Unsuccessful": failed}


@API.action
def describe_vpc_endpoint_services(given: Record) -> Record:
    details = [
        {
            "ServiceName": name,
            "ServiceId": fixed_id("vpce-svc", f"{name} {kind}"),
            "ServiceType": [{"ServiceType": kind}],
            "ServiceRegion": region(),
            "AvailabilityZones": list(zones()),
            "Owner": "amazon",
            "BaseEndpointDnsNames": [f"{_host(name)}{'' if kind == 'Gateway' else '.vpce'}.amazonaws.com"],
            "PrivateDnsName": None if kind == "Gateway" else f"{_host(name)}.amazonaws.com",
            "VpcEndpointPolicySupported": True,
            "AcceptanceRequired": False,
            "ManagesVpcEndpoints": False,
            "SupportedIpAddressTypes": ["ipv4"],
        }
        for name in given.get("ServiceNames") or _service_names()
        for kind in (("Gateway", "Interface") if _short_name(name) in _GATEWAY_SERVICES else ("Interface",))
    ]
    aliases = {"service-type": "ServiceType.ServiceType"}
    found = filtered(details, given, API.model.shape_for("ServiceDetail"), aliases)
    return {"ServiceDetails": found, "ServiceNames": list(dict.fromkeys(one["ServiceName"] for one in found))}
