"""Runs LocalStack in this process, so that the control channel can reach its stores."""

import importlib
import socket
import time
from pathlib import Path
from typing import Any

from localstack import config
from localstack.logging.setup import setup_logging_from_config
from localstack.runtime import current

from ..failures import Failure
from ..writes import WriteCounter
from . import gateway, patches, snapshot
from .reader import Reader

BAKED_INDEX = Path("/opt/tfgarden/index")
START_SECONDS = 60
# Most lessons use some of these, and importing them is most of the time that a restore takes.
COMMON_SERVICES = ("ec2", "iam", "s3", "sts")


class AwsEmulator:
    snapshot_format = snapshot.FORMAT

    def __init__(self, writes: WriteCounter) -> None:
        setup_logging_from_config()
        _link_service_index()
        self._runtime = current.initialize_runtime()
        patches.apply()
        gateway.restrict(self._runtime.components.gateway, writes)
        listen = config.GATEWAY_LISTEN[0]
        self._address = (listen.host, listen.port)
        self._reader = Reader(f"http://{listen.host}:{listen.port}")

    def run(self) -> None:
        self._runtime.run()

    def wait_until_ready(self) -> None:
        deadline = time.monotonic() + START_SECONDS
        while time.monotonic() < deadline:
            try:
                socket.create_connection(self._address, timeout=5).close()
                return
            except OSError:
                time.sleep(0.02)
        raise Failure(f"The AWS emulator did not answer within {START_SECONDS} seconds.")

    def warm(self) -> None:
        """Starts no service, so a snapshot still holds only those that the lesson used."""
        for service in COMMON_SERVICES:
            importlib.import_module(f"localstack.services.{service}.provider")

    def save(self) -> bytes:
        return snapshot.save()

    def load(self, state: bytes) -> None:
        snapshot.load(state)

    def read(self, call: Any) -> dict[str, Any]:
        return self._reader.read(call)


def _link_service_index() -> None:
    cache = Path(config.dirs.cache)
    cache.mkdir(parents=True, exist_ok=True)
    for index in BAKED_INDEX.iterdir():
        (cache / index.name).unlink(missing_ok=True)
        (cache / index.name).symlink_to(index)
