"""The emulated clouds of one sandbox, and their control channel."""
