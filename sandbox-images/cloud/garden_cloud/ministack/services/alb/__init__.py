"""Application, network and gateway load balancers. They are only settings: no request passes through one."""

from typing import Any

from ..ec2.defaults import prepare
from .stores import API


def patch(module: Any) -> None:
    API.serve(module, __name__, prepare)
