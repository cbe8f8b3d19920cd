"""Keeps Python's cycle collector out of bulk work."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

# More values than a batch of documents makes. Garbage that has cycles stays below it, however long the work waits.
_ROOM = 500_000

_turn = threading.Lock()
_thresholds: list[tuple[int, int, int]] = []


@contextmanager
def relaxed() -> Iterator[None]:
    """Bulk work makes millions of values and few cycles, and the usual searches for cycles take half of its time."""
    with _turn:
        _thresholds.append(usual := gc.get_threshold())
        gc.set_threshold(usual[0] and max(usual[0], _ROOM))
    try:
        yield
    finally:
        # Threads may leave in any order. The last one finds what the first one put aside.
        with _turn:
            gc.set_threshold(*_thresholds.pop())


@contextmanager
def loading(module: str) -> Iterator[None]:
    """For a command's large import. What that makes lives until the process ends, so it is never searched."""
    first = module not in sys.modules
    with relaxed():
        yield
        if first:
            gc.freeze()
