"""Named JSON that no lifecycle rule depends on: variants, runs and trainings."""

from collections.abc import Collection
from datetime import datetime
from functools import cache

from sqlalchemy import ColumnElement

from curator.model.errors import InputError
from curator.model.names import MAX_NAME
from curator.model.value import now
from curator.model.variant import Variant

from .store import Store
from .tables import RECORDS

c = RECORDS.c


class Records(Store):
    def get(self, kind: str, name: str) -> str | None:
        return next((str(row.body) for row in self._among(c.name, [name], _of(kind))), None)

    def adopted(self) -> Variant:
        """The variant that the space has made its default."""
        return Variant.model_validate_json(self.get("adopted", "variant") or "{}")

    def names(self, kind: str) -> dict[str, datetime]:
        """Each name with the time that it was saved, newest first."""
        rows = self._select(RECORDS, _of(kind), columns=[c.name, c.saved_at], order=[c.saved_at.desc(), c.name])
        return dict(rows)

    def put(self, kind: str, name: str, body: str, documents: Collection[str] = ()) -> None:
        """Name the `documents` whose text the body holds, so that a purge finds it."""
        if not name.strip() or len(name) > MAX_NAME or not name.isprintable():
            raise InputError(f"The name of a {kind} must be 1 to {MAX_NAME} printable characters.")
        self._insert(RECORDS, [(kind, name, now(), tuple(documents), body)], replacing=True)

    def delete(self, kind: str, name: str) -> None:
        self._delete(c.name, [name], _of(kind))


@cache
def _of(kind: str) -> ColumnElement[bool]:
    return c.kind == kind
