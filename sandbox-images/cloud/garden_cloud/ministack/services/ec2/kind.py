"""What all of EC2's resources share: ids, tags, filters, and the errors for one that is not there."""

import hashlib
import re
import secrets
from collections.abc import Callable
from typing import Any

from ...refusals import Refusal
from ..query.api import Api
from ..query.records import Record, account, as_dict, as_pairs, merged, region, values, without
from .filters import filtered

API = Api("ec2")
TAGS = API.store("_tags")
_REMAINS = API.store("_remains")
KINDS: list["Kind"] = []
# AWS's quotas can be raised, so they are not enforced. This only bounds the emulator's memory.
MOST_OF_A_KIND = 2000
MOST_TAGS = 50

View = Callable[[Record], Record]


def new_id(prefix: str) -> str:
    return f"{prefix}-0{secrets.token_hex(8)}"


def fixed_id(prefix: str, seed: str) -> str:
    """For what is there from the start, which must be the same in every copy of a cloud."""
    return f"{prefix}-0{hashlib.sha256(f'{prefix} {region()} {seed}'.encode()).hexdigest()[:16]}"


def invalid(message: str) -> Refusal:
    return Refusal("InvalidParameterValue", message)


def unwrapped(given: Record) -> Record:
    """The Modify…Attribute actions wrap most settings as {"Value": …}."""
    return {name: one["Value"] if isinstance(one, dict) and "Value" in one else one for name, one in given.items()}


def checked_tags(tags: list[Record]) -> dict[str, str]:
    entries = as_dict(tags)
    for key, value in entries.items():
        if key.startswith("aws:"):
            raise invalid("Tag keys starting with 'aws:' are reserved for internal use")
        if not key:
            raise invalid("Tag key cannot be null or empty")
        if len(key) > 128:
            raise invalid("Tag key exceeds the maximum length of 128 characters")
        if len(value) > 256:
            raise invalid("Tag value exceeds the maximum length of 256 characters")
    if len(entries) > MOST_TAGS:
        raise Refusal("TagLimitExceeded", "The maximum number of Tags for a resource has been reached.")
    return entries


def add_tags(resource_id: str, tags: dict[str, str]) -> None:
    if tags:
        TAGS[resource_id] = as_pairs(as_dict(TAGS.get(resource_id, [])) | tags)


class Kind:
    def __init__(
        self, name: str, prefix: str, store: str, key: str, code: str, message: str, shape: str | None = None
    ) -> None:
        """`name` is the resource type of tags, and `key` the field with the id. `message` has {} for the id."""
        self.name = name
        self.prefix = prefix
        self.key = key
        self.store = API.store(store)
        self._code = code
        self._message = message
        self._shape = shape or key.removesuffix("Id")
        self._derive: View = lambda record: {}
        self._provided: Callable[[], list[Record]] = list
        self._aliases: dict[str, str] = {}
        KINDS.append(self)

    def derives(self, view: View) -> View:
        """Registers the fields that follow from other records."""
        self._derive = view
        return view

    def provides(self, records: Callable[[], list[Record]]) -> None:
        """Registers the records that AWS owns, which are read but never stored."""
        self._provided = records

    def all(self) -> list[Record]:
        return values(self.store) + self._provided()

    def where(self, **fields: object) -> list[Record]:
        return [record for record in self.all() if all(record.get(name) == fields[name] for name in fields)]

    def get(self, resource_id: str) -> Record:
        found: Record | None = self.store.get(resource_id)
        found = found or next((one for one in self._provided() if one[self.key] == resource_id), None)
        if found:
            return found
        if self._code.endswith(".NotFound") and not re.fullmatch(f"{self.prefix}-[0-9a-f]+", resource_id):
            code = self._code.replace("NotFound", "Malformed").replace("InvalidGroup.", "InvalidGroupId.")
            raise Refusal(code, f'Invalid id: "{resource_id}" (expecting "{self.prefix}-...")')
        raise Refusal(self._code, self._message.format(resource_id))

    def of(self, given: Record) -> Record:
        """The record that a request names."""
        return self.get(API.need(given, self.key))

    def tags_in(self, given: Record) -> dict[str, str]:
        wanted = (one for one in given.get("TagSpecifications", []) if one.get("ResourceType") == self.name)
        return checked_tags([tag for one in wanted for tag in one.get("Tags", [])])

    def create(self, given: Record, defaults: Record | None = None, **fields: Any) -> Record:
        """Keeps every setting of the request, over `defaults` and under `fields`."""
        tags = self.tags_in(given)
        if len(values(self.store)) >= MOST_OF_A_KIND:
            raise Refusal("ResourceLimitExceeded", f"This sandbox holds {MOST_OF_A_KIND} of {self.name} at most.")
        settings = merged(defaults or {}, without(given, "TagSpecifications", "ClientToken", self.key))
        record = {self.key: new_id(self.prefix), "OwnerId": account()} | settings | fields
        self.store[record[self.key]] = record
        add_tags(record[self.key], tags)
        return record

    def delete(self, record: Record, remains: Record | None = None) -> None:
        """With `remains`, it is still shown to whoever asks for it by its id. Some of Terraform's waits need that."""
        if remains:
            _REMAINS[self.name, record[self.key]] = self.show(record) | remains
        self.store.pop(record[self.key], None)
        TAGS.pop(record[self.key], None)

    def show(self, record: Record) -> Record:
        tags = TAGS.get(record[self.key], [])
        return record | {"Tags": tags, "TagSet": tags} | self._derive(record)

    def select(self, given: Record, ids: list[str] | None = None) -> list[Record]:
        asked = [_REMAINS.get((self.name, one)) or self.show(self.get(one)) for one in dict.fromkeys(ids or [])]
        return filtered(
            asked or list(map(self.show, self.all())), given, API.model.shape_for(self._shape), self._aliases
        )

    def filter_by(self, aliases: dict[str, str]) -> None:
        self._aliases = aliases

    def described_by(self, action: str, ids: str | None = None) -> None:
        def describe(given: Record) -> Record:
            members = API.model.operation_model(action).output_shape.members
            listed = next(name for name in members if members[name].type_name == "list")
            return {listed: self.select(given, given.get(ids or f"{self.key}s"))}

        API.add(action, describe)
