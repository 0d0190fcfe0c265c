"""On whose authority the call in hand is made."""

from contextvars import ContextVar

# The platform's own work, which goes ahead whatever its keys.
privileged: ContextVar[bool] = ContextVar("privileged", default=False)
# Only its privilege lets it have a session, so that session must not serve the learner.
borrows: ContextVar[bool] = ContextVar("borrows", default=False)
