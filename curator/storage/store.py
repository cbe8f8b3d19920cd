"""What every store shares: rows as tuples, always within one space, and set-based statements.

Building a statement takes longer than running it, so each is built once. A condition that recurs should be one object.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Delete, Select, Table, Update, bindparam, delete, select, update

from .database import Database
from .rows import insert

Where = tuple[ColumnElement[bool], ...]

# Far below every database's limit on the values in one statement.
_PER_STATEMENT = 5000
# Rows are gone through several times on their way in, which is quick while they fit in the processor's cache.
_PER_INSERT = 500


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
        query = _selecting(table, self.space, where, tuple(columns), tuple(order), tuple(group), limit, offset or None)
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
        query = _selecting(column.table, self.space, (_is_among(column), *where), tuple(columns))
        with self.database.read() as connection:
            return [row for part in parts for row in connection.execute(query, {f"_{column.name}": part}).all()]

    def _insert(self, table: Table, rows: Sequence[Sequence[Any]], *, replacing: bool = False) -> None:
        """With `replacing`, a row takes the place of one with the same key."""
        if rows:
            with self.database.write() as connection:
                for start in range(0, len(rows), _PER_INSERT):
                    part = rows[start : start + _PER_INSERT]
                    insert(connection, table, [[self.space] * len(part), *zip(*part, strict=True)], replacing=replacing)

    def _update(
        self, table: Table, among: Mapping[str, Collection[Any]], /, *where: ColumnElement[bool], **values: Any
    ) -> int:
        """Changes the rows where each column of `among` has one of its values. Only the first may have thousands."""
        first = next(iter(among))
        statement = _updating(table, self.space, (*(_is_among(table.c[name]) for name in among), *where))
        given = values | {f"_{name}": list(wanted) for name, wanted in among.items()}
        changed = 0
        for part in _parts(among[first]):
            with self.database.write() as connection:
                changed += connection.execute(statement, given | {f"_{first}": part}).rowcount
        return changed

    def _delete(self, column: Any, values: Iterable[Any], *where: ColumnElement[bool]) -> None:
        for part in _parts(values):
            statement = _deleting(column.table, self.space, (_is_among(column), *where))
            with self.database.write() as connection:
                connection.execute(statement, {f"_{column.name}": part})


def _parts(values: Iterable[Any]) -> list[list[Any]]:
    ordered = sorted(values)
    return [ordered[start : start + _PER_STATEMENT] for start in range(0, len(ordered), _PER_STATEMENT)]


@lru_cache(maxsize=256)
def _is_among(column: ColumnElement[Any]) -> ColumnElement[bool]:
    return column.in_(bindparam(f"_{column.name}", expanding=True))


@lru_cache(maxsize=1024)
def _selecting(
    table: Table,
    space: str,
    where: Where,
    columns: tuple[Any, ...],
    order: tuple[Any, ...] = (),
    group: tuple[Any, ...] = (),
    limit: int | None = None,
    offset: int | None = None,
) -> Select[Any]:
    query = select(*(columns or list(table.c)[1:])).where(table.c.space == space, *where)
    return query.group_by(*group).order_by(*order).limit(limit).offset(offset)


@lru_cache(maxsize=256)
def _updating(table: Table, space: str, where: Where) -> Update:
    return update(table).where(table.c.space == space, *where)


@lru_cache(maxsize=256)
def _deleting(table: Table, space: str, where: Where) -> Delete:
    return delete(table).where(table.c.space == space, *where)
