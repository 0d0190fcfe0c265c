import hashlib
from typing import Any

from ministack.core.responses import get_account_id

from ...gateway.messages import Document
from .operations import Operations, Stock

api = Operations("organizations")


def patch(module: Any) -> None:
    ensure, new_uuid = module._ensure_org, module.new_uuid

    def ensure_the_same() -> None:
        """The first read makes the organization, so a fork must give it the id that the real cloud would."""
        module.new_uuid = hashlib.sha256(get_account_id().encode()).hexdigest
        try:
            ensure()
        finally:
            module.new_uuid = new_uuid

    module._ensure_org = ensure_the_same
    api.install(module)


@api.on("ListAWSServiceAccessForOrganization")
def _list_no_services(_: Document, __: Stock) -> Document:
    return {"EnabledServicePrincipals": []}
