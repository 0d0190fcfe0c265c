from typing import Any

from ...gateway.messages import Document


def patch(module: Any) -> None:
    describe = module._dest_description

    def describe_all_settings(destination: Document) -> Document:
        described: Document = describe(destination)
        name = f"{destination['type']}DestinationDescription"
        described[name] = destination["config"] | described[name]
        return described

    module._dest_description = describe_all_settings
