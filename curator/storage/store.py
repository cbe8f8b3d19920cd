"""What every store shares: rows as tuples, always within one space, and set-based statements."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, Table, bindparam, delete, select, update

from .database import Database

# Far below every database's limit on the values in one statement.
_PER_STATEMENT = 5000


def among(column: ColumnElement[Any], values: Iterable[Any]) -> Iterator[ColumnElement[bool]]:
    """Conditions that together cover the values."""
    ordered = sorted(values)
    for start in range(0, len(ordered), _PER_STATEMENT):
        yield column.in_(bindparam(None, ordered[start : start + _PER_STATEMENT], column.type, expanding=True))


def insert(connection: Connection, table: Table, columns: Sequence[Iterable[Any]]) -> None:
    """Inserts rows given column by column. This is several times quicker than SQLAlchemy's dict for each row."""
    dialect = connection.dialect
    quote = dialect.identifier_preparer.quote
    marks = ", ".join("?" if dialect.paramstyle == "qmark" else "%s" for _ in table.c)
    statement = f"INSERT INTO {quote(table.name)} ({', '.join(quote(c.name) for c in table.c)}) VALUES ({marks})"
    converters = (column.type.dialect_impl(dialect).bind_processor(dialect) for column in table.c)
    converted = (
        map(convert, values) if convert else values for convert, values in zip(converters, columns, strict=True)
    )
    connection.exec_driver_sql(statement, list(zip(*converted, strict=True)))


@lru_cache(maxsize=1024)
def _whole_rows(table: Table, space: str) -> Select[Any]:
    return select(*list(table.c)[1:]).where(table.c.space == space)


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
        query = select(*columns).where(table.c.space == self.space) if columns else _whole_rows(table, self.space)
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
        parts = among(column, values)
        return [row for part in parts for row in self._select(column.table, part, *where, columns=columns)]

    def _insert(self, table: Table, rows: Collection[Sequence[Any]]) -> None:
        if rows:
            with self.database.write() as connection:
                insert(connection, table, [[self.space] * len(rows), *zip(*rows, strict=True)])

    def _update(self, table: Table, /, *where: ColumnElement[bool], **values: Any) -> int:
        with self.database.write() as connection:
            return connection.execute(update(table).where(table.c.space == self.space, *where).values(values)).rowcount

    def _delete(self, column: Any, values: Iterable[Any], *where: ColumnElement[bool]) -> None:
        for part in among(column, values):
            with self.database.write() as connection:
                connection.execute(delete(column.table).where(column.table.c.space == self.space, part, *where))
