from typing import Any

from ministack.services import stepfunctions

from ...gateway.messages import Document
from .operations import Operations, Stock

api = Operations("stepfunctions")


def patch(module: Any) -> None:
    api.install(module)


@api.on("CreateStateMachine", "UpdateStateMachine")
def _keep_tracing(given: Document, stock: Stock) -> Document:
    reply = stock()
    machine = stepfunctions._state_machines[given.get("stateMachineArn") or reply["stateMachineArn"]]
    machine["tracingConfiguration"] = given.get("tracingConfiguration") or machine.get(
        "tracingConfiguration", {"enabled": False}
    )
    return reply
