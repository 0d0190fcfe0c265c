"""Capacity reservations. Instances may name one, but use none of it up."""

from ..query.records import Record, arn, now
from .instance_types import type_named
from .kind import API, invalid
from .kinds import RESERVATIONS
from .zones import zone_in, zones

_DEFAULTS = {"Tenancy": "default", "EndDateType": "unlimited", "InstanceMatchCriteria": "open", "State": "active"}

RESERVATIONS.described_by("DescribeCapacityReservations")


@RESERVATIONS.derives
def _view(reservation: Record) -> Record:
    counts = dict.fromkeys(("TotalInstanceCount", "AvailableInstanceCount"), reservation["InstanceCount"])
    return counts | {"CapacityReservationArn": arn("ec2", f"capacity-reservation/{reservation[RESERVATIONS.key]}")}


@API.action
def create_capacity_reservation(given: Record) -> Record:
    type_named(given["InstanceType"])
    if (zone := zone_in(given)) not in zones():
        raise invalid(f"Invalid availability zone: [{zone}]")
    reservation = RESERVATIONS.create(given, _DEFAULTS, AvailabilityZone=zone, CreateDate=now())
    return {"CapacityReservation": RESERVATIONS.show(reservation)}


@API.action
def modify_capacity_reservation(given: Record) -> None:
    RESERVATIONS.of(given).update(given)


@API.action
def cancel_capacity_reservation(given: Record) -> None:
    RESERVATIONS.delete(RESERVATIONS.of(given), remains={"State": "cancelled"})
