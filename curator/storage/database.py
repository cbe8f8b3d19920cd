"""Connections and transactions, with the database's faults put into plain words."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from curator.model.errors import InputError, StorageError

from . import formats
from .lock import WriteLock
from .tables import METADATA

_FAULTS = {
    "SQLITE_FULL": "The disk that holds {} is full. Free some space and run the command again; nothing was lost.",
    "SQLITE_READONLY": "{} is read-only. Allow writing to the file and its folder, or copy the workspace elsewhere.",
    "SQLITE_CANTOPEN": "{} cannot be opened. Check that its folder exists and is not read-only.",
    "SQLITE_CORRUPT": "{} is damaged. Keep a copy of it, and restore a backup into a new workspace.",
    "SQLITE_NOTADB": "{} is damaged, or is not a database. Keep a copy, and restore a backup into a new workspace.",
    "SQLITE_BUSY": "Another program holds {} locked. Close it and try again.",
    "SQLITE_IOERR": "{} could not be read or written. Check that the disk is connected and not full, and try again.",
}
_PRAGMAS = (
    "synchronous=FULL",
    "fullfsync=ON",  # Without it, a commit on macOS is not durable.
    "secure_delete=FAST",  # Some builds would write zeros over every finished entry. A purge rewrites the whole file.
    "cache_size=-65536",
    "wal_autocheckpoint=2000",
)


class Database:
    """An SQLite file, made on first write, or with no path a database in memory."""

    def __init__(self, path: Path | None = None, *, lock_timeout: float = 120.0) -> None:
        lock = WriteLock(path and path.parent / "locks", lock_timeout)
        self._open(path, str(path or "The workspace in memory"), _sqlite(path), lock)

    def _open(self, path: Path | None, name: str, engine: Engine, lock: WriteLock) -> None:
        self.path = path
        self.name = name
        """What messages and the Settings page call it. It holds no password."""
        self.engine = engine
        self.lock = lock
        self._ready = False
        self._blank: Database | None = None
        self._current = threading.local()
        # In memory there is one connection, so threads take turns.
        shared = isinstance(engine.pool, StaticPool)
        self._turn: AbstractContextManager[Any] = threading.RLock() if shared else nullcontext()

    @property
    def exists(self) -> bool:
        return self.path is None or self.path.exists()

    @property
    def identity(self) -> str:
        """Tells a database from a copy of it, and is the same for all who share it."""
        return str(self.path and self.path.resolve())

    def read(self) -> AbstractContextManager[Connection]:
        """A snapshot that waits for no writer. Reads inside it, or inside a write, share its transaction."""
        if not self._ready and not self.exists:
            self._blank = self._blank or Database()
            return self._blank.read()
        return self._transaction(writing=False)

    def write(self) -> AbstractContextManager[Connection]:
        """One durable transaction. Writes inside it join it."""
        return self._transaction(writing=True)

    @contextmanager
    def repeatable(self) -> Iterator[None]:
        """For writes that can be made again. They outlive a crash, but SQLite need not wait for the disk.

        A power cut may undo them, in order, until the next ordinary write makes them durable too.
        """
        self._current.repeatable = True
        try:
            yield
        finally:
            self._current.repeatable = False

    def close(self) -> None:
        self.engine.dispose()
        if self._blank:
            self._blank.close()

    def _transaction(self, *, writing: bool) -> AbstractContextManager[Connection]:
        outer = getattr(self._current, "open", None)
        if outer and (outer[1] or not writing):
            return nullcontext(outer[0])
        return self._begin(writing, outer)

    @contextmanager
    def _begin(self, writing: bool, outer: object) -> Iterator[Connection]:
        with self._explained(), self._turn:
            if not self._ready:
                self._migrate()
                self._ready = True
            with self._connect(writing) as connection:
                self._current.open = (connection, writing)
                try:
                    yield connection
                finally:
                    self._current.open = outer

    @contextmanager
    def _connect(self, writing: bool) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            safety = "NORMAL" if getattr(self._current, "repeatable", False) else "FULL"
            if writing and connection.info.get("safety") != safety:
                connection.exec_driver_sql(f"PRAGMA synchronous={safety}")
                connection.info["safety"] = safety
            # A writer takes SQLite's lock at once: taking it halfway through fails instead of waiting.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
            yield connection

    def _migrate(self) -> None:
        if self.path is None:
            with self._connect(writing=True) as connection:
                METADATA.create_all(connection)
                _guide_planner(connection)
        elif not self.exists or not self._is_current():
            with self.lock.hold(""):
                with self.engine.connect() as connection:
                    # Plans and texts run to kilobytes. A file keeps the page size that it was made with.
                    connection.exec_driver_sql("PRAGMA page_size=16384")
                    # With a write-ahead log, readers never wait for a writer.
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")
                with self._connect(writing=True) as connection:
                    formats.upgrade(connection)
                    _guide_planner(connection)

    def _is_current(self) -> bool:
        with self._connect(writing=False) as connection:
            return formats.is_current(connection, self.name)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            # SQLAlchemy's own text would show the statement's values, which hold document text.
            raise StorageError(self._explain(error)) from None
        except UnicodeEncodeError as error:
            if error.encoding != "utf-8":
                raise
            raise InputError("A name or text has broken Unicode. Check that your terminal uses UTF-8.") from None

    def _explain(self, error: DBAPIError) -> str:
        code = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
        return _FAULTS[code].format(self.name) if code in _FAULTS else f"{self.name} failed: {error.orig}"


def _guide_planner(connection: Connection) -> None:
    """Without statistics, SQLite assumes that a space has ten rows, and reads all of it rather than use an index.

    These fixed ones say that a space is large, and that each further column of an index narrows it well.
    """
    run = connection.exec_driver_sql
    run("ANALYZE sqlite_master")
    run("DELETE FROM sqlite_stat1")
    for table in METADATA.tables.values():
        clustered = not table.dialect_options["sqlite"]["with_rowid"]
        for _, index, unique, *_ in run(f"PRAGMA index_list({table.name})").all():
            width = len(run(f"PRAGMA index_info({index})").all())
            rows = [10**6, 10**6, *[10] * (width - 1)]
            rows[-1] = 1 if unique else rows[-1]
            name = table.name if clustered and unique else index
            run("INSERT INTO sqlite_stat1 VALUES (?, ?, ?)", (table.name, name, " ".join(map(str, rows))))
    run("ANALYZE sqlite_master")


def _sqlite(path: Path | None) -> Engine:
    engine = create_engine(
        URL.create("sqlite", database=str(path) if path else None),
        connect_args={"timeout": 120, "check_same_thread": False, "isolation_level": None},
        hide_parameters=True,
        **({"max_overflow": -1} if path else {"poolclass": StaticPool}),
    )

    @event.listens_for(engine, "connect")
    def _configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    return engine
