import threading


class WriteCounter:
    """Rises whenever a cloud may have changed, so an equal count means an unchanged cloud."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.count = 0

    def bump(self) -> None:
        with self._lock:
            self.count += 1
