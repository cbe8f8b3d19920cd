"""The part of the ledger that a piece of work needs, held in memory, with the graph that follows from it.

A list of plans is decided against one draft, so each sees what those before it did.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from curator.model.decisions import GraphDecision
from curator.model.graph import Edge, EdgeKey, Node
from curator.model.ledger import Claim, Name
from curator.storage.stores import Stores

from .contenders import Contenders
from .lineage import Lineage, Subject
from .projection import Ended, Grounds, leaves_alone, project_edge, project_node
from .registry import Registry

# Up to this many claims on a node, ranking them all again is the quicker way.
_CROWD = 12


def lineage_at(stores: Stores, commit: int | None = None) -> Lineage:
    """By default, now."""
    return Lineage(stores.decisions.space_wide(commit))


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
        self._contenders: dict[str, Contenders] = {}
        self.names = Registry(stores.names)
        self._deferred: dict[Subject, list[tuple[Sequence[Claim], Ended, int]]] = defaultdict(list)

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
        for subject in loaded.keys() & self._deferred.keys():
            for move in self._deferred.pop(subject):
                loaded[subject].change(*move)
        keepers = {c.document for grounds in loaded.values() for c in grounds.last if c.ending == "keep"}
        self.tombstones = stores.ledger.tombstones(keepers - self.tombstones.keys(), self._at) | self.tombstones
        self.grounds |= loaded

    def node(self, id: str) -> Node | None:
        entry = self.names.primary.get(id)
        return (entry and entry.state) or self.named(id)[0]

    def claims(self, id: str) -> Sequence[Claim]:
        """Those in force on a node."""
        self.load([id])
        return self.grounds[id].claims

    def named(self, id: str) -> tuple[Node | None, Sequence[Name]]:
        if id not in self._nodes:
            if id not in self.grounds:
                self.load([id])
            grounds = self.grounds[id]
            if contenders := self._contenders.get(id):
                grounds = replace(grounds, claims=contenders.claims())
            self._nodes[id] = project_node(id, grounds, self.lineage)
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

    def pass_over(self, id: str, added: Sequence[Claim], ended: Ended, commit: int) -> Node | None:
        """Takes claims that come and go without changing a node, and returns it. Any others are for `change`."""
        entry = self.names.primary.get(id)
        # Where claims are loaded, a document may be keeping some of its old ones.
        if entry is None or (ended and id in self.grounds) or not leaves_alone(entry, added, ended, self.lineage):
            return None
        if id in self.grounds:
            self._move(id, added, ended, commit)
        else:
            self._deferred[id].append((added, ended, commit))
        return entry.state

    def change(self, subject: Subject, added: Sequence[Claim], ended: Ended, commit: int) -> None:
        """Claims come and go. Call `named` or `edge` first, for the state before."""
        if isinstance(subject, str):
            self._move(subject, added, ended, commit)
            old = self._nodes.pop(subject)[1]
            self.names.replace(subject, old, self.named(subject)[1])
        else:
            self.grounds[subject].change(added, ended, commit)
            del self._edges[subject]

    def _move(self, id: str, added: Sequence[Claim], ended: Ended, commit: int) -> None:
        (grounds := self.grounds[id]).change(added, ended, commit)
        if id in self._contenders:
            self._contenders[id].change(added, ended)
        elif len(grounds.claims) > _CROWD:
            self._contenders[id] = Contenders(grounds.claims, self.lineage)

    def is_taken(self, id: str) -> bool:
        return self.lineage.involves(id) or self.node(id) is not None
