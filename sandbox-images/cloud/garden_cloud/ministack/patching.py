"""Patches each MiniStack service as it is first imported, by whatever road, and finds the stores of both.

`services/MODULE.py`, or a package of that name, has `patch(module)` for `ministack.services.MODULE`.
"""

import sys
from collections.abc import Sequence
from contextvars import Context
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from types import ModuleType

from . import stores

THEIRS = "ministack.services."
OURS = f"{__package__}.services."
_WATCHED = (THEIRS, OURS, f"{__package__}.iam")

_imported: list[ModuleType] = []
_depth = 0


def install() -> None:
    sys.meta_path.insert(0, _Finder())


def service_module(name: str) -> ModuleType:
    """MiniStack's, or ours for a service that it lacks."""
    return sys.modules.get(THEIRS + name) or import_module((THEIRS if find_spec(THEIRS + name) else OURS) + name)


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name.startswith(_WATCHED) else None
        if spec and spec.origin:
            spec.loader = _Loader(name, spec.origin)
        return spec


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        # What a module makes as it loads must not depend on the account and region of the request that loads it.
        Context().run(self._execute, module)

    def _execute(self, module: ModuleType) -> None:
        global _depth
        _depth += 1
        try:
            super().exec_module(module)
        finally:
            _depth -= 1
        _imported.append(module)
        # Services and patches import each other, so a patch waits until all of them are whole.
        while _imported and not _depth:
            _settle(_imported.pop(0))


def _settle(module: ModuleType) -> None:
    name = module.__name__.removeprefix(THEIRS)
    if name.isidentifier() and find_spec(OURS + name):
        import_module(OURS + name).patch(module)
    stores.track(module)
