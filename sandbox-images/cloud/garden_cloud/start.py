"""Puts the emulators behind the gateway."""

import os
import socket
from functools import partial
from typing import NoReturn

from .aws import own_calls
from .azure.stand_in import AzureStandIn
from .control import Control, serve_in_background
from .gateway.cloud import Cloud, Emulator
from .gateway.forks import Forks
from .gateway.listener import Listener
from .gateway.wire import serve_request

# As in apps/lab/sandboxes/user-ids.ts.
LEARNER = os.getuid()
CHECKER = LEARNER + 1


def serve(ports: list[socket.socket]) -> NoReturn:
    cloud = Cloud(_emulator(os.environ.get("TFGARDEN_EMULATOR", "localstack")), AzureStandIn())
    own_calls.send_to(cloud.answer_own_call)
    forks = Forks(cloud)
    serve_in_background(Control(cloud, forks))
    Listener({LEARNER: partial(serve_request, answer=cloud.answer), CHECKER: forks.serve_request}).run(ports)


def _emulator(name: str) -> Emulator:
    """An image holds only its own."""
    if name == "localstack":
        from .aws.emulator import AwsEmulator

        return AwsEmulator()
    if name == "ministack":
        from .ministack.emulator import MiniStackEmulator

        return MiniStackEmulator()
    raise SystemExit(f'TFGARDEN_EMULATOR is "{name}", but must be localstack or ministack.')
