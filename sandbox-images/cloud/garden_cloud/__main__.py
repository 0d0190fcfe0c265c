from .gateway import ports, separation

# Before the slow imports, so that an early request waits and is not refused.
listening = ports.listen()
separation.track_thread_pools()

from .start import serve  # noqa: E402

serve(listening)
