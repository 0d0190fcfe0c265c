"""What the provider asks for before its first real call. Any credentials will do."""

import base64
import json
import re

from ..gateway import ports
from .errors import Document

ORIGIN = f"https://{ports.HOST}:{ports.AZURE}"

_NOBODY = "00000000-0000-0000-0000-000000000000"

# With any other identity provider or tenant, the provider takes this for Azure Stack and refuses it.
_METADATA = {
    "name": "TroubleshootingGarden",
    "resourceManager": ORIGIN,
    "microsoftGraphResourceId": ORIGIN,
    "authentication": {"loginEndpoint": ORIGIN, "audiences": [ORIGIN], "identityProvider": "AAD", "tenant": "common"},
    "suffixes": {"storage": "storage.invalid", "keyVaultDns": "vault.invalid"},
}


def answer(path: str) -> Document | None:
    if path == "/metadata/endpoints":
        return _METADATA
    if re.fullmatch(r"/[^/]+/oauth2/v2\.0/token", path):
        parts = [{"alg": "none"}, {"oid": _NOBODY, "tid": _NOBODY, "appid": _NOBODY}, {}]
        token = b".".join(base64.urlsafe_b64encode(json.dumps(part).encode()).rstrip(b"=") for part in parts)
        return {"access_token": token.decode(), "token_type": "Bearer", "expires_in": 3600}
    if re.fullmatch(r"/subscriptions/[^/]+/providers", path):
        return {"value": [{"namespace": "Microsoft.Network", "registrationState": "Registered"}]}
    return None
