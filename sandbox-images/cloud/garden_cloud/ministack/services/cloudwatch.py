from typing import Any

from ministack.services import cloudwatch

from ...gateway.messages import Document
from .operations import Operations, Stock

api = Operations("cloudwatch")

# MiniStack fills these in for alarms on percentiles and expressions too.
_INVENTED = ("Period", "Statistic", "Threshold")


def patch(module: Any) -> None:
    api.install(module)


def _keep_alarms(shape: str, store: Any) -> None:
    @api.on(f"Put{shape}")
    def put(given: Document, stock: Stock) -> None:
        stock()
        store[given["AlarmName"]]["Given"] = api.settings(shape, given)

    @api.view(shape)
    def show(alarm: Document) -> None:
        stored = store[alarm["AlarmName"]]
        # Calls of their own switch the actions on and off.
        alarm.update(dict.fromkeys(_INVENTED) | stored["Given"], ActionsEnabled=stored["ActionsEnabled"])


_keep_alarms("MetricAlarm", cloudwatch._alarms)
_keep_alarms("CompositeAlarm", cloudwatch._composite_alarms)
