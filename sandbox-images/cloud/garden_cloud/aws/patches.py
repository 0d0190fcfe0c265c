"""Repairs to LocalStack and moto, each applied when its service first loads."""

import threading
import time
from copy import copy
from typing import Any

from localstack.services.plugins import SERVICE_PLUGINS, Service

from ..gateway import turn
from . import log_tags, s3_memory


def apply() -> None:
    plugins = SERVICE_PLUGINS.plugin_manager
    load_plugin = plugins.load
    repairs = {"ec2:default": _filter_propagations, "s3:default": _repair_s3, "sqs:default": _poll_between_turns}
    repairs["logs:default"] = log_tags.keep_first_tags
    # moto's modules import each other in circles, which is not safe from several threads at once.
    importing = threading.RLock()

    def load(name: str) -> Any:
        with importing:
            if name == "dynamodb:default":
                return _MotoDynamoDb()
            if name in repairs:
                repairs[name]()
            return load_plugin(name)

    plugins.load = load


class _MotoDynamoDb:
    """LocalStack's own DynamoDB needs Java and a download; moto's is pure Python."""

    def __init__(self) -> None:
        from localstack.aws.api.dynamodb import DynamodbApi
        from localstack.services.moto import MotoFallbackDispatcher

        class Provider(DynamodbApi):
            pass

        self.service = Service.for_provider(Provider(), dispatch_table_factory=MotoFallbackDispatcher)


def _filter_propagations() -> None:
    """moto filters a list as if it were a dict and fails, so no gateway attachment can be read."""
    from moto.ec2.models.transit_gateway_route_tables import TransitGatewayRouteTableBackend

    fields = {
        "resource-id": "resourceId",
        "resource-type": "resourceType",
        "transit-gateway-attachment-id": "transitGatewayAttachmentId",
    }

    def get_propagations(backend: Any, table_id: str, filters: dict[str, list[str]] | None = None) -> list[Any]:
        if table_id not in backend.transit_gateways_route_tables:
            return []
        wanted = {fields[name]: values for name, values in (filters or {}).items() if name in fields}
        table = copy(backend.transit_gateways_route_tables[table_id])
        table.route_table_propagation = [
            propagation
            for propagation in table.route_table_propagation
            if all(propagation.get(field) in values for field, values in wanted.items())
        ]
        return [table]

    TransitGatewayRouteTableBackend.get_transit_gateway_route_table_propagations = get_propagations


def _poll_between_turns() -> None:
    """A long poll would hold up every other request, even the one that brings its message."""
    from localstack.services.sqs.models import FifoQueue, StandardQueue

    def polling(receive: Any) -> Any:
        def poll(
            queue: Any, num_messages: int = 1, wait_time_seconds: Any = None, visibility_timeout: Any = None
        ) -> Any:
            deadline = time.monotonic() + (wait_time_seconds or 0)
            while True:
                result = receive(queue, num_messages, 0, visibility_timeout)
                if result.successful or result.dead_letter_messages or time.monotonic() >= deadline:
                    return result
                turn.sleep(0.05)

        return poll

    for kind in (FifoQueue, StandardQueue):
        kind.receive = polling(kind.receive)


def _repair_s3() -> None:
    _name_bodies_stably()
    s3_memory.keep_bodies_in_memory()


def _name_bodies_stably() -> None:
    """LocalStack files S3 bodies under hash(), which differs in the process that loads a snapshot."""
    from localstack.services.s3.storage.ephemeral import EphemeralS3ObjectStore

    def body_name(s3_object: Any) -> str:
        return f"{s3_object.key}?{s3_object.version_id or 'null'}"

    EphemeralS3ObjectStore._key_from_s3_object = staticmethod(body_name)
