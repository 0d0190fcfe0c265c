"""Which instance profile an instance has."""

from ...refusals import Refusal
from ..query.records import Record, now, stock
from .kind import API, invalid
from .kinds import INSTANCES, PROFILE_ASSOCIATIONS

PROFILE_ASSOCIATIONS.described_by("DescribeIamInstanceProfileAssociations")


def profile_for(wanted: Record) -> Record:
    name, profile_arn = wanted.get("Name", ""), wanted.get("Arn", "")
    if profile := stock("iam")._lookup_instance_profile(name=name, arn=profile_arn):
        return {"Arn": profile["Arn"], "Id": profile["InstanceProfileId"]}
    field, label = ("name", "name") if name else ("arn", "ARN")
    raise invalid(
        f"Value ({name or profile_arn}) for parameter iamInstanceProfile.{field} is invalid. Invalid IAM "
        f"Instance Profile {label}"
    )


def associate_profile(instance_id: str, profile: Record) -> Record:
    return PROFILE_ASSOCIATIONS.create(
        {}, InstanceId=instance_id, IamInstanceProfile=profile, State="associated", Timestamp=now()
    )


@API.action
def associate_iam_instance_profile(given: Record) -> Record:
    instance_id = INSTANCES.of(given)["InstanceId"]
    if PROFILE_ASSOCIATIONS.where(InstanceId=instance_id):
        raise Refusal("IncorrectState", f"There is an existing association for instance {instance_id}")
    return {"IamInstanceProfileAssociation": associate_profile(instance_id, profile_for(given["IamInstanceProfile"]))}


@API.action
def replace_iam_instance_profile_association(given: Record) -> Record:
    association = PROFILE_ASSOCIATIONS.of(given)
    association["IamInstanceProfile"] = profile_for(given["IamInstanceProfile"])
    return {"IamInstanceProfileAssociation": association}


@API.action
def disassociate_iam_instance_profile(given: Record) -> Record:
    association = PROFILE_ASSOCIATIONS.of(given)
    PROFILE_ASSOCIATIONS.delete(association)
    return {"IamInstanceProfileAssociation": association | {"State": "disassociating"}}
