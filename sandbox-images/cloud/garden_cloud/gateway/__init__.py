"""What every cloud request passes, whichever emulator answers it. See docs/architecture.md."""
