"""What every cloud request passes, whichever emulator answers it. See docs/gateway.md."""
