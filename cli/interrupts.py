"""Makes Ctrl-C end a command the same way wherever it lands."""

from __future__ import annotations

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_pressed = threading.Event()


def raise_if_interrupted() -> None:
    """For an exception that may be a Ctrl-C in disguise: an import can turn one into an ImportError."""
    if _pressed.is_set():
        raise KeyboardInterrupt from None


@contextmanager
def interruptible() -> Iterator[None]:
    on_main_thread = threading.current_thread() is threading.main_thread()
    if not on_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    usual_hook = sys.unraisablehook

    def on_signal(*_: object) -> None:
        _pressed.set()
        raise KeyboardInterrupt

    def on_unraisable(unraisable: sys.UnraisableHookArgs) -> None:
        """Inside a finalizer, Python would print the interrupt and carry on. It is sent again a moment later."""
        if isinstance(unraisable.exc_value, KeyboardInterrupt):
            again = threading.Timer(0.01, _thread.interrupt_main)
            again.daemon = True
            again.start()
        else:
            usual_hook(unraisable)

    signal.signal(signal.SIGINT, on_signal)
    sys.unraisablehook = on_unraisable
    try:
        yield
    except Exception:
        raise_if_interrupted()
        raise
    finally:
        _pressed.clear()
        sys.unraisablehook = usual_hook
        signal.signal(signal.SIGINT, signal.default_int_handler)
