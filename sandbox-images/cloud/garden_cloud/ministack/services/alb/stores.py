"""The four kinds of resource, each kept by its ARN."""

import re
import secrets
from dataclasses import dataclass
from typing import Any

from ...refusals import Refusal
from ..query.api import Api
from ..query.records import Record, arn, as_dict, as_pairs, values, without

API = Api("elbv2")
TAGS = API.store("_tags")
TARGETS = API.store("_targets")


def invalid(message: str) -> Refusal:
    return Refusal("ValidationError", message)


def misconfigured(message: str) -> Refusal:
    return Refusal("InvalidConfigurationRequest", message)


def check_name(name: str, label: str) -> None:
    if len(name) > 32:
        raise invalid(f"{label} name '{name}' cannot be longer than '32' characters")
    if not re.fullmatch(r"[A-Za-z0-9-]+", name):
        raise invalid(
            f"{label} name '{name}' can only contain characters that are alphanumeric characters or hyphens(-)"
        )
    if name != name.strip("-"):
        raise invalid(f"{label} name '{name}' cannot begin or end with '-'")


@dataclass(frozen=True)
class Kind:
    name: str
    label: str
    prefix: str
    store: Any

    @property
    def key(self) -> str:
        return f"{self.name}Arn"

    def all(self) -> list[Record]:
        return values(self.store)

    def where(self, field: str, value: object) -> list[Record]:
        return [record for record in self.all() if record.get(field) == value]

    def get(self, resource_arn: str) -> Record:
        if found := self.store.get(resource_arn):
            record: Record = found
            return record
        if not re.fullmatch(f"arn:aws:elasticloadbalancing:[^:]*:[^:]*:{self.prefix}/.+", resource_arn):
            raise invalid(f"'{resource_arn}' is not a valid {self.label} ARN")
        raise Refusal(f"{self.name}NotFound", f"One or more {self.label}s not found")

    def of(self, given: Record) -> Record:
        return self.get(API.need(given, self.key))

    def named(self, name: str) -> Record:
        for record in self.where(f"{self.name}Name", name):
            return record
        raise Refusal(f"{self.name}NotFound", f"{self.label.capitalize()}s '[{name}]' not found")

    def create(self, path: str, settings: Record) -> Record:
        resource_arn = arn("elasticloadbalancing", f"{self.prefix}/{path}/{secrets.token_hex(8)}")
        record = without(settings, "Tags") | {self.key: resource_arn, "Attributes": {}}
        self.store[resource_arn] = record
        TAGS[resource_arn] = as_pairs(as_dict(settings.get("Tags", [])))
        return record

    def path(self, record: Record) -> str:
        return str(record[self.key].partition("/")[2])

    def delete(self, record: Record) -> None:
        for store in (self.store, TAGS, TARGETS):
            store.pop(record[self.key], None)


BALANCERS = Kind("LoadBalancer", "load balancer", "loadbalancer", API.store("_lbs"))
TARGET_GROUPS = Kind("TargetGroup", "target group", "targetgroup", API.store("_tgs"))
LISTENERS = Kind("Listener", "listener", "listener", API.store("_listeners"))
RULES = Kind("Rule", "rule", "listener-rule", API.store("_rules"))
