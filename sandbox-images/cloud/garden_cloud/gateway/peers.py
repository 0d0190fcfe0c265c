"""Finds the user who owns the other end of a loopback connection, which no client can choose."""

import socket
import struct
import sys
from contextlib import suppress

Address = tuple[str, int]

_NETLINK_SOCK_DIAG = 4
_SOCK_DIAG_BY_FAMILY = 20
_NLM_F_REQUEST = 1
_ANY = 0xFFFFFFFF


def owner_of(connection: socket.socket) -> int | None:
    """None if it cannot be told, as when the client has already closed its socket."""
    try:
        theirs, ours = connection.getpeername(), connection.getsockname()
    except OSError:
        return None
    for look_up in (ask_kernel, search_tables):
        with suppress(OSError):
            return look_up(theirs, ours)
    return None


def ask_kernel(theirs: Address, ours: Address) -> int | None:
    """An IPv4 look-up also finds a dual-stack socket that connected to an IPv4 address."""
    ports = struct.pack("!HH", theirs[1], ours[1])
    addresses = struct.pack("16s16s", socket.inet_aton(theirs[0]), socket.inet_aton(ours[0]))
    query = struct.pack("=BBxxI", socket.AF_INET, socket.IPPROTO_TCP, _ANY)
    query += ports + addresses + struct.pack("=III", 0, _ANY, _ANY)
    with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as kernel:
        kernel.send(struct.pack("=IHHII", 16 + len(query), _SOCK_DIAG_BY_FAMILY, _NLM_F_REQUEST, 0, 0) + query)
        found = kernel.recv(4096, socket.MSG_DONTWAIT)
    # With no such connection, the kernel answers with whatever listens on that port.
    if struct.unpack_from("=H", found, 4)[0] != _SOCK_DIAG_BY_FAMILY or found[20:24] != ports:
        raise OSError("The kernel did not find the socket.")
    user, inode = struct.unpack_from("=II", found, 80)
    return int(user) if inode else None


def search_tables(theirs: Address, ours: Address) -> int | None:
    """Slow, but all that a kernel without sock_diag offers."""
    for table, prefix in (("tcp", b""), ("tcp6", bytes(10) + b"\xff\xff")):
        wanted = [_as_listed(prefix, theirs), _as_listed(prefix, ours)]
        with open(f"/proc/net/{table}") as rows:
            for row in map(str.split, rows):
                if row[1:3] == wanted and row[9] != "0":
                    return int(row[7])
    return None


def _as_listed(prefix: bytes, address: Address) -> str:
    packed = prefix + socket.inet_aton(address[0])
    words = (int.from_bytes(packed[at : at + 4], sys.byteorder) for at in range(0, len(packed), 4))
    return "".join(f"{word:08X}" for word in words) + f":{address[1]:04X}"
