"""How far a long run has come, and the means to stop it."""

import threading
from collections.abc import Callable


class Progress:
    """Counters that a run advances. Another thread may read them, or call `cancel`."""

    def __init__(self, on_change: Callable[["Progress"], None] | None = None) -> None:
        self.documents = 0
        self.documents_done = 0
        self.chunks = 0
        """The chunks met so far. A large import meets them a batch at a time."""
        self.chunks_done = 0
        self.chunks_cached = 0
        self._on_change = on_change
        self._cancelled = threading.Event()

    def changed(self) -> None:
        if self._on_change:
            self._on_change(self)

    def cancel(self) -> None:
        """Start no more calls. Documents that are fully read still go on, and replies stay cached."""
        self._cancelled.set()

    @property
    def cancelled(self) -> bool:
        return self._cancelled.is_set()
