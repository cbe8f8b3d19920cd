"""The part of the registry that a draft has looked at, with the draft's own changes."""

from collections.abc import Iterable, Sequence

from curator.model.ledger import Name
from curator.model.names import normalise
from curator.storage.names import Names


class Registry:
    def __init__(self, stored: Names) -> None:
        self._stored = stored
        self.primary: dict[str, Name] = {}
        """The primary entry of each node that was met by its name."""
        self._entries: dict[tuple[str, str], tuple[Name, ...]] = {}
        self._loaded: set[str] = set()
        self._replaced: set[str] = set()

    def load(self, names: Iterable[str]) -> None:
        missing = set(map(normalise, names)) - self._loaded
        self._add([entry for entry in self._stored.find(missing) if entry.node not in self._replaced])
        self._loaded |= missing

    def entries(self, type: str, name: str) -> Sequence[Name]:
        if (key := normalise(name)) not in self._loaded:
            self.load([name])
        return self._entries.get((type, key), ())

    def find(self, type: str, name: str) -> list[str]:
        """The nodes called `name`; if there are none, the nodes that have it as an alias."""
        entries = self.entries(type, name)
        if len(entries) < 2:
            return [entries[0].node] if entries else []
        return sorted([entry.node for entry in entries if entry.primary] or [entry.node for entry in entries])

    def replace(self, node: str, old: Sequence[Name], new: Sequence[Name]) -> None:
        self._replaced.add(node)
        self.primary.pop(node, None)
        for gone in (*old, *new):
            if entries := self._entries.get(place := (gone.type, gone.key)):
                self._entries[place] = tuple([entry for entry in entries if entry.node != node])
        self._add(new)

    def _add(self, entries: Iterable[Name]) -> None:
        for entry in entries:
            place = entry.type, entry.key
            self._entries[place] = (*self._entries.get(place, ()), entry)
            if entry.primary:
                self.primary[entry.node] = entry
