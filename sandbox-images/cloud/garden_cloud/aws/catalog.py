"""Which services the sandbox offers, and which operations only read."""

import re
from collections.abc import Collection

# Each runs in pure Python, with nothing to download, and keeps its state where snapshots find it.
SERVICES = (
    "dynamodb",
    "ec2",
    "events",
    "iam",
    "kms",
    "logs",
    "route53",
    "s3",
    "scheduler",
    "secretsmanager",
    "sns",
    "sqs",
    "ssm",
    "sts",
)

_READ = re.compile(r"(Batch|Transact)?(Describe|Get|List|Head|Scan|Query|Search|Lookup|Filter|Simulate)(?![a-z])")


def is_read(operation: str) -> bool:
    return _READ.match(operation) is not None


def lacking_message(service: str, offered: Collection[str] = SERVICES) -> str:
    return f'This sandbox does not emulate the AWS service "{service}". It has: {", ".join(offered)}.'
