"""MiniStack as the gateway's emulator. It uses MiniStack's private names, so the version is pinned."""

import os

# MiniStack reads its settings as it is imported.
os.environ.update(LOG_LEVEL="WARNING", COGNITO_EMAIL_ENABLED="false", MINISTACK_HOST="localhost")

from . import confinement, inline, patching

# Before any of its services is imported, by whichever of our modules comes first.
confinement.install()
inline.install()
patching.install()
