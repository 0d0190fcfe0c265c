"""Reads a PartiQL statement as the call on one item that it stands for."""

import re

from ..gateway.messages import Document

_CALLS = {"delete": "DeleteItem", "update": "UpdateItem", "insert": "PutItem"}
_START = re.compile(r'\s*(delete|update|insert)\s+(?:from\s+|into\s+)?"?([\w.-]+)"?', re.IGNORECASE)
_TOKEN = re.compile(r"""'(?:[^']|'')*'|"[^"]*"|-?\d[\d.]*|\w+|\S""")


def requests_in(given: Document) -> list[tuple[str, Document]]:
    """Each `Item` has the attributes that its statement gives a plain value, which include the key."""
    statements = given.get("Statements") or given.get("TransactStatements") or [given]
    return [
        (_CALLS[start[1].lower()], {"TableName": start[2], "Item": _attributes(one, start.end())})
        for one in statements
        if (start := _START.match(one["Statement"]))
    ]


def _attributes(statement: Document, start: int) -> Document:
    tokens = _TOKEN.findall(statement["Statement"][start:])
    parameters = iter(statement.get("Parameters") or [])
    attributes: Document = {}
    for at, token in enumerate(tokens):
        value = next(parameters, None) if token == "?" else _literal(token)
        if value and at >= 2 and tokens[at - 1] in ("=", ":"):
            attributes.setdefault(tokens[at - 2].strip("'\""), value)
    return attributes


def _literal(token: str) -> Document | None:
    if token.startswith("'"):
        return {"S": token[1:-1].replace("''", "'")}
    return {"N": token} if re.match(r"-?\d", token) else None
