"""Runs LocalStack in this process, so that the control channel can reach its stores."""

import importlib
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from localstack import config, constants
from localstack.aws.spec import load_service, loader
from localstack.logging.setup import setup_logging_from_config
from localstack.runtime import current, hooks
from localstack.services.plugins import SERVICE_PLUGINS

from ..failures import Failure
from ..gateway import ports
from ..gateway.messages import Reply, Request
from . import patches, requests, restrictions, snapshot
from .catalog import SERVICES
from .reader import Reader

BAKED_INDEX = Path("/opt/tfgarden/index")
# Most lessons use some of these, and importing them is most of the time that a restore takes.
COMMON_SERVICES = ("ec2", "iam", "s3", "sts")
# Their first use also makes default objects, such as a VPC and the managed policies.
FURNISHED_SERVICES = ("ec2", "iam")


class AwsEmulator:
    snapshot_format = snapshot.FORMAT

    def __init__(self) -> None:
        setup_logging_from_config()
        _link_service_index()
        runtime = current.initialize_runtime()
        patches.apply()
        self._handlers = runtime.components.gateway
        restrictions.restrict(self._handlers)
        requests.look_before_writes(self._handlers, self.read)
        self._reader = Reader(f"http://{ports.HOST}:{ports.AWS}", loader, SERVICES)
        # What the runtime's `run` does, less its server: our gateway has the port.
        os.environ[constants.LOCALSTACK_INFRA_PROCESS] = "1"
        config.dirs.mkdirs()
        runtime.starting.set()
        hooks.on_runtime_start.run()
        hooks.on_runtime_ready.run()
        runtime.ready.set()

    def answer(self, request: Request) -> Reply:
        return requests.answer(self._handlers, request, self.read)

    def warm(self) -> None:
        """Starts no service, so a snapshot still holds only those that the lesson used."""
        for service in COMMON_SERVICES:
            importlib.import_module(f"localstack.services.{service}.provider")

    def prepare(self, service: str, region: str) -> bool:
        if service not in SERVICES:
            return False
        modules = len(sys.modules)
        load_service(service)
        SERVICE_PLUGINS.require(service)
        furnished = service in FURNISHED_SERVICES and _furnish(service, region)
        return furnished or len(sys.modules) > modules

    def empty(self) -> None:
        snapshot.empty()

    def declare(self, identities: dict[str, Any]) -> None:
        if identities:
            raise Failure("This stack's emulator enforces no policies.")

    def save(self) -> bytes:
        return snapshot.save()

    def load(self, state: bytes) -> None:
        snapshot.load(state)

    def read(self, call: Any) -> dict[str, Any]:
        return self._reader.read(call)


def _furnish(service: str, region: str) -> bool:
    from moto.backends import get_backend

    regions = get_backend(service)[constants.DEFAULT_AWS_ACCOUNT_ID]
    before = len(regions)
    with suppress(KeyError):
        regions["global" if service == "iam" else region]
    return len(regions) > before


def _link_service_index() -> None:
    cache = Path(config.dirs.cache)
    cache.mkdir(parents=True, exist_ok=True)
    for index in BAKED_INDEX.iterdir():
        (cache / index.name).unlink(missing_ok=True)
        (cache / index.name).symlink_to(index)
