"""Auto Scaling. A group launches real records of instances at once. No policy or schedule ever fires."""

from typing import Any

from ..ec2.defaults import prepare
from .stores import API


def patch(module: Any) -> None:
    API.serve(module, __name__, prepare)
