from typing import Any

from ministack.core.responses import get_region
from ministack.services import ssm

from ....gateway.messages import Document
from ..operations import Operations, Stock
from . import documents

api = Operations("ssm")

_PUBLIC = "/aws/service/"
_PUBLISHED = 1767225600


def patch(module: Any) -> None:
    module._public_parameter = _public_parameter
    api.install(module)
    documents.api.install(module)


@api.on("PutParameter")
def _keep_key(given: Document, stock: Stock) -> Document:
    """Terraform names the key only when it changes."""
    return stock(KeyId=given.get("KeyId") or ssm._parameters.get(given["Name"], {}).get("KeyId"))


def _public_values(name: str) -> dict[str, str]:
    if not name.startswith(_PUBLIC):
        return {}
    # Most lessons read none, and need not load EC2.
    from ..ec2.image_catalog import public_parameters

    return public_parameters()


def _shown(name: str, value: str) -> Document:
    arn = f"arn:aws:ssm:{get_region()}::parameter{name}"
    return {"Name": name, "Type": "String", "Value": value, "Version": 1, "LastModifiedDate": _PUBLISHED, "ARN": arn}


def _public_parameter(name: str) -> Document | None:
    value = _public_values(name).get(name)
    return _shown(name, value) if value else None


@api.on("GetParametersByPath")
def _list_public_too(given: Document, stock: Stock) -> Document:
    folder = f"{given['Path'].rstrip('/')}/"
    public = [
        _shown(name, value)
        for name, value in _public_values(folder).items()
        if name.startswith(folder) and (given.get("Recursive") or "/" not in name.removeprefix(folder))
    ]
    return {"Parameters": public} if public else stock()
