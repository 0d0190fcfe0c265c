"""EC2 and its networks."""

from typing import Any

from .defaults import prepare
from .kind import API


def patch(module: Any) -> None:
    module._ensure_defaults_initialized = prepare
    API.serve(module, __name__, prepare, left_to_stock=("VerifiedAccess",))
