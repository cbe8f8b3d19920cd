"""Pairs of nodes that may be one thing, judged by their names and by what surrounds them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from curator.identity.near import HINT, LEAST_SCORE, SAME, NearIndex, similarity
from curator.model.graph import Edge, Node
from curator.model.ledger import Claim
from curator.model.names import normalise

Pair = tuple[str, str]
# An edge as one of its ends sees it: its type, whether it leaves that end, and the other end.
Tie = tuple[str, bool, str]

# A tie that more nodes have than this, such as living in a capital, does not single out any two of them.
_RARE = 8
# With no likeness of name, this many rare ties, and this share of all their ties, must be common to both.
_LEAST_TIES, _LEAST_SHARE = 3, 0.75


class Duplicate(NamedTuple):
    """`into` is the one to keep: it has more edges, or else the longer name."""

    node: Node
    into: Node
    score: float
    reason: str
    shared: tuple[str, ...]
    """The names of neighbours that both have."""
    quotes: tuple[tuple[Claim, ...], tuple[Claim, ...]] = ((), ())
    """A few claims on `node`, and a few on `into`."""


def suggest(
    nodes: Iterable[Node], edges: Iterable[Edge], documents_of: Callable[[Collection[str]], Mapping[str, set[str]]]
) -> list[Duplicate]:
    """Best first. `documents_of` gives the documents that mention each of some nodes."""
    by_id = {node.id: node for node in nodes if node.supported}
    ties: dict[str, set[Tie]] = defaultdict(set)
    holders: dict[Tie, set[str]] = defaultdict(set)
    linked: set[Pair] = set()
    for source, type, target, *_ in edges:
        linked.add(_pair(source, target))
        for end, tie in ((source, (type, True, target)), (target, (type, False, source))):
            ties[end].add(tie)
            holders[tie].add(end)
    rare = Counter(pair for ids in holders.values() if len(ids) <= _RARE for pair in combinations(sorted(ids), 2))

    likeness = _by_name(by_id.values())
    for pair, number in rare.items():
        one, other = map(by_id.get, pair)
        if pair not in likeness and one and other and one.type == other.type:
            # Only an abbreviation, which keeps the first character, can have escaped the index.
            hinted = one.name[:1] == other.name[:1] and not one.name.isascii()
            score = similarity(one.name, other.name) if hinted else 0.0
            if score or number >= _LEAST_TIES:
                likeness[pair] = score
    # Whoever states a relation between two nodes takes them for two things.
    likeness = {pair: score for pair, score in likeness.items() if pair not in linked}
    documents = documents_of({id for pair, score in likeness.items() if score <= LEAST_SCORE for id in pair})

    def together(pair: Pair) -> bool:
        return not documents[pair[0]].isdisjoint(documents[pair[1]])

    def by_length(pair: Pair) -> list[str]:
        return sorted(pair, key=lambda id: len(by_id[id].name))

    # "Marsh" suggests Ada Marsh only if no other Marsh fits as well.
    context = {p: (rare[p] > 0) + together(p) for p, score in likeness.items() if 0 < score <= LEAST_SCORE}
    rivals: dict[str, dict[str, int]] = defaultdict(dict)
    for pair, support in context.items():
        short, long = by_length(pair)
        rivals[short][long] = support

    found = []
    for pair, score in likeness.items():
        common = ties[pair[0]] & ties[pair[1]]
        if not score:
            share = len(common) / len(ties[pair[0]] | ties[pair[1]])
            if share < _LEAST_SHARE or together(pair):
                continue
            score, reason = 0.5 + 0.2 * share, "They have nearly the same neighbours."
        elif pair in context:
            short, long = by_length(pair)
            others = (id for id, support in rivals[short].items() if support >= context[pair])
            as_good = sum(likeness.get(_pair(id, long), 0) <= LEAST_SCORE for id in others)
            if (score == HINT and not context[pair]) or as_good > (2 if context[pair] else 1):
                continue
            score += 0.05 * context[pair] - (0.05 if as_good > 1 or not context[pair] else 0)
            reason = "One name is short for the other."
        else:
            reason = "The names are the same but for their form." if score == SAME else "The names are alike."
            score = min(score + 0.02 * len(common), 0.99)
        node, into = sorted((by_id[id] for id in pair), key=lambda n: (len(ties[n.id]), len(n.name), n.id))
        shared = tuple(sorted({by_id[id].name for _, _, id in common if id in by_id}))
        found.append(Duplicate(node, into, round(score, 2), reason, shared))
    return sorted(found, key=lambda found: (-found.score, found.into.name, found.node.name))


def _by_name(nodes: Collection[Node]) -> dict[Pair, float]:
    entries: Sequence[tuple[str, str, str]] = [
        (node.type, normalise(name), node.id) for node in nodes for name in (node.name, *node.aliases)
    ]
    index = NearIndex(entries)
    likeness: dict[Pair, float] = {}
    for type, name, id in entries:
        for other, score in index.find(type, name, HINT, shorter=False).items():
            if other != id:
                likeness[_pair(id, other)] = max(score, likeness.get(_pair(id, other), 0))
    return likeness


def _pair(one: str, other: str) -> Pair:
    return (one, other) if one < other else (other, one)
