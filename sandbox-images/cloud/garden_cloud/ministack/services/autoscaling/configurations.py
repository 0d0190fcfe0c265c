"""Launch configurations."""

from ...refusals import Refusal
from ..ec2.images import image_for
from ..ec2.instance_types import type_named
from ..query.records import Record, now, pick, values
from .stores import API, CONFIGURATIONS, GROUPS, as_invalid, invalid, new_arn


def _configuration(name: str) -> Record:
    if name not in CONFIGURATIONS:
        raise invalid(f"Launch configuration name not found - Launch configuration {name} not found")
    return dict(CONFIGURATIONS[name])


def as_launch_request(name: str) -> Record:
    found = _configuration(name)
    request = pick(found, "ImageId", "InstanceType", "KeyName", "UserData", "BlockDeviceMappings", "MetadataOptions")
    profile = found.get("IamInstanceProfile", "")
    return request | {
        "Monitoring": found["InstanceMonitoring"],
        "IamInstanceProfile": {"Arn" if profile.startswith("arn:") else "Name": profile},
        "NetworkInterfaces": [pick(found, "AssociatePublicIpAddress") | {"Groups": found["SecurityGroups"]}],
    }


@API.action
def create_launch_configuration(given: Record) -> None:
    name = given["LaunchConfigurationName"]
    if name in CONFIGURATIONS:
        raise Refusal(
            "AlreadyExists",
            "Launch Configuration by this name already exists - A launch configuration already exists "
            f"with the name {name}",
        )
    with as_invalid():
        image_for(API.need(given, "ImageId"))
        type_named(API.need(given, "InstanceType"))
    defaults = {
        "SecurityGroups": [],
        "InstanceMonitoring": {"Enabled": True},
        "EbsOptimized": False,
        "CreatedTime": now(),
    }
    own_arn = new_arn("launchConfiguration", f"launchConfigurationName/{name}")
    CONFIGURATIONS[name] = defaults | given | {"LaunchConfigurationARN": own_arn}


@API.action
def describe_launch_configurations(given: Record) -> Record:
    names = given.get("LaunchConfigurationNames") or list(CONFIGURATIONS)
    return {"LaunchConfigurations": [CONFIGURATIONS[name] for name in names if name in CONFIGURATIONS]}


@API.action
def delete_launch_configuration(given: Record) -> None:
    name = _configuration(given["LaunchConfigurationName"])["LaunchConfigurationName"]
    for group in values(GROUPS):
        if group.get("LaunchConfigurationName") == name:
            raise Refusal(
                "ResourceInUse",
                f"Cannot delete launch configuration {name} because it is attached to AutoScalingGroup "
                f"{group['AutoScalingGroupName']}",
            )
    del CONFIGURATIONS[name]
