"""Making sure that Ctrl-C stops a long run."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def remembering_ctrl_c() -> Iterator[Callable[[], None]]:
    """A function that raises `KeyboardInterrupt` again, since one that lands inside a library can be swallowed."""
    pressed: list[int] = []

    def check() -> None:
        if pressed:
            raise KeyboardInterrupt

    def handle(number: int, _: object) -> None:
        pressed.append(number)
        check()

    usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if ours := usual and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, handle)
    try:
        yield check
    except Exception:
        check()  # pydantic wraps it in an error of its own
        raise
    finally:
        if ours:
            signal.signal(signal.SIGINT, signal.default_int_handler)
