"""A snapshot is a part for the trail and for each cloud: a line that names its layout, then a zlib stream.

The trail's part and Azure's are left out while they hold nothing, so a snapshot of AWS alone is always whole.
"""

import json
import zlib
from typing import Any

from .failures import BadSnapshot

AZURE_FORMAT = "tfgarden-azure-1"
TRAIL_FORMAT = "tfgarden-trail-1"


def pack(aws_format: str, aws: bytes, azure: list[Any], trail: bytes) -> bytes:
    # First, so that a snapshot which was cut short never looks like one without them.
    optional = _part(TRAIL_FORMAT, trail) if trail else b""
    optional += _part(AZURE_FORMAT, json.dumps(azure).encode()) if azure else b""
    return optional + _part(aws_format, aws)


def unpack(aws_format: str, snapshot: bytes) -> tuple[bytes, list[Any], bytes]:
    azure, trail = b"[]", b""
    if snapshot.startswith(TRAIL_FORMAT.encode()):
        trail, snapshot = _take(TRAIL_FORMAT, snapshot)
    if snapshot.startswith(AZURE_FORMAT.encode()):
        azure, snapshot = _take(AZURE_FORMAT, snapshot)
    return _take(aws_format, snapshot)[0], json.loads(azure), trail


def _part(format: str, state: bytes) -> bytes:
    return f"{format}\n".encode() + zlib.compress(state, level=3)


def _take(format: str, snapshot: bytes) -> tuple[bytes, bytes]:
    """The state in the first part, and what follows it."""
    header, _, rest = snapshot.partition(b"\n")
    if header != format.encode():
        raise BadSnapshot("This is not a snapshot of this version of the emulated cloud.")
    stream = zlib.decompressobj()
    try:
        state = stream.decompress(rest)
    except zlib.error as error:
        raise BadSnapshot(f"The cloud snapshot is corrupt: {error}") from error
    if not stream.eof:
        raise BadSnapshot("The cloud snapshot is corrupt: it was cut short.")
    return state, stream.unused_data
