"""Writes many rows at once, several times as quickly as SQLAlchemy's dict for each row."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Dialect, Table

from .columns import Packed


def insert(connection: Connection, table: Table, columns: Sequence[Sequence[Any]], *, replacing: bool = False) -> None:
    """The rows are given column by column."""
    filled = {}
    for (name, convert, packed), values in zip(_writers(table, connection.dialect), columns, strict=True):
        # SQLite's driver takes four times as long over a NULL as over a value, so columns of NULLs are left out.
        if any(values) or not (packed or values.count(None) == len(values)):
            filled[name] = map(convert, values) if convert else values
    statement = _statement(table, connection.dialect, tuple(filled), replacing)
    connection.exec_driver_sql(statement, list(zip(*filled.values(), strict=True)))


@lru_cache(maxsize=128)
def _writers(table: Table, dialect: Dialect) -> list[tuple[str, Callable[[Any], Any] | None, bool]]:
    return [(c.name, c.type.dialect_impl(dialect).bind_processor(dialect), isinstance(c.type, Packed)) for c in table.c]


@lru_cache(maxsize=512)
def _statement(table: Table, dialect: Dialect, names: tuple[str, ...], replacing: bool) -> str:
    quote = dialect.identifier_preparer.quote
    marks = ", ".join(["?" if dialect.paramstyle == "qmark" else "%s"] * len(names))
    into = f"INTO {quote(table.name)} ({', '.join(map(quote, names))}) VALUES ({marks})"
    if not replacing:
        return f"INSERT {into}"
    if dialect.name != "postgresql":
        return f"REPLACE {into}"
    key = ", ".join(quote(c.name) for c in table.primary_key)
    rest = ", ".join(f"{quote(c.name)} = excluded.{quote(c.name)}" for c in table.c if not c.primary_key)
    return f"INSERT {into} ON CONFLICT ({key}) DO UPDATE SET {rest}"
