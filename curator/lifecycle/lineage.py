"""Which node a claim is about, once people have merged and split nodes. Claims themselves never change."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from curator.model.decisions import GraphDecision
from curator.model.graph import EdgeKey
from curator.model.ledger import Claim

Subject = str | EdgeKey


class Lineage:
    def __init__(self, decisions: Iterable[GraphDecision] = ()) -> None:
        """`decisions` are the merges, splits and authorities in force, oldest first."""
        self.authority: dict[str, float] = {}
        self._moves: dict[str, list[tuple[int, str, frozenset[str] | None]]] = defaultdict(list)
        self._feeders: dict[str, set[str]] = defaultdict(set)
        self._merged_names: dict[str, list[str]] = defaultdict(list)
        for order, decision in enumerate(decisions):
            if decision.kind == "authority" and isinstance(decision.value, int | float):
                self.authority.update(dict.fromkeys(decision.documents, decision.value))
            elif decision.kind in ("merge", "split") and decision.node and decision.other:
                documents = frozenset(decision.documents) if decision.kind == "split" else None
                self._moves[decision.node].append((order, decision.other, documents))
                self._feeders[decision.other].add(decision.node)
                for node, name in decision.names.items():
                    self._merged_names[node].append(name)

    def node(self, node: str, document: str | None = None) -> str:
        """Where a document's claims on a node have gone. With no document, only merges count."""
        after = -1
        while node in self._moves:
            for order, other, documents in self._moves[node]:
                if order > after and (documents is None or document in documents):
                    node, after = other, order
                    break
            else:
                break
        return node

    def edge(self, key: EdgeKey, document: str | None = None) -> EdgeKey:
        if not self._moves:
            return key
        return EdgeKey(self.node(key.source, document), key.type, self.node(key.target, document), key.rank)

    def subject(self, claim: Claim) -> Subject:
        if claim.target is None:
            return self.node(claim.source, claim.document)
        return self.edge(EdgeKey(claim.source, claim.type, claim.target, claim.rank), claim.document)

    def subject_of(self, decision: GraphDecision) -> Subject:
        return self.edge(decision.edge) if decision.edge else self.node(decision.node or "")

    def involves(self, node: str) -> bool:
        return node in self._moves or node in self._feeders

    def origins(self, node: str) -> set[str]:
        """The node, and every node whose claims may have gone to it."""
        found, frontier = {node}, [node]
        while frontier:
            fresh = self._feeders.get(frontier.pop(), set()) - found
            found |= fresh
            frontier += fresh
        return found

    def merged_names(self, node: str) -> list[tuple[str, str]]:
        """The names that merges gave the node, each with its origin. They bind even when no claim states them."""
        origins = sorted(origin for origin in self.origins(node) if self.node(origin) == node)
        return [(name, origin) for origin in origins for name in self._merged_names.get(origin, ())]

    def stored_as(self, subject: Subject) -> Iterable[str]:
        """The ids under which the ledger may hold claims and decisions on the subject."""
        if isinstance(subject, str):
            return self.origins(subject) if subject in self._feeders else (subject,)
        if subject.source not in self._feeders and subject.target not in self._feeders:
            return (subject.id,)
        ends = product(self.origins(subject.source), self.origins(subject.target))
        return [EdgeKey(source, subject.type, target, subject.rank).id for source, target in ends]
