"""Exceptions cannot pass through the library, so they wait here until it has returned."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


class Interrupts:
    def __init__(self) -> None:
        self.pending: BaseException | None = None
        self._may_raise = False

    def defer(self, exception: BaseException) -> None:
        # The frames of a traceback hold views of memory that the library is about to free.
        exception.__context__ = exception.__cause__ = None
        self.pending = self.pending or exception.with_traceback(None)

    def interruptible(self, function: Callable[..., Any], *arguments: Any) -> Any:
        """Calls the user's code, where Ctrl-C raises as usual. The caller must catch it."""
        try:
            self._may_raise = True
            return function(*arguments)
        finally:
            self._may_raise = False

    def _on_interrupt(self, *_: object) -> None:
        self.defer(KeyboardInterrupt())
        if self._may_raise:
            raise KeyboardInterrupt

    @contextmanager
    def deferred(self) -> Iterator[None]:
        """Python's own handler would raise on entry to a callback, where ctypes discards the exception."""
        in_main_thread = threading.current_thread() is threading.main_thread()
        takes_over = in_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler
        if takes_over:
            signal.signal(signal.SIGINT, self._on_interrupt)
        try:
            yield
        finally:
            if takes_over:
                signal.signal(signal.SIGINT, signal.default_int_handler)
        if self.pending:
            raise self.pending
