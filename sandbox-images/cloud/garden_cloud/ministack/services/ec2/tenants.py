"""What other services keep in a subnet or a security group. On AWS their network interfaces hold it."""

import sys

from ..query.records import values

# MiniStack's module, and its store.
_STORES = (
    ("rds", "_instances"),
    ("eks", "_clusters"),
    ("eks", "_nodegroups"),
    ("ecs", "_services"),
    ("efs", "_mount_targets"),
    ("elasticache", "_clusters"),
    ("lambda_svc", "_functions"),
)


def has_tenant(resource_id: str) -> bool:
    for service, store in _STORES:
        module = sys.modules.get(f"ministack.services.{service}")
        for record in values(getattr(module, store)) if module else []:
            # Only a function's latest settings count, and ECS keeps its deleted services.
            settings = record.get("config", {}).get("VpcConfig") or record.get("networkConfiguration") or record
            gone = record.get("status") in ("INACTIVE", "DRAINING")
            if not gone and (service != "lambda_svc" or settings is not record) and _holds(settings, resource_id):
                return True
    return False


def _holds(value: object, resource_id: str) -> bool:
    if isinstance(value, dict):
        return any(_holds(inner, resource_id) for name, inner in value.items() if not _is_text(str(name).lower()))
    return any(_holds(item, resource_id) for item in value) if isinstance(value, list) else value == resource_id


def _is_text(name: str) -> bool:
    return name in ("tags", "taglist", "labels")
