"""Makes every setting that is written read back, by the service's model, where MiniStack drops or ignores it.

What a write was given is compared with MiniStack's reply. Each difference is laid over later replies for as long as
MiniStack's own value stays what it was, so that its other ways of changing the object still count.
"""

from collections.abc import Callable, Collection
from typing import Any

from ministack.core.responses import AccountRegionScopedDict

from ...gateway.messages import Document
from .. import calls
from .operations import Operations, Stock

# By service, kind and identity, and then by setting: MiniStack's value, and the right one.
_corrections = AccountRegionScopedDict()


def keep_settings(
    api: Operations,
    shape: str,
    identity: str | Callable[[Document], object],
    writes: Collection[str],
    *,
    but: Collection[str] = (),
    invented: Collection[str] = (),
) -> None:
    """`but` are settings that AWS gives back in another form. `invented` have a default only in MiniStack."""

    def key(found: Document) -> object:
        return api.service, shape, found.get(identity) if isinstance(identity, str) else identity(found)

    @api.on(*writes)
    def note(given: Document, stock: Stock) -> Document:
        call, reply = calls.current.get(), stock()
        members = call.operation.output_shape.members
        found = next((reply[name] for name, member in members.items() if member.name == shape), reply)
        wanted = api.settings(shape, given)
        if not call.name.startswith(("Update", "Modify")):
            _corrections.pop(key(found), None)
            wanted = dict.fromkeys(invented) | wanted
        corrections = _corrections.setdefault(key(found), {})
        for name, value in wanted.items():
            if name in but or name.lower() == "tags" or _holds(found.get(name), value):
                corrections.pop(name, None)
            else:
                corrections[name] = (found.get(name), value)
        return reply

    # Some services give each reply a shape of its own, with the object's members.
    @api.view(f"{shape}|(Create|Get|Update){shape}(Response|Result)")
    def correct(found: Document) -> None:
        for name, (wrong, right) in _corrections.get(key(found), {}).items():
            if (found.get(name) or None) == (wrong or None):
                found[name] = right


def _holds(shown: Any, given: Any) -> bool:
    """Defaults may have been filled in."""
    if isinstance(given, dict) and isinstance(shown, dict):
        return all(_holds(shown.get(name), value) for name, value in given.items())
    if isinstance(given, list) and isinstance(shown, list):
        return len(given) == len(shown) and all(map(_holds, shown, given))
    return bool(shown == given) or (shown is None and given in ({}, []))


def leave_out_unset(found: Document) -> None:
    """A view. Terraform takes an empty structure for a block that is set, and some of its readers crash on one."""
    for name in [name for name, value in found.items() if _is_unset(value) and value != [] and name.lower() != "tags"]:
        del found[name]


def _is_unset(value: Any) -> bool:
    return all(part in (None, "", [], {}) for part in (value.values() if isinstance(value, dict) else [value]))
