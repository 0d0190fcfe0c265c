"""The roles that a call hands to a service, for each of which the caller needs iam:PassRole."""

import re
from collections.abc import Iterator

from .asking import Asking, names_in
from .records import entity_at, module, role_arn
from .statements import list_of, statements_in

_TAKES_ROLE = re.compile(r"role(arns?)?$|credentials(arn)?$|PermissionArn$", re.IGNORECASE)
_ROLE_ARN = re.compile(r"arn:aws:iam::\d{12}:role/.+")
# Whatever is under these is the user's own data, under names of their own.
_DATA = re.compile(
    r"tags?|variables|environment|metadata|item|\w*labels|options|\w*AttributeValues|\w*context|MessageAttributes",
    re.IGNORECASE,
)
_PASSED_TO = {
    "DeliverLogsPermissionArn": "vpc-flow-logs",
    "MonitoringRoleArn": "monitoring.rds",
    "executionRoleArn": "ecs-tasks",
    "taskRoleArn": "ecs-tasks",
}
_LAUNCHES = ("RunInstances", "CreateAutoScalingGroup", "UpdateAutoScalingGroup", "CreateLaunchConfiguration")


def roles_passed(call: Asking) -> Iterator[tuple[str, str]]:
    """Each role's ARN, with the service that gets it."""
    if call.action == "iam:AddRoleToInstanceProfile":
        yield role_arn(call.value("RoleName")), "ec2.amazonaws.com"
    if call.is_read or call.service in ("iam", "sts", "dynamodb"):
        return
    for path, value in call.leaves:
        *parents, name = names_in(path)
        is_named = call.service == "ecs" and name in _PASSED_TO and value and not value.startswith("arn:")
        if (is_named or _ROLE_ARN.fullmatch(value)) and not any(map(_DATA.fullmatch, parents)):
            # Attributes and patches give a name and its value side by side.
            if name in ("value", "AttributeValue"):
                name = call.sibling(path, "key", "path", "AttributeName")
            if _TAKES_ROLE.search(name):
                service = _PASSED_TO.get(name, call.namespace)
                yield role_arn(value) if is_named else value, f"{service}.amazonaws.com"
    if call.operation in _LAUNCHES or "IamInstanceProfile" in call.operation:
        for profile in _profiles(call):
            for role in module("iam")._instance_profiles.get(profile.rpartition("/")[2], {}).get("Roles", []):
                yield role_arn(role), "ec2.amazonaws.com"


def unusable_by_lambda(arn: str) -> str | None:
    """Of the services that take a role, Lambda is the one that tries it at once."""
    for statement in statements_in((entity_at(arn) or {}).get("AssumeRolePolicyDocument")):
        principal = statement.get("Principal")
        services = list_of(principal.get("Service")) if isinstance(principal, dict) else []
        if statement.get("Effect") == "Allow" and "lambda.amazonaws.com" in services:
            return None
    return "The role defined for the function cannot be assumed by Lambda."


def _profiles(call: Asking) -> list[str]:
    given = [value for path, value in call.leaves if path[0] == "IamInstanceProfile" and value]
    return given or list(_profiles_of_templates(call))


def _profiles_of_templates(call: Asking) -> Iterator[str]:
    for path, value in call.leaves:
        if path[-1] not in ("LaunchTemplateId", "LaunchTemplateName"):
            continue
        for template in module("ec2")._launch_templates.values():
            if value in (template["LaunchTemplateId"], template["LaunchTemplateName"]):
                asked = call.sibling(path, "Version") or "$Default"
                aliases = {"$Default": template["DefaultVersionNumber"], "$Latest": template["LatestVersionNumber"]}
                data = template["Versions"].get(str(aliases.get(asked, asked)), {}).get("LaunchTemplateData", {})
                yield from filter(None, data.get("IamInstanceProfile", {}).values())
