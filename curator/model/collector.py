"""Keeps Python's cycle collector out of bulk work."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def paused() -> Iterator[None]:
    """Bulk work makes millions of values and no cycles, and searching them for cycles would take half of its time.

    Use it only around work that is bounded and waits for nothing.
    """
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()


@contextmanager
def loading(module: str) -> Iterator[None]:
    """For a command's large import. What that makes lives until the process ends, so it is never searched."""
    first = module not in sys.modules
    with paused():
        yield
        if first:
            gc.freeze()
