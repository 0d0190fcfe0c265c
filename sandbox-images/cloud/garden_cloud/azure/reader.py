"""Answers `az` and the reads of cloud checks, named and shaped as the Azure CLI's are."""

import re
from difflib import get_close_matches
from typing import Any

from . import resources
from .errors import ArmError, Document
from .store import ENDPOINT, GROUP, INTERFACE, NETWORK, SECURITY_GROUP, Store, group_name

SUBSCRIPTION = "/subscriptions/00000000-0000-0000-0000-000000000000"

_GROUP = f"{SUBSCRIPTION}/resourceGroups/{{resource-group}}"
_NOUNS = {"vnet": NETWORK, "nsg": SECURITY_GROUP, "nic": INTERFACE, "private-endpoint": ENDPOINT}
_SUBNETS = f"{_GROUP}/providers/{NETWORK}/{{vnet-name}}/subnets"

# The paths that a command can read. It takes the one whose placeholders are the options given.
# apps/core/fields/azure-calls.ts has the same commands, for lint.
COMMANDS = {
    "group list": [f"{SUBSCRIPTION}/resourceGroups"],
    "group show": [f"{SUBSCRIPTION}/resourceGroups/{{name}}"],
    "resource list": [f"{SUBSCRIPTION}/resources", f"{_GROUP}/resources"],
    "network vnet subnet list": [_SUBNETS],
    "network vnet subnet show": [f"{_SUBNETS}/{{name}}", "{ids}"],
}
for _noun, _type in _NOUNS.items():
    COMMANDS[f"network {_noun} list"] = [f"{SUBSCRIPTION}/providers/{_type}", f"{_GROUP}/providers/{_type}"]
    COMMANDS[f"network {_noun} show"] = [f"{_GROUP}/providers/{_type}/{{name}}", "{ids}"]


def read(store: Store, command: str, options: Document) -> Document:
    if command not in COMMANDS:
        hint = "".join(f' Did you mean "{match}"?' for match in get_close_matches(command, COMMANDS, n=1))
        return {"invalid": f'The stand-in for Azure has no command "{command}", and only reads.{hint}'}
    forms = {path: re.findall(r"{(.+?)}", path) for path in COMMANDS[command]}
    path = next((path for path, names in forms.items() if set(names) == set(options)), None)
    if not path:
        usages = [" ".join(f"--{name} {name.upper()}" for name in names) or "no options" for names in forms.values()]
        return {"invalid": f"{command} takes {', or '.join(usages)}."}
    for name, value in options.items():
        if not isinstance(value, str) or not value or (name != "ids" and "/" in value):
            return {"invalid": f"--{name} takes {'an id' if name == 'ids' else 'a name'}, not {value!r}."}
    try:
        _, found = resources.handle(store, "GET", path.format_map(options), {})
    except ArmError as error:
        return {"error": error.details}
    return {"output": _flat(found.get("value", found))}


def _flat(value: Any) -> Any:
    """Lifts each `properties` into its owner, and names the resource group beside each id."""
    if isinstance(value, list):
        return [_flat(item) for item in value]
    if not isinstance(value, dict) or value.get("type") == GROUP:
        return value
    flat = {name: item if name == "tags" else _flat(item) for name, item in value.items()}
    if isinstance(flat.get("properties"), dict):
        flat |= flat.pop("properties")
    if str(flat.get("id")).count("/") > 4:
        flat["resourceGroup"] = group_name(flat["id"])
    return flat
