"""Which resource types were in the states that Terraform has just read from S3.

The provider cache asks, since it sees no remote state. A read of its own would need rights, and would meet faults.
"""

import json
import re
import time
from collections import deque
from collections.abc import Callable
from io import BytesIO
from urllib.parse import unquote

from .messages import Reply, Request

TARGET = "/_state-reads"
KEPT = 64
# Terraform fetches a larger state in parts.
MAX_BYTES = 5 * 2**20
_ENGINE = re.compile(r"\b(Terraform|OpenTofu)/")

# When, the path, and the types, unless they cannot be told. A fork has its own copy.
_reads: deque[tuple[float, str, list[str] | None]] = deque(maxlen=KEPT)


def answer(request: Request, answer_by_cloud: Callable[[Request], Reply]) -> Reply:
    if request.target == TARGET:
        return _tell()
    agent, method, path = request.header("user-agent"), request.method, unquote(request.target.partition("?")[0])
    reply = answer_by_cloud(request)
    if _ENGINE.search(agent) and "terraform-provider-" not in agent:
        if method in ("HEAD", "GET") and reply.status == 404:
            _reads.append((time.monotonic(), path, []))
        elif method == "GET" and reply.status in (200, 206):
            reply.body.seek(0)
            _reads.append((time.monotonic(), path, _types_in(reply.body.read(MAX_BYTES))))
    return reply


def _tell() -> Reply:
    reads = [
        {"path": path, "ageMs": (time.monotonic() - at) * 1000, "types": types} for at, path, types in list(_reads)
    ]
    return Reply(200, [], BytesIO(json.dumps(reads).encode()))


def _types_in(state: bytes) -> list[str] | None:
    try:
        return sorted({str(resource["type"]) for resource in json.loads(state)["resources"]})
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
