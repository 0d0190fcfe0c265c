"""VPC Block Public Access: the region's mode, and what is excluded from it."""

from ..query.records import Record, account, arn, now, region
from .kind import API
from .kinds import EXCLUSIONS, SUBNETS, VPCS

_OPTIONS = API.store("_public_access_options")

EXCLUSIONS.described_by("DescribeVpcBlockPublicAccessExclusions")


@API.action
def describe_vpc_block_public_access_options(_: Record) -> Record:
    untouched = {"InternetGatewayBlockMode": "off", "State": "default-state"}
    owner = {"AwsAccountId": account(), "AwsRegion": region(), "ManagedBy": "account", "ExclusionsAllowed": "allowed"}
    return {"VpcBlockPublicAccessOptions": owner | _OPTIONS.get("options", untouched)}


@API.action
def modify_vpc_block_public_access_options(given: Record) -> Record | None:
    _OPTIONS["options"] = given | {"State": "update-complete"}
    return describe_vpc_block_public_access_options(given)


@API.action
def create_vpc_block_public_access_exclusion(given: Record) -> Record:
    kind = SUBNETS if given.get("SubnetId") else VPCS
    resource = arn("ec2", f"{kind.name}/{kind.of(given)[kind.key]}")
    exclusion = EXCLUSIONS.create(given, ResourceArn=resource, State="create-complete", CreationTimestamp=now())
    return {"VpcBlockPublicAccessExclusion": EXCLUSIONS.show(exclusion)}


@API.action
def modify_vpc_block_public_access_exclusion(given: Record) -> Record:
    exclusion = EXCLUSIONS.of(given)
    exclusion.update(given, State="update-complete")
    return {"VpcBlockPublicAccessExclusion": EXCLUSIONS.show(exclusion)}


@API.action
def delete_vpc_block_public_access_exclusion(given: Record) -> Record:
    exclusion = EXCLUSIONS.of(given)
    EXCLUSIONS.delete(exclusion, remains={"State": "delete-complete"})
    return {"VpcBlockPublicAccessExclusion": exclusion | {"State": "delete-in-progress"}}
