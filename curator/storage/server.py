"""The ledger on a database server, which writers on several machines can share."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from sqlalchemy import URL, Connection, Dialect, Engine, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from curator.model.errors import InputError, StorageError
from curator.model.value import digest

from . import formats
from .address import Address
from .database import Database
from .lock import WriteLock
from .products import LOST, Product

_POLL = 0.02


class ServerDatabase(Database):
    """As in SQLite, write transactions take turns, so the stores need no rules for races of their own."""

    def __init__(self, product: Product, address: Address, lock_timeout: float) -> None:
        self._product, self._database = product, str(address.database)
        self._lock = _ServerLock(self, lock_timeout)
        self._open(None, address.describe(product.name), _engine(product, address), self._lock)

    @property
    def identity(self) -> str:
        return f"{self._product.name}/{self._database}"

    @contextmanager
    def _connect(self, writing: bool) -> Iterator[Connection]:
        with self.engine.begin() as connection:
            connection.exec_driver_sql(self._product.begin_write if writing else self._product.begin_read)
            if writing:
                found = connection.exec_driver_sql(f"SELECT version_num FROM {formats.VERSION_TABLE} FOR UPDATE")
                # A newer release on another machine may have migrated the database since this one opened it.
                formats.require_known(int(found.scalar_one()), self.name)
                self._lock.confirm()
            yield connection

    def _migrate(self) -> None:
        if not self._is_current():
            with self.lock.hold(""), self.engine.begin() as connection:
                connection.exec_driver_sql(self._product.begin_write)
                formats.upgrade(connection)

    def _explain(self, error: DBAPIError) -> str:
        code = self._product.code(error.orig)
        if code in self._product.faults:
            return self._product.faults[code].format(self.name)
        if error.connection_invalidated:
            return LOST.format(self.name)
        # The server's own words may quote a row.
        return f"{self.name} refused a statement with error {code}. The server's log says more."


class _ServerLock(WriteLock):
    """Each lock belongs to a connection of its own, so the server frees it when its holder dies."""

    def __init__(self, database: ServerDatabase, timeout: float) -> None:
        super().__init__(None, timeout)
        self._database = database
        self._mine = threading.local()

    def confirm(self) -> None:
        """A writer whose lock went with its connection must not write on, since another may have taken over."""
        for connection in self._connections():
            if connection.invalidated:
                raise StorageError(f"The write lock in {self._database.name} was lost. Run `curator recover`.")
            connection.exec_driver_sql("SELECT 1")

    def _connections(self) -> list[Connection]:
        connections: list[Connection] = self._mine.__dict__.setdefault("connections", [])
        return connections

    @contextmanager
    def _acquire(self, space: str) -> Iterator[None]:
        database, product = self._database, self._database._product
        # MySQL's locks are shared by all databases of a server.
        key = {"key": int(digest(database.identity, space, length=15), 16)}
        with database._explained(), database.engine.connect() as connection:

            def take(timeout: float) -> bool:
                deadline = time.monotonic() + timeout
                while not (taken := bool(connection.scalar(text(product.lock), key))) and time.monotonic() < deadline:
                    time.sleep(_POLL)
                return taken

            try:
                self._wait_for(space, take)
            except BaseException:
                connection.invalidate()  # An interrupt may have come just after the server granted the lock.
                raise
            self._connections().append(connection)
            try:
                yield
            finally:
                self._connections().remove(connection)
                with suppress(DBAPIError):  # A lost connection holds no lock.
                    if not connection.invalidated:
                        connection.execute(text(product.unlock), key)


def _engine(product: Product, address: Address) -> Engine:
    name = address.describe(product.name)
    engine = create_engine(
        URL.create(product.driver, address.user, None, address.host, address.port, address.database, address.options),
        hide_parameters=True,
        pool_pre_ping=True,
        max_overflow=-1,
    )

    @event.listens_for(engine, "do_connect")
    def _connect(dialect: Dialect, _: object, arguments: Any, options: dict[str, Any]) -> Any:
        # Transactions are begun by hand, so that each can be a snapshot or a write.
        options = {"connect_timeout": 5} | options | {"autocommit": True}
        try:
            connection = product.connect(partial(dialect.connect, *arguments), address.password, options)
            for statement in product.session:
                connection.cursor().execute(statement)
        except TypeError as error:
            raise InputError(f"CURATOR_DATABASE_URL has an option that the driver does not know: {error}") from None
        except (dialect.loaded_dbapi.Error, OSError) as error:
            cause = str(error.args[-1]).strip().splitlines()[0]
            raise StorageError(
                f"{name} cannot be opened: {cause}. Check that it runs, and CURATOR_DATABASE_URL. Nothing was lost."
            ) from None
        return connection

    return engine
