"""The part of the registry that a draft has looked at, with the draft's own changes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from curator.model.ledger import Name
from curator.model.names import normalise
from curator.storage.names import Names


class Registry:
    def __init__(self, stored: Names) -> None:
        self._stored = stored
        self.primary: dict[str, Name] = {}
        """The primary entry of each node that was met by its name."""
        self._entries: dict[str, list[Name]] = defaultdict(list)
        self._loaded: set[str] = set()
        self._replaced: set[str] = set()

    def load(self, names: Iterable[str]) -> None:
        missing = set(map(normalise, names)) - self._loaded
        self._add([entry for entry in self._stored.find(missing) if entry.node not in self._replaced])
        self._loaded |= missing

    def entries(self, type: str, name: str) -> list[Name]:
        if (key := normalise(name)) not in self._loaded:
            self.load([name])
        return [entry for entry in self._entries[key] if entry.type == type]

    def find(self, type: str, name: str) -> list[str]:
        """The nodes called `name`; if there are none, the nodes that have it as an alias."""
        entries = self.entries(type, name)
        if len(entries) < 2:
            return [entries[0].node] if entries else []
        return sorted([entry.node for entry in entries if entry.primary] or [entry.node for entry in entries])

    def replace(self, node: str, old: Sequence[Name], new: Sequence[Name]) -> None:
        self._replaced.add(node)
        self.primary.pop(node, None)
        for key in {entry.key for entry in (*old, *new)}:
            self._entries[key] = [entry for entry in self._entries[key] if entry.node != node]
        self._add(new)

    def _add(self, entries: Iterable[Name]) -> None:
        for entry in entries:
            self._entries[entry.key].append(entry)
            if entry.primary:
                self.primary[entry.node] = entry
