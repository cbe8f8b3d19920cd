"""The store of a space's schemas, version by version."""

from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import select

from curator.model.errors import SchemaError
from curator.model.schema import Schema
from curator.model.value import now

from .database import Database
from .store import Store
from .tables import SCHEMAS, SPACES

_NEWEST = SCHEMAS.c.number.desc()


class SchemaVersion(NamedTuple):
    number: int
    schema: Schema
    set_at: datetime


class Schemas(Store):
    def versions(self, limit: int | None = None) -> list[SchemaVersion]:
        """Newest first."""
        rows = self._select(SCHEMAS, order=[_NEWEST], limit=limit)
        return [SchemaVersion(row.number, _parse(row.body), row.set_at) for row in rows]

    def current(self) -> Schema | None:
        return next((version.schema for version in self.versions(1)), None)

    def require(self) -> Schema:
        if schema := self.current():
            return schema
        raise SchemaError(f"The space {self.space!r} has no schema yet. Set one first: curator schema set FILE")

    def add(self, schema: Schema) -> int:
        """Returns the version's number. The schema that is already current makes no new version."""
        with self.database.write():
            self.create_space()
            last = next(iter(self.versions(1)), None)
            if last and last.schema.fingerprint == schema.fingerprint:
                return last.number
            number = last.number + 1 if last else 1
            self._insert(SCHEMAS, [(number, schema.fingerprint, schema.model_dump_json(exclude_defaults=True), now())])
            return number

    def create_space(self) -> None:
        with self.database.write():
            if not self._select(SPACES):
                self._insert(SPACES, [(0, None)])


def spaces(database: Database) -> list[str]:
    with database.read() as connection:
        return sorted(connection.scalars(select(SPACES.c.space)))


@lru_cache(maxsize=32)
def _parse(body: str) -> Schema:
    return Schema.model_validate_json(body)
