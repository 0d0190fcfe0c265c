"""Saves, loads and empties the stores of every service that has been imported.

A store is a module's variable that holds one of MiniStack's scoped dictionaries, in its modules or in ours. In its
own, plain containers with names in lower case are stores too. Its own `get_state` leaves things out, such as S3's
objects, and its loading starts work afresh, so neither is used.
"""

import io
import pickle
from collections.abc import Callable
from importlib import import_module
from types import ModuleType
from typing import Any

from ministack.core.responses import AccountRegionScopedDict, AccountScopedDict

from ..failures import BadSnapshot

_SCOPED = (AccountScopedDict, AccountRegionScopedDict)
# Constants, and what only work in progress uses.
_NOT_STORES = {"_aws_managed_policies", "_live_tail_sessions", "_rbac_reconcile_locks", "_rbac_reconcilers"}

# Each store, by its module's name and its own, with what it held when it was new.
_stores: dict[tuple[str, str], tuple[Any, bytes | None]] = {}
# Each is called when the stores have been emptied, though not for a snapshot to fill them.
after_emptying: list[Callable[[], None]] = []


def track(module: ModuleType) -> None:
    is_theirs = module.__name__.startswith("ministack.")
    for name, value in list(vars(module).items()):
        is_plain = isinstance(value, dict | list | set) and name.islower() and not name.startswith("__")
        if isinstance(value, _SCOPED) or (is_theirs and is_plain and name not in _NOT_STORES):
            keep(module.__name__, name, value)


def keep(module: str, name: str, store: Any) -> None:
    """Makes a store of a dict, list or set. Importing the module must call this again."""
    content = _content(store)
    _stores[module, name] = store, _dumps(content) if content else None


def contents() -> list[Any]:
    return [_content(store) for store, _ in _stores.values()]


def save() -> bytes:
    return _dumps({key: _content(store) for key, (store, new) in _stores.items() if new or _content(store)})


def load(state: bytes) -> None:
    try:
        saved = pickle.loads(state)
        for module, _ in saved:
            import_module(module)
    except Exception as error:
        raise BadSnapshot(f"The cloud snapshot cannot be read: {error!r}") from error
    _renew()
    for key in saved.keys() & _stores.keys():
        _fill(_stores[key][0], saved[key])


def empty() -> None:
    _renew()
    for refill in after_emptying:
        refill()


def _renew() -> None:
    for store, new in _stores.values():
        _fill(store, pickle.loads(new) if new else ())


def _content(store: Any) -> Any:
    return store._data if isinstance(store, _SCOPED) else store


def _fill(store: Any, items: Any) -> None:
    """In place, since other modules hold the store too."""
    content = _content(store)
    content.clear()
    (content.extend if isinstance(content, list) else content.update)(items)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        # KMS holds keys as objects. Asking by name spares other lessons the import of cryptography.
        if type(value).__name__.endswith("PrivateKey"):
            from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

            return _private_key, (value.private_bytes(Encoding.DER, PrivateFormat.PKCS8, NoEncryption()),)
        return NotImplemented


def _private_key(der: bytes) -> Any:
    from cryptography.hazmat.primitives.serialization import load_der_private_key

    return load_der_private_key(der, password=None)


def _dumps(value: object) -> bytes:
    output = io.BytesIO()
    _Pickler(output, pickle.HIGHEST_PROTOCOL).dump(value)
    return output.getvalue()
