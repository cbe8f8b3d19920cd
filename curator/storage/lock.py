"""The write lock: one writer a space, across threads and processes."""

import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from curator.model.errors import LockError, StorageError
from curator.model.value import digest


class WriteLock:
    """A lock file for each space, which the system frees when its holder dies. With no folder it is for one process."""

    def __init__(self, folder: Path | None, timeout: float) -> None:
        self.folder = folder
        self.timeout = timeout
        self.waits: Counter[str] = Counter()
        """How often a writer found each space locked, since that was last recorded."""
        self._held: set[tuple[int, str]] = set()
        self._in_memory: dict[str, threading.Lock] = {}

    @contextmanager
    def hold(self, space: str) -> Iterator[None]:
        """The holder may take the lock again."""
        holder = (threading.get_ident(), space)
        if holder in self._held:
            yield
            return
        with self._acquire(space):
            self._held.add(holder)
            try:
                yield
            finally:
                self._held.remove(holder)

    @contextmanager
    def _acquire(self, space: str) -> Iterator[None]:
        lock = self._lock_for(space)
        self._wait_for(space, lambda timeout: lock.acquire(timeout=timeout))
        try:
            yield
        finally:
            lock.release()

    def _wait_for(self, space: str, take: Callable[[float], bool]) -> None:
        if not take(0):
            self.waits[space] += 1
            if not take(self.timeout):
                raise LockError(
                    f"Another writer has held the space {space!r} for more than {self.timeout:g} seconds. "
                    "Wait for it or stop it, then try again. Nothing was written."
                )

    def _lock_for(self, space: str) -> "threading.Lock | _FileLock":
        if self.folder is None:
            return self._in_memory.setdefault(space, threading.Lock())
        return _FileLock(self.folder / f"{digest(space)}.lock")


class _FileLock:
    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # Readers never need it.

        self.path = path
        self._lock = FileLock(path)

    def acquire(self, timeout: float) -> bool:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire(timeout=timeout, poll_interval=0.005)
        except TimeoutError:
            return False
        except OSError as error:
            raise StorageError(
                f"The workspace {self.path.parent.parent} cannot be written ({error.strerror}). "
                "Check that it is a folder, not read-only, and that the disk is not full."
            ) from None
        return True

    def release(self) -> None:
        self._lock.release()
