"""The part of the ledger that a piece of work needs, held in memory, with the graph that follows from it.

A list of plans is decided against one draft, so each sees what those before it did.
"""

from collections.abc import Collection, Iterable, Sequence

from curator.model import collector
from curator.model.decisions import GraphDecision
from curator.model.graph import Edge, EdgeKey, Node
from curator.model.ledger import Claim, Ending, Name
from curator.model.names import normalise
from curator.storage.stores import Stores

from .lineage import Lineage, Subject
from .projection import Grounds, project_edge, project_node


class Draft:
    def __init__(
        self,
        stores: Stores,
        at: int | None = None,
        *,
        rulings: Sequence[GraphDecision] = (),
        revoked: Collection[str] = (),
    ) -> None:
        """The ledger after commit `at` (by default, now), as if `rulings` were recorded and `revoked` ended."""
        self._stores, self._at, self._rulings, self._revoked = stores, at, rulings, revoked
        self.lineage = Lineage([*(d for d in stores.decisions.space_wide(at) if d.id not in revoked), *rulings])
        self.grounds: dict[Subject, Grounds] = {}
        self.tombstones: dict[str, int] = {}
        self._nodes: dict[str, tuple[Node | None, Sequence[Name]]] = {}
        self._edges: dict[EdgeKey, Edge | None] = {}
        self._names: dict[str, list[Name]] = {}
        self._renamed: dict[str, Sequence[Name]] = {}
        self._new_names: dict[str, set[str]] = {}

    @collector.paused()
    def load(self, subjects: Iterable[Subject] | None) -> None:
        """Fetches what is still missing in one go; with None, the whole space."""
        missing = None if subjects is None else {s: Grounds() for s in subjects if s not in self.grounds}
        if missing == {}:
            return
        lineage, stores = self.lineage, self._stores
        ids = None if missing is None else {id for subject in missing for id in lineage.stored_as(subject)}
        loaded = missing or {}
        for claim in stores.ledger.claims_on(ids, "projected", self._at):
            subject = lineage.subject(claim)
            if missing is None and subject not in loaded:
                loaded[subject] = Grounds()
            if subject in loaded:
                loaded[subject].add(claim)
        for decision in [*stores.decisions.on(ids, self._at), *self._rulings]:
            if decision.id not in self._revoked and (grounds := loaded.get(lineage.subject_of(decision))):
                grounds.decisions = [*grounds.decisions, decision]
        keepers = {c.document for grounds in loaded.values() for c in grounds.last if c.ending == "keep"}
        self.tombstones = stores.ledger.tombstones(keepers - self.tombstones.keys(), self._at) | self.tombstones
        self.grounds |= loaded

    def node(self, id: str) -> Node | None:
        return self.named(id)[0]

    def named(self, id: str) -> tuple[Node | None, Sequence[Name]]:
        if id not in self._nodes:
            if id not in self.grounds:
                self.load([id])
            self._nodes[id] = project_node(id, self.grounds[id], self.lineage)
        return self._nodes[id]

    def edge(self, key: EdgeKey) -> Edge | None:
        if key not in self._edges:
            if key not in self.grounds:
                self.load([key])
            self._edges[key] = project_edge(key, self.grounds[key], self.lineage, self.tombstones)
        return self._edges[key]

    def nodes(self) -> list[Node]:
        """Those that are loaded."""
        return [node for subject in self.grounds if isinstance(subject, str) and (node := self.node(subject))]

    def edges(self) -> list[Edge]:
        return [edge for subject in self.grounds if not isinstance(subject, str) and (edge := self.edge(subject))]

    def change(
        self, subject: Subject, added: Sequence[Claim], ended: Sequence[tuple[Claim, Ending]], commit: int
    ) -> None:
        """Claims come and go. Call `node` or `edge` first, for the state before."""
        grounds = self.grounds[subject]
        if ended:
            gone = {claim[:2] for claim, _ in ended}
            grounds.claims = [claim for claim in grounds.claims if claim[:2] not in gone]
            for claim, ending in ended:
                grounds.add(claim._replace(ended=commit, ending=ending))
        grounds.claims += added
        if not isinstance(subject, str):
            self._edges.pop(subject, None)
            return
        node, names = self._nodes.get(subject, (None, ()))
        # Most mentions only repeat a name. Passing over those keeps a hub from costing more each time.
        repeats = all(
            node and claim.name == node.name and not claim.aliases and not claim.properties for claim in added
        )
        if node and node.supported and repeats and not ended and not self.lineage.involves(subject):
            return
        self._nodes[subject] = project_node(subject, grounds, self.lineage)
        if (new := self._nodes[subject][1]) != names:
            self._renamed[subject] = new
            for name in new:
                self._new_names.setdefault(name.key, set()).add(subject)

    def load_names(self, names: Iterable[str]) -> None:
        missing: dict[str, list[Name]] = {key: [] for key in map(normalise, names) if key not in self._names}
        for name in self._stores.names.find(missing):
            missing[name.key].append(name)
        self._names |= missing

    def entries(self, type: str, name: str) -> list[Name]:
        """The registry's entries for a name, with this draft's changes."""
        key = normalise(name)
        if key not in self._names:
            self.load_names([name])
        found = [entry for entry in self._names[key] if entry.type == type and entry.node not in self._renamed]
        for node in self._new_names.get(key, ()):
            found += [entry for entry in self._renamed[node] if entry.key == key and entry.type == type]
        return found

    def find(self, type: str, name: str) -> list[str]:
        entries = self.entries(type, name)
        return sorted([entry.node for entry in entries if entry.primary] or [entry.node for entry in entries])

    def is_taken(self, id: str) -> bool:
        return self.lineage.involves(id) or self.node(id) is not None
