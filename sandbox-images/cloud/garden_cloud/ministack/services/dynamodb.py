from typing import Any

from ...gateway.messages import Document
from .operations import Operations

api = Operations("dynamodb")


def patch(module: Any) -> None:
    api.install(module)


@api.view("TableDescription")
def _show_encryption(table: Document) -> None:
    encryption = table.get("SSEDescription", {})
    if encryption.get("Status") == "DISABLED":
        del table["SSEDescription"]
    elif "KMSMasterKeyArn" in encryption:
        # Most tables have no key, and need not load KMS.
        from .kms import key_arn

        encryption["KMSMasterKeyArn"] = key_arn(encryption["KMSMasterKeyArn"])
