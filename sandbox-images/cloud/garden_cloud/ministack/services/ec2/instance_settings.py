"""The settings of an instance that can be changed after its launch."""

import base64
from functools import partial

from ...refusals import Refusal
from ..query.records import Record, pick, without
from .instance_types import type_named
from .instances import STOPPED, check_architecture, cpu_options
from .interfaces import interfaces_of, modify_network_interface_attribute
from .kind import API, invalid, unwrapped
from .kinds import INSTANCES
from .launch_templates import check_user_data
from .volumes import attached_volumes

_DEFAULTS = API.store("_instance_defaults")
_WHILE_STOPPED = ("InstanceType", "UserData", "EbsOptimized", "EnaSupport", "SriovNetSupport")
_ANY_TIME = ("DisableApiTermination", "DisableApiStop", "InstanceInitiatedShutdownBehavior")
_ATTRIBUTES = {name.lower(): name for name in (*_WHILE_STOPPED, *_ANY_TIME, "SourceDestCheck", "RootDeviceName")}


def _attribute(name: str) -> str:
    if name.lower() not in _ATTRIBUTES:
        raise invalid(f"Value ({name}) for parameter attribute is invalid. Unknown attribute.")
    return _ATTRIBUTES[name.lower()]


@API.action
def describe_instance_attribute(given: Record) -> Record:
    instance = INSTANCES.show(INSTANCES.of(given))
    lists = {
        "groupSet": {"Groups": instance["SecurityGroups"]},
        "blockDeviceMapping": pick(instance, "BlockDeviceMappings"),
    }
    if given["Attribute"] in lists:
        return pick(instance, "InstanceId") | lists[given["Attribute"]]
    name = _attribute(given["Attribute"])
    return pick(instance, "InstanceId") | {name: {"Value": instance.get(name)}}


@API.action
def modify_instance_attribute(given: Record) -> None:
    instance, changes = INSTANCES.of(given), unwrapped(given)
    if "Attribute" in given and "Value" in given:
        changes[_attribute(given["Attribute"])] = {"true": True, "false": False}.get(given["Value"], given["Value"])
    if pick(changes, *_WHILE_STOPPED) and instance["State"] != STOPPED:
        raise Refusal("IncorrectInstanceState", f"The instance '{given['InstanceId']}' is not in the 'stopped' state.")
    if "UserData" in changes:
        data = changes["UserData"] or b""
        changes["UserData"] = data if isinstance(data, str) else base64.b64encode(data).decode()
        check_user_data(changes["UserData"])
    if "InstanceType" in changes:
        check_architecture(type_named(changes["InstanceType"]), instance)
        if instance["CpuOptions"] == cpu_options(instance["InstanceType"]):
            instance["CpuOptions"] = cpu_options(changes["InstanceType"])
    for primary in interfaces_of(instance)[:1]:
        modify_network_interface_attribute(
            pick(primary, "NetworkInterfaceId") | pick(changes, "Groups", "SourceDestCheck")
        )
    mappings = {one.get("DeviceName"): one.get("Ebs", {}) for one in given.get("BlockDeviceMappings", [])}
    for _, attachment in attached_volumes(instance):
        attachment.update(pick(mappings.get(attachment["Device"], {}), "DeleteOnTermination"))
    instance.update(pick(changes, *_WHILE_STOPPED, *_ANY_TIME))


def _modify_options(field: str, given: Record) -> Record:
    instance = INSTANCES.of(given)
    changes = without(given, "InstanceId")
    if "PrivateDnsHostnameType" in changes:
        changes["HostnameType"] = changes.pop("PrivateDnsHostnameType")
    instance[field] = changes.get(field) or instance[field] | changes
    return {"InstanceId": given["InstanceId"], f"Instance{field}": instance[field], **instance[field]}


API.add("ModifyInstanceMetadataOptions", partial(_modify_options, "MetadataOptions"))
API.add("ModifyInstanceMaintenanceOptions", partial(_modify_options, "MaintenanceOptions"))
API.add("ModifyInstanceCpuOptions", partial(_modify_options, "CpuOptions"))
API.add("ModifyInstancePlacement", partial(_modify_options, "Placement"))
API.add("ModifyPrivateDnsNameOptions", partial(_modify_options, "PrivateDnsNameOptions"))
API.add("ModifyInstanceCapacityReservationAttributes", partial(_modify_options, "CapacityReservationSpecification"))


def _monitor(state: str, given: Record) -> Record:
    instances = list(map(INSTANCES.get, given["InstanceIds"]))
    for instance in instances:
        instance["Monitoring"] = {"State": state}
    return {"InstanceMonitorings": instances}


API.add("MonitorInstances", partial(_monitor, "enabled"))
API.add("UnmonitorInstances", partial(_monitor, "disabled"))


@API.action
def describe_instance_credit_specifications(given: Record) -> Record:
    found = INSTANCES.select(given, given.get("InstanceIds"))
    return {"InstanceCreditSpecifications": [pick(one, "InstanceId") | one["CreditSpecification"] for one in found]}


@API.action
def modify_instance_credit_specification(given: Record) -> Record:
    changes = given["InstanceCreditSpecifications"]
    for instance, change in [(INSTANCES.of(one), one) for one in changes]:
        instance["CreditSpecification"].update(pick(change, "CpuCredits"))
    return {"SuccessfulInstanceCreditSpecifications": changes, "UnsuccessfulInstanceCreditSpecifications": []}


def metadata_defaults() -> Record:
    return dict(_DEFAULTS.get("metadata", {}))


@API.action
def modify_instance_metadata_defaults(given: Record) -> None:
    wanted = metadata_defaults() | given
    _DEFAULTS["metadata"] = {name: value for name, value in wanted.items() if value not in ("no-preference", -1)}


@API.action
def get_instance_metadata_defaults(_: Record) -> Record:
    return {"AccountLevel": metadata_defaults()}
