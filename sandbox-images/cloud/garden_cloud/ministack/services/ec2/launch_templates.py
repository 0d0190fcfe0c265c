"""Launch templates. Like AWS, they keep what they are given, which is checked only when it is launched."""

import base64
import binascii
import re

from ...refusals import Refusal
from ..query.records import Record, account, merged, now, pick
from .filters import filtered
from .kind import API, invalid
from .kinds import TEMPLATES

_NAMES = ("LaunchTemplateId", "LaunchTemplateName")


def template_in(given: Record) -> Record:
    if given.get("LaunchTemplateId") or not given.get("LaunchTemplateName"):
        return TEMPLATES.of(given)
    for template in TEMPLATES.where(LaunchTemplateName=given["LaunchTemplateName"]):
        return template
    raise Refusal(
        "InvalidLaunchTemplateName.NotFoundException",
        f"The specified launch template, with template name {given['LaunchTemplateName']}, does not exist.",
    )


def version_of(template: Record, name: str | None) -> Record:
    aliases = {"$Latest": template["LatestVersionNumber"], "$Default": template["DefaultVersionNumber"]}
    number = str(aliases.get(name or "$Default", name))
    if number not in template["Versions"]:
        raise Refusal(
            "InvalidLaunchTemplateId.VersionNotFound",
            f"Could not find launch template version {name} for the launch template with ID "
            f"{template['LaunchTemplateId']}.",
        )
    version: Record = template["Versions"][number]
    return version | pick(template, *_NAMES) | {"DefaultVersion": version["VersionNumber"] == aliases["$Default"]}


def check_user_data(encoded: str) -> None:
    try:
        size = len(base64.b64decode("".join(encoded.split()), validate=True))
    except (binascii.Error, ValueError):
        raise Refusal("InvalidUserData.Malformed", "Invalid BASE64 encoding of user data.") from None
    if size > 16384:
        raise Refusal("InvalidUserData.Malformed", "User data is limited to 16384 bytes")


def _version(given: Record, number: int, base: Record) -> Record:
    data = merged(base, given.get("LaunchTemplateData", {}))
    check_user_data(data.get("UserData", ""))
    made = {"VersionNumber": number, "CreateTime": now(), "CreatedBy": f"arn:aws:iam::{account()}:root"}
    return made | pick(given, "VersionDescription") | {"LaunchTemplateData": data}


@API.action
def create_launch_template(given: Record) -> Record:
    name = given["LaunchTemplateName"]
    if not re.fullmatch(r"[a-zA-Z0-9().\-/_]{3,128}", name):
        raise Refusal(
            "InvalidLaunchTemplateName.MalformedException",
            "A launch template name must be between 3 and 128 characters, and may contain letters, numbers, and the "
            "following characters: - ( ) . / _.",
        )
    if TEMPLATES.where(LaunchTemplateName=name):
        raise Refusal("InvalidLaunchTemplateName.AlreadyExistsException", "Launch template name already in use.")
    first = _version(given, 1, {})
    numbers = {"DefaultVersionNumber": 1, "LatestVersionNumber": 1, "Versions": {"1": first}}
    template = TEMPLATES.create(
        pick(given, *_NAMES, "TagSpecifications"), numbers | pick(first, "CreateTime", "CreatedBy")
    )
    return {"LaunchTemplate": TEMPLATES.show(template)}


@API.action
def create_launch_template_version(given: Record) -> Record:
    template = template_in(given)
    base = version_of(template, given["SourceVersion"])["LaunchTemplateData"] if given.get("SourceVersion") else {}
    number = template["LatestVersionNumber"] + 1
    template["Versions"][str(number)] = _version(given, number, base)
    template["LatestVersionNumber"] = number
    return {"LaunchTemplateVersion": version_of(template, "$Latest")}


@API.action
def modify_launch_template(given: Record) -> Record:
    template = template_in(given)
    template["DefaultVersionNumber"] = version_of(template, given.get("DefaultVersion"))["VersionNumber"]
    return {"LaunchTemplate": TEMPLATES.show(template)}


@API.action
def describe_launch_templates(given: Record) -> Record:
    named = [template_in({"LaunchTemplateName": name})[TEMPLATES.key] for name in given.get("LaunchTemplateNames", [])]
    return {"LaunchTemplates": TEMPLATES.select(given, given.get("LaunchTemplateIds", []) + named)}


@API.action
def describe_launch_template_versions(given: Record) -> Record:
    template = template_in(given)
    found = [version_of(template, name) for name in given.get("Versions") or reversed(template["Versions"])]
    shape = API.model.shape_for("LaunchTemplateVersion")
    return {"LaunchTemplateVersions": filtered(found, given, shape, {"is-default-version": "DefaultVersion"})}


@API.action
def delete_launch_template_versions(given: Record) -> Record:
    template = template_in(given)
    versions = [version_of(template, name) for name in given["Versions"]]
    if any(version["DefaultVersion"] for version in versions):
        raise invalid(
            "The default version cannot be deleted. Either specify another version as default, or delete the template."
        )
    for version in versions:
        template["Versions"].pop(str(version["VersionNumber"]), None)
    template["LatestVersionNumber"] = max(map(int, template["Versions"]))
    return {"SuccessfullyDeletedLaunchTemplateVersions": versions, "UnsuccessfullyDeletedLaunchTemplateVersions": []}


@API.action
def delete_launch_template(given: Record) -> Record:
    template = template_in(given)
    TEMPLATES.delete(template)
    return {"LaunchTemplate": template}
