"""The resources on which AWS authorizes a call, where MiniStack names none, too few or the wrong ones."""

import json
import re

from ministack.core import iam_actions
from ministack.core.responses import get_account_id, get_region

from ..calls import CBOR
from .asking import Asking, names_in
from .records import module
from .subjects import TERSE_SERVICES, likely_resources_of, subjects_of

_EC2_TYPES = {
    "acl": "network-acl",
    "ami": "image",
    "cgw": "customer-gateway",
    "cr": "capacity-reservation",
    "dopt": "dhcp-options",
    "eice": "instance-connect-endpoint",
    "eigw": "egress-only-internet-gateway",
    "eipalloc": "elastic-ip",
    "eni": "network-interface",
    "fl": "vpc-flow-log",
    "i": "instance",
    "igw": "internet-gateway",
    "key": "key-pair",
    "lt": "launch-template",
    "nat": "natgateway",
    "pcx": "vpc-peering-connection",
    "pl": "prefix-list",
    "rtb": "route-table",
    "sg": "security-group",
    "sgr": "security-group-rule",
    "sir": "spot-instances-request",
    "snap": "snapshot",
    "subnet": "subnet",
    "tgw": "transit-gateway",
    "tgw-attach": "transit-gateway-attachment",
    "tgw-rtb": "transit-gateway-route-table",
    "vgw": "vpn-gateway",
    "vol": "volume",
    "vpc": "vpc",
    "vpce": "vpc-endpoint",
    "vpn": "vpn-connection",
}
# An association has no ARN, and counts as what holds it: a store, and the field with its id.
_EC2_HOLDERS = {
    "aclassoc": ("_network_acls", "NetworkAclId"),
    "eipassoc": ("_addresses", "AllocationId"),
    "eni-attach": ("_network_interfaces", "NetworkInterfaceId"),
    "iip-assoc": ("_iam_instance_profile_associations", "InstanceId"),
    "rtbassoc": ("_route_tables", "RouteTableId"),
    "subnet-cidr-assoc": ("_subnets", "SubnetId"),
    "vpc-cidr-assoc": ("_vpcs", "VpcId"),
}
_EC2_MADE = {
    **{f"Create{kind.title().replace('-', '')}": [kind] for kind in _EC2_TYPES.values()},
    "AllocateAddress": ["elastic-ip"],
    "CreateFlowLogs": ["vpc-flow-log"],
    "CreateNatGateway": ["natgateway"],
    "ImportKeyPair": ["key-pair"],
    "RunInstances": ["instance", "network-interface", "volume"],
}

# By service: a pattern for operations, a parameter, and the ARN's last part. The first that applies counts.
_NAMED = {
    "ecr": [("", "repositoryNames", "repository/{}")],
    "ecs": [
        ("CreateCluster", "clusterName", "cluster/{}"),
        ("DescribeClusters", "clusters", "cluster/{}"),
        ("RegisterTaskDefinition", "family", "task-definition/{}:*"),
        ("RunTask", "taskDefinition", "task-definition/{}"),
    ],
    "elasticloadbalancing": [
        ("CreateLoadBalancer", "Name", "loadbalancer/app/{}/*"),
        ("CreateTargetGroup", "Name", "targetgroup/{}/*"),
    ],
    "events": [
        (".*EventBus", "Name", "event-bus/{}"),
        (".*Rule$", "Name", "rule/{}"),
        ("", "Rule", "rule/{}"),
    ],
    "lambda": [("CreateFunction$", "FunctionName", "function:{}")],
    "monitoring": [("", "AlarmName", "alarm:{}"), ("", "AlarmNames", "alarm:{}")],
    "rds": [
        (".*DBSubnetGroup", "DBSubnetGroupName", "subgrp:{}"),
        (".*DBParameter", "DBParameterGroupName", "pg:{}"),
        (".*DBClusterParameter", "DBClusterParameterGroupName", "cluster-pg:{}"),
        (".*OptionGroup", "OptionGroupName", "og:{}"),
    ],
    "secretsmanager": [("CreateSecret", "Name", "secret:{}-XXXXXX")],
    "ssm": [("", "Names", "parameter/{}"), ("", "Path", "parameter/{}"), ("[GPD].*Parameter", "Name", "parameter/{}")],
}
# The first whose word is in the operation and whose name is given.
_IAM_ENTITIES = [
    ("InstanceProfile", "InstanceProfileName", "instance-profile", "_instance_profiles"),
    ("Group", "GroupName", "group", "_groups"),
    ("", "RoleName", "role", "_roles"),
    ("", "UserName", "user", "_users"),
    ("CreatePolicy", "PolicyName", "policy", "_policies"),
]


def resources_of(call: Asking) -> list[str]:
    if call.service == "elasticloadbalancing" and call.is_read:
        return ["*"]
    own = {"dynamodb": _of_dynamodb, "ec2": _of_ec2, "ecs": _of_ecs, "iam": _of_iam, "kms": _of_kms}.get(call.service)
    if found := (own(call) if own else []) or _named(call):
        return found
    # MiniStack would judge a snapshot of a database on the database alone.
    subjects = subjects_of(call) if call.service in TERSE_SERVICES else []
    return [*subjects, *_guessed(call)] or _given(call) or likely_resources_of(call) or ["*"]


def spellings_of(arn: str) -> list[str]:
    """Policies name a log group with and without what follows it."""
    group = re.match(r"arn:aws:logs:[^:]*:\d+:log-group:[^:]+", arn)
    return [arn, group[0], f"{group[0]}:log-stream:"] if group else [arn]


def _guessed(call: Asking) -> list[str]:
    sent = call.sent
    if sent.service == "s3control":
        return []
    # MiniStack would read CloudWatch's CBOR as JSON.
    body = json.dumps(sent.params, default=str).encode() if sent.protocol == CBOR else sent.body
    request = (sent.request.method, call.path, sent.headers, body, sent.form)
    arn = iam_actions.extract_resource_arn(call.service, *request, get_region(), get_account_id())
    return [arn] if arn != "*" and isinstance(arn, str) else []


def _named(call: Asking) -> list[str]:
    for operations, parameter, resource in _NAMED.get(call.service, []):
        if re.match(operations, call.operation) and (names := call.values(parameter)):
            bus = call.value("EventBusName").rpartition("/")[2]
            within = f"{bus}/" if resource == "rule/{}" and bus not in ("", "default") else ""
            return [n if n.startswith("arn:") else call.arn(resource.format(within + n.lstrip("/"))) for n in names]
    return []


def _given(call: Asking) -> list[str]:
    """Calls about tags, above all, name their resource by its ARN."""
    given = [value for path, value in call.leaves if len(names_in(path)) == 1]
    arns = [value for value in given if value.startswith(f"arn:aws:{call.namespace}:")]
    # A subscription counts as its topic.
    return [":".join(arn.split(":")[:6]) for arn in arns] if call.service == "sns" else arns


def _of_dynamodb(call: Asking) -> list[str]:
    return list(iam_actions.dynamodb_resource_arns(call.sent.body, get_region(), get_account_id()))


def _of_ec2(call: Asking) -> list[str]:
    if call.operation.startswith("Describe") and not call.operation.endswith("Attribute"):
        return ["*"]
    made = [call.arn(f"{kind}/*") for kind in _EC2_MADE.get(call.operation, [])]
    if call.operation.endswith("KeyPair") and (name := call.value("KeyName")):
        return [call.arn(f"key-pair/{name}")]
    if call.operation.endswith("Route"):
        ids = call.values("RouteTableId")
    elif call.operation.endswith("Tags"):
        ids = call.values("Resources")
    else:
        is_launch = call.operation == "RunInstances"
        ids = [v for path, v in call.leaves if (is_launch or len(names_in(path)) == 1) and "Id" in names_in(path)[-1]]
    kinds = [(_EC2_TYPES.get(one.rpartition("-")[0]), one) for one in map(_holder_of, ids)]
    return made + [
        f"arn:aws:ec2:{get_region()}::{kind}/{one}" if kind in ("image", "snapshot") else call.arn(f"{kind}/{one}")
        for kind, one in kinds
        if kind
    ]


def _holder_of(one: str) -> str:
    store, field = _EC2_HOLDERS.get(one.rpartition("-")[0], ("", ""))
    records = getattr(module("ec2"), store, {}).values()
    return next((record.get(field, one) for record in records if repr(one) in repr(record)), one)


def _of_ecs(call: Asking) -> list[str]:
    cluster = call.value("cluster").rpartition("/")[2] or "default"
    names = call.values("serviceName") + call.values("service") + call.values("services")
    is_about_them = "Service" in call.operation
    return [call.arn(f"service/{cluster}/{name.rpartition('/')[2]}") for name in names if is_about_them]


def _of_iam(call: Asking) -> list[str]:
    if call.operation == "SimulatePrincipalPolicy":
        return call.values("PolicySourceArn")
    for word, parameter, kind, store in _IAM_ENTITIES:
        if word in call.operation and (name := call.value(parameter)):
            known = getattr(module("iam"), store).get(name)
            return [known["Arn"] if known else call.arn(f"{kind}{call.value('Path') or '/'}{name}")]
    return []


def _of_kms(call: Asking) -> list[str]:
    alias = [call.arn(name) for name in call.values("AliasName")]
    keys = map(module("kms")._resolve_key, call.values("KeyId") + call.values("TargetKeyId"))
    return alias + [key["Arn"] for key in keys if key]
