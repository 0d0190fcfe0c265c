from typing import Any

from ministack.services import secretsmanager

from ...gateway.messages import Document
from ..refusals import Refusal
from .operations import Operations, Stock

api = Operations("secretsmanager")


def patch(module: Any) -> None:
    api.install(module)


@api.before("CreateSecret")
def _refuse_name_awaiting_deletion(given: Document) -> None:
    if secretsmanager._secrets.get(given["Name"], {}).get("DeletedDate"):
        raise Refusal(
            "InvalidRequestException",
            "You can't create this secret because a secret with this name is already scheduled for deletion.",
        )


@api.on("CreateSecret")
def _create_replicas(given: Document, stock: Stock) -> Document:
    reply = stock()
    if given.get("AddReplicaRegions"):
        secretsmanager._replicate_secret_to_regions(given | {"SecretId": reply["ARN"]})
    return reply


@api.on("RemoveRegionsFromReplication")
def _remove_replicas(given: Document, _: Stock) -> Document:
    secret, removed = _live_secret(given), given["RemoveReplicaRegions"]
    replicas = secret.get("ReplicationStatus", [])
    secretsmanager._delete_replicas(secret | {"ReplicationStatus": [it for it in replicas if it["Region"] in removed]})
    secret["ReplicationStatus"] = [replica for replica in replicas if replica["Region"] not in removed]
    return secret


@api.on("RotateSecret")
def _schedule_rotation(given: Document, _: Stock) -> Document:
    """Only the function could make a new version, and it is never run."""
    secret = _live_secret(given)
    secret.update({name: given[name] for name in ("RotationLambdaARN", "RotationRules") if name in given})
    secret["RotationEnabled"] = True
    return secret


@api.on("CancelRotateSecret")
def _cancel_rotation(given: Document, _: Stock) -> Document:
    secret = _live_secret(given)
    secret["RotationEnabled"] = False
    return secret


def _live_secret(given: Document) -> Document:
    secret: Document | None = secretsmanager._resolve(given["SecretId"])[1]
    if not secret:
        raise Refusal("ResourceNotFoundException", "Secrets Manager can't find the specified secret.")
    if secret.get("DeletedDate"):
        message = "You can't perform this operation on the secret because it was marked for deletion."
        raise Refusal("InvalidRequestException", message)
    return secret
