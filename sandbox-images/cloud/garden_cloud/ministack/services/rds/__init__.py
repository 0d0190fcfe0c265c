from typing import Any

from ..replies import xml_members
from . import databases, engines, groups  # noqa: F401
from .api import api


def patch(module: Any) -> None:
    # Its records have AWS's shapes, but it writes only some of their members, and escapes none.
    for shape, writer in (
        ("DBInstance", "_instance_xml"),
        ("DBCluster", "_cluster_xml"),
        ("DBSubnetGroup", "_subnet_group_xml"),
        ("OptionGroup", "_option_group_xml"),
    ):
        setattr(module, writer, lambda record, shape=shape: xml_members(api.shape(shape), _filled(record)))
    # No database runs, so none needs a port of this machine, and the endpoints stay as they were made.
    module._next_port = lambda: 0
    module._sync_cluster_endpoints = module._attach_instance_to_shared_cluster = lambda *_: None
    module._unsupported_aurora_engine_version_error = lambda *_, **__: None
    module._default_engine_version = engines.full_version
    api.install(module)


def _filled(record: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in record.items() if value != ""}
