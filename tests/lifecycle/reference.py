"""The lifecycle rules as plainly as they can be written, for the state machine to compare the product with."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple


class Change(NamedTuple):
    """A version of a document, or with no facts its retraction. A fact is a pair of names, in a chunk of its own."""

    document: str
    facts: tuple = ()
    stale: str = "keep"
    time: int = 0
    restore: bool = False
    failing: frozenset = frozenset()
    missed: frozenset = frozenset()


@dataclass
class State:
    revision: int = 0
    facts: tuple = ()
    failed: frozenset = frozenset()
    time: int = 0
    retracted: float = 0
    claims: dict = field(default_factory=dict)
    history: list = field(default_factory=list)
    rejected: set = field(default_factory=set)
    accepted: set = field(default_factory=set)
    accepted_names: set = field(default_factory=set)


class Reference:
    def __init__(self):
        self.documents = defaultdict(State)
        self.withdrawals = []  # (document, fact, whether it leaves a stale edge), oldest first
        self.moves = {}  # decision: (node, other node, the documents that move or None for all)

    def apply(self, change, base, merged=(), reject=None):
        """`merged` are the names that were one node when it was planned. `reject` is None unless it was reviewed."""
        name, state = change.document, self.documents[change.document]
        if base != state.revision or not (change.facts or state.revision):
            return "failed"
        late = 0 < change.time < state.time
        buried = change.facts and state.retracted and not change.restore and change.time <= state.retracted
        state.time = max(state.time, change.time)
        if late or buried:
            return "skipped"
        if change.facts == state.facts and state.failed <= change.failing:
            return "unchanged"

        def names(name):
            return {name} | (set(merged) - state.accepted_names if name in merged else set())

        rejected = {fact for source, target in state.rejected for fact in product(names(source), names(target))}
        rejected |= reject or set()
        read = {f for f in change.facts if f in state.accepted or f not in change.failing | change.missed}
        found = read - rejected
        if reject is not None:
            state.rejected |= reject
            state.accepted |= found
            state.accepted_names.update(*read)
        if not change.facts:
            self.withdrawals = [(d, f, stale and d != name) for d, f, stale in self.withdrawals]
        for fact in state.claims.keys() & rejected if change.failing else state.claims.keys() - found:
            self.withdrawals.append((name, fact, bool(change.facts) and change.stale == "keep"))
            del state.claims[fact]
        state.revision, state.facts, state.failed = state.revision + 1, change.facts, change.failing
        state.retracted = 0 if change.facts else change.time or float("inf")
        state.claims |= dict.fromkeys(found, state.revision)
        state.history += [(fact, state.revision) for fact in found]
        return "ingested" if change.facts else "retracted"

    def merged(self):
        return [name for move in self.moves.values() if move[2] is None for name in move[:2]]

    def node(self, name, document):
        for node, other, documents in self.moves.values():
            name = other if name == node and document in (documents or [document]) else name
        return name

    def edges(self):
        """The documents behind each edge. A stale edge has none."""
        last = {(self.node(s, d), self.node(t, d)): stale for d, (s, t), stale in self.withdrawals}
        edges = {key: set() for key, stale in last.items() if stale}
        for name, state in self.documents.items():
            for source, target in state.claims:
                edges.setdefault((self.node(source, name), self.node(target, name)), set()).add(name)
        return edges
