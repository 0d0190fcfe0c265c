"""Shows, stops, starts and terminates instances. Each change of state is over at once."""

from collections.abc import Callable
from functools import partial

from ...refusals import Refusal
from ..query.records import Record, account, pick
from .instance_types import type_named
from .interfaces import interfaces_of, new_public_address, remove_interface
from .kind import API, invalid
from .kinds import INSTANCES, INTERFACES, PROFILE_ASSOCIATIONS, SPOT_REQUESTS, VOLUMES
from .volumes import attached_volumes

RUNNING = {"Code": 16, "Name": "running"}
STOPPED = {"Code": 80, "Name": "stopped"}
TERMINATED = {"Code": 48, "Name": "terminated"}
# AWS shows a terminated instance for about an hour. Counting keeps a saved cloud from changing with time.
_TERMINATED_KEPT = 50

INSTANCES.filter_by(
    {
        "instance-state-name": "State.Name",
        "instance-state-code": "State.Code",
        "instance.group-id": "SecurityGroups.GroupId",
        "instance.group-name": "SecurityGroups.GroupName",
        "group-id": "SecurityGroups.GroupId",
        "group-name": "SecurityGroups.GroupName",
        "ip-address": "PublicIpAddress",
        "dns-name": "PublicDnsName",
        "owner-id": "OwnerId",
        "reservation-id": "ReservationId",
        "network-interface.addresses.private-ip-address": "NetworkInterfaces.PrivateIpAddresses.PrivateIpAddress",
    }
)


@INSTANCES.derives
def _view(instance: Record) -> Record:
    shown = [INTERFACES.show(interface) for interface in interfaces_of(instance)]
    primary = shown[0] if shown else {}
    public = primary.get("Association") or {}
    profiles = PROFILE_ASSOCIATIONS.where(InstanceId=instance["InstanceId"])
    return pick(primary, "SubnetId", "VpcId", "PrivateIpAddress", "PrivateDnsName", "SourceDestCheck") | {
        "NetworkInterfaces": shown,
        "SecurityGroups": primary.get("Groups", []),
        "PublicIpAddress": public.get("PublicIp"),
        "PublicDnsName": public.get("PublicDnsName", ""),
        "IamInstanceProfile": profiles[0]["IamInstanceProfile"] if profiles else None,
        "BlockDeviceMappings": [
            {"DeviceName": attachment["Device"], "Ebs": attachment | {"Status": "attached"}}
            for _, attachment in attached_volumes(instance)
        ],
    }


def live_instances() -> list[Record]:
    return [instance for instance in INSTANCES.all() if instance["State"] != TERMINATED]


def cpu_options(instance_type: str) -> Record:
    cpus = type_named(instance_type)["VCpuInfo"]
    return {"CoreCount": cpus["DefaultCores"], "ThreadsPerCore": cpus["DefaultThreadsPerCore"]}


def check_architecture(instance_type: Record, image: Record) -> None:
    (architecture,) = instance_type["ProcessorInfo"]["SupportedArchitectures"]
    if architecture != image["Architecture"]:
        raise invalid(
            f"The architecture '{architecture}' of the specified instance type does not match the architecture "
            f"'{image['Architecture']}' of the specified AMI. Specify an instance type and an AMI that have matching "
            "architectures, and try again. You can use 'describe-instance-types' or 'describe-images' to discover the "
            "architecture of the instance type or AMI."
        )


def terminate(instance: Record) -> None:
    for interface in interfaces_of(instance):
        interface["PublicIp"] = None
        if interface.pop("Attachment")["DeleteOnTermination"]:
            remove_interface(interface)
    for volume, attachment in attached_volumes(instance):
        volume["Attachments"].remove(attachment)
        if attachment["DeleteOnTermination"]:
            VOLUMES.delete(volume)
    for kind in (PROFILE_ASSOCIATIONS, SPOT_REQUESTS):
        for record in kind.where(InstanceId=instance["InstanceId"]):
            kind.delete(record)
    for old in INSTANCES.where(State=TERMINATED)[:-_TERMINATED_KEPT]:
        INSTANCES.delete(old)
    instance["State"] = TERMINATED


def _stop(instance: Record) -> None:
    for interface in interfaces_of(instance):
        interface["PublicIp"] = None
    instance["State"] = STOPPED


def _start(instance: Record) -> None:
    for interface in interfaces_of(instance):
        if interface.get("AssociatePublicIpAddress") and not interface.get("PublicIp"):
            interface["PublicIp"] = new_public_address()
    instance["State"] = RUNNING


def _change_state(change: Callable[[Record], None], done: str, guard: str, listed: str, given: Record) -> Record:
    instances = list(map(INSTANCES.get, given["InstanceIds"]))
    for instance in instances:
        name = f"The instance '{instance['InstanceId']}'"
        if instance["State"] == TERMINATED and change is not terminate:
            raise Refusal("IncorrectInstanceState", f"{name} is not in a state from which it can be {done}.")
        if instance.get(guard):
            raise Refusal(
                "OperationNotPermitted",
                f"{name} may not be {done}. Modify its 'd{guard[1:]}' instance attribute and try again.",
            )
    before = [instance["State"] for instance in instances]
    for instance in instances:
        change(instance)
    changes = zip(instances, before, strict=True)
    return {
        listed: [pick(one, "InstanceId") | {"PreviousState": old, "CurrentState": one["State"]} for one, old in changes]
    }


API.add("StartInstances", partial(_change_state, _start, "started", "", "StartingInstances"))
API.add("StopInstances", partial(_change_state, _stop, "stopped", "DisableApiStop", "StoppingInstances"))
API.add(
    "TerminateInstances",
    partial(_change_state, terminate, "terminated", "DisableApiTermination", "TerminatingInstances"),
)


@API.action
def reboot_instances(given: Record) -> None:
    for instance_id in given["InstanceIds"]:
        if INSTANCES.get(instance_id)["State"] != RUNNING:
            raise Refusal("IncorrectState", f"Cannot reboot instance {instance_id} that is not running.")


@API.action
def describe_instances(given: Record) -> Record:
    reservations: dict[str, list[Record]] = {}
    for instance in INSTANCES.select(given, given.get("InstanceIds")):
        reservations.setdefault(instance["ReservationId"], []).append(instance)
    return {
        "Reservations": [
            {"ReservationId": one, "OwnerId": account(), "Instances": reservations[one]} for one in reservations
        ]
    }


@API.action
def describe_instance_status(given: Record) -> Record:
    passed = {"Status": "ok", "Details": [{"Name": "reachability", "Status": "passed"}]}
    return {
        "InstanceStatuses": [
            pick(one, "InstanceId")
            | pick(one["Placement"], "AvailabilityZone")
            | {"InstanceState": one["State"]}
            | dict.fromkeys(
                ("InstanceStatus", "SystemStatus"), passed if one["State"] == RUNNING else {"Status": "not-applicable"}
            )
            for one in INSTANCES.select(given, given.get("InstanceIds"))
            if one["State"] == RUNNING or given.get("IncludeAllInstances")
        ]
    }
