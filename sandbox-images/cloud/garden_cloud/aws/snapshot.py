"""Saves every store that holds something, and refills the same stores in another process."""

import importlib
import pickle
import re
import sys
from importlib.metadata import version
from typing import Any

from localstack.services.plugins import SERVICE_PLUGINS

from ..failures import BadSnapshot
from . import pickling, s3_bodies

FORMAT = f"tfgarden-aws-1 localstack-{version('localstack-core')} moto-{version('moto-ext')}"

_MODELS_MODULE = re.compile(r"(moto|localstack\.services)\.\w+\.models")
_STORE_TYPES = ("AccountRegionBundle", "BackendDict")

# A module's name, and that of a variable in it.
StoreName = tuple[str, str]


def save() -> bytes:
    services = SERVICE_PLUGINS.list_active_services()
    # A store's attributes matter too: its accounts share some of them.
    stores = {name: (dict(store), vars(store)) for name, store in _used_stores().items()}
    bodies = s3_bodies.save() if "s3" in services else None
    return pickling.dumps((services, stores, bodies))


def load(state: bytes) -> None:
    try:
        services, stores, bodies = pickle.loads(state)
    except Exception as error:
        raise BadSnapshot(f"The cloud snapshot cannot be read: {error!r}") from error
    running = [SERVICE_PLUGINS.require(name) for name in services]
    empty()
    for (module, variable), (accounts, attributes) in stores.items():
        store = getattr(importlib.import_module(module), variable)
        store.update(accounts)
        vars(store).update(attributes)
    if bodies is not None:
        s3_bodies.load(bodies)
    for service in running:
        service.lifecycle_hook.on_after_state_load()


def empty() -> None:
    for store in _used_stores().values():
        store.clear()
        # What LocalStack's accounts share, such as the names of buckets.
        getattr(store, "_universal", {}).clear()
    # moto also lists and caches every object that it ever made, which would keep them all in memory.
    if tracker := sys.modules.get("moto.core.model_instances"):
        tracker.reset_model_data()
    if backends := sys.modules.get("moto.core.base_backend"):
        backends.AccountSpecificBackend._generate_regions.cache_clear()
    # Or the rules that are gone would go on firing.
    if scheduler := sys.modules.get("localstack.services.events.scheduler"):
        scheduler.JobScheduler.instance().jobs = []
    if "s3" in SERVICE_PLUGINS.list_active_services():
        s3_bodies.empty()


def _used_stores() -> dict[StoreName, Any]:
    """Looks in every loaded module, since moto's services also write to each other's stores."""
    found: dict[int, tuple[StoreName, Any]] = {}
    for module_name, module in list(sys.modules.items()):
        if _MODELS_MODULE.fullmatch(module_name):
            for variable, value in list(vars(module).items()):
                if type(value).__name__ in _STORE_TYPES and len(value) > 0:
                    found.setdefault(id(value), ((module_name, variable), value))
    return dict(found.values())
