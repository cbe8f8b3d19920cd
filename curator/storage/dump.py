"""Every row of the ledger's tables as plain JSON values, out of one database and into another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import BigInteger, Column, MetaData, Table, select

from curator.model.errors import RefusedError

from .columns import LongText, Packed, Time
from .database import Database
from .rows import insert
from .tables import EDGES, HOMES, METADATA, NODES

Batches = Iterable[Sequence[Any]]


def read(database: Database) -> Iterator[tuple[str, list[str], Batches]]:
    """Each table's name, columns and rows, all from one snapshot."""
    with database.read() as connection:
        for table in _tables():
            rows = connection.execute(select(table).execution_options(yield_per=2000))
            yield table.name, [column.name for column in table.c], rows.partitions()


def write(database: Database, content: Mapping[str, tuple[list[str], Batches]]) -> None:
    """Fills an empty database, in one transaction."""
    with database.write() as connection:
        if any(connection.execute(select(table).limit(1)).first() for table in _tables()):
            raise RefusedError(f"{database.name} is not empty. Restore into a new workspace, with --workspace FOLDER.")
        for table in _tables():
            columns, batches = content[table.name]
            for rows in batches:
                values = dict(zip(columns, zip(*rows, strict=True), strict=True))
                insert(connection, table, [values[column.name] for column in table.c])


def _tables() -> list[Table]:
    """The tables with times as numbers and JSON as text, just as they are stored."""
    plain: dict[type, Any] = {Packed: LongText(), Time: BigInteger()}
    return [
        Table(table.name, MetaData(), *(Column(c.name, plain.get(type(c.type), c.type)) for c in table.c))
        for table in METADATA.sorted_tables
        if table not in (HOMES, NODES, EDGES)
    ]
