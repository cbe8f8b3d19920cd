"""The registry's store: which node each name stands for."""

from collections.abc import Collection, Sequence

from sqlalchemy import func

from curator.model.ledger import Entry, Name

from .store import Store
from .tables import NAMES

c = NAMES.c


class Names(Store):
    def find(self, keys: Collection[str] | None) -> list[Name]:
        """The entries for these normalised names; with None, all."""
        return list(map(Name._make, self._among(c.key, keys)))

    def of(self, nodes: Collection[str]) -> list[Name]:
        return list(map(Name._make, self._among(c.node, nodes)))

    def containing(self, part: str, limit: int) -> list[Name]:
        """The shortest names that contain a normalised text."""
        rows = self._select(
            NAMES, c.key.contains(part, autoescape=True), order=[func.char_length(c.key), c.key], limit=limit
        )
        return list(map(Name._make, rows))

    def keys(self) -> Sequence[Sequence[str]]:
        """The type, normalised name and node of every entry."""
        return self._select(NAMES, columns=[c.type, c.key, c.node])

    def replace(self, nodes: Collection[str], names: Sequence[Name]) -> None:
        with self.database.write():
            self._delete(c.node, nodes)
            self._insert(NAMES, names)

    def commit(self, entries: Sequence[Entry]) -> None:
        latest: dict[str, list[Name]] = {}
        for entry in entries:
            latest.update((node, []) for node in entry.renamed)
            for name in entry.names:
                latest[name.node].append(name)
        self.replace(latest, [name for names in latest.values() for name in names])
