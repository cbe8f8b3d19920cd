"""What every store shares: rows as tuples, always within one space, and set-based statements."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Delete, Dialect, Select, Table, bindparam, delete, select, update

from .database import Database

# Far below every database's limit on the values in one statement.
_PER_STATEMENT = 5000


def among(column: ColumnElement[Any], values: Iterable[Any]) -> Iterator[ColumnElement[bool]]:
    """Conditions that together cover the values."""
    return (column.in_(bindparam(None, part, column.type, expanding=True)) for part in _parts(values))


def _parts(values: Iterable[Any]) -> list[list[Any]]:
    ordered = sorted(values)
    return [ordered[start : start + _PER_STATEMENT] for start in range(0, len(ordered), _PER_STATEMENT)]


def insert(connection: Connection, table: Table, columns: Sequence[Iterable[Any]]) -> None:
    """Inserts rows given column by column. This is several times quicker than SQLAlchemy's dict for each row."""
    statement, converters = _inserting(table, connection.dialect)
    converted = (
        map(convert, values) if convert else values for convert, values in zip(converters, columns, strict=True)
    )
    connection.exec_driver_sql(statement, list(zip(*converted, strict=True)))


# Building a statement takes longer than running it, so those that recur are built once.


@lru_cache(maxsize=128)
def _inserting(table: Table, dialect: Dialect) -> tuple[str, list[Any]]:
    quote = dialect.identifier_preparer.quote
    marks = ", ".join("?" if dialect.paramstyle == "qmark" else "%s" for _ in table.c)
    statement = f"INSERT INTO {quote(table.name)} ({', '.join(quote(c.name) for c in table.c)}) VALUES ({marks})"
    return statement, [column.type.dialect_impl(dialect).bind_processor(dialect) for column in table.c]


@lru_cache(maxsize=1024)
def _selecting(table: Table, space: str, columns: tuple[Any, ...]) -> Select[Any]:
    return select(*(columns or list(table.c)[1:])).where(table.c.space == space)


@lru_cache(maxsize=1024)
def _selecting_among(column: Any, space: str, columns: tuple[Any, ...], where: tuple[Any, ...]) -> Select[Any]:
    return _selecting(column.table, space, columns).where(column.in_(bindparam("values", expanding=True)), *where)


@lru_cache(maxsize=1024)
def _deleting_among(column: Any, space: str) -> Delete:
    table = column.table
    return delete(table).where(table.c.space == space, column.in_(bindparam("values", expanding=True)))


class Store:
    def __init__(self, database: Database, space: str) -> None:
        self.database = database
        self.space = space

    def _select(
        self,
        table: Table,
        *where: ColumnElement[bool],
        columns: Sequence[Any] = (),
        order: Sequence[Any] = (),
        group: Sequence[Any] = (),
        limit: int | None = None,
        offset: int | None = None,
    ) -> Sequence[Any]:
        """By default, every column after `space`."""
        query = _selecting(table, self.space, tuple(columns))
        query = query.where(*where) if where else query
        if group or order or limit is not None or offset:
            query = query.group_by(*group).order_by(*order).limit(limit).offset(offset)
        with self.database.read() as connection:
            return connection.execute(query).all()

    def _among(
        self, column: Any, values: Iterable[Any] | None, *where: ColumnElement[bool], columns: Sequence[Any] = ()
    ) -> Sequence[Any]:
        """The rows whose `column` has one of the values; with None, all rows."""
        if values is None:
            return self._select(column.table, *where, columns=columns)
        if not (parts := _parts(values)):
            return []
        query = _selecting_among(column, self.space, tuple(columns), where)
        with self.database.read() as connection:
            return [row for part in parts for row in connection.execute(query, {"values": part}).all()]

    def _insert(self, table: Table, rows: Collection[Sequence[Any]]) -> None:
        if rows:
            with self.database.write() as connection:
                insert(connection, table, [[self.space] * len(rows), *zip(*rows, strict=True)])

    def _update(self, table: Table, /, *where: ColumnElement[bool], **values: Any) -> int:
        with self.database.write() as connection:
            return connection.execute(update(table).where(table.c.space == self.space, *where).values(values)).rowcount

    def _delete(self, column: Any, values: Iterable[Any], *where: ColumnElement[bool]) -> None:
        for part in _parts(values):
            statement = _deleting_among(column, self.space)
            with self.database.write() as connection:
                connection.execute(statement.where(*where) if where else statement, {"values": part})
