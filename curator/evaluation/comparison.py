"""Two runs side by side, on the examples that both scored."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple

from curator.model.errors import InputError
from curator.model.gold import Example
from curator.model.graph import ChangeKind, Diff, Edge, EdgeChange, Node, NodeChange
from curator.model.names import normalise

from .runs import Run
from .scoring import FoundRelation, Verdict, score

RESAMPLES = 2000
# With fewer, resampling draws the same few sets again and again, and the interval is far too narrow.
MIN_EXAMPLES = 10


class Change(NamedTuple):
    """A relation that only one of the runs found."""

    example: Example
    kind: Literal["gained", "lost"]
    right: bool
    fact: FoundRelation


class Comparison(NamedTuple):
    """`difference` is the second run's relation F1 less the first's, and `interval` its 95% bootstrap interval."""

    first: Run
    second: Run
    changes: tuple[Change, ...]
    difference: float
    interval: tuple[float, float] | None
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Comparison: {self.conclusion}>"

    @property
    def conclusion(self) -> str:
        first, second, count = self.first.label, self.second.label, len(self.first.gold.examples)
        if self.first.variant.name != self.second.variant.name:
            first, second = self.first.variant.name, self.second.variant.name
        if not self.changes:
            return f"{first} and {second} found the same relations."
        change = f"F1 changes by {self.difference:+.2f} from {first} to {second}"
        if self.interval is None:
            return f"{change}. Telling that from chance takes at least {MIN_EXAMPLES} examples, and there are {count}."
        low, high = self.interval
        verdict = f"{second if low > 0 else first} is better" if low > 0 or high < 0 else "That may be chance"
        return f"{change} (95% interval {low:+.2f} to {high:+.2f}, on {count} examples). {verdict}."

    def diff(self) -> Diff:
        """The changes as a graph: gained relations are `added`, and lost ones `removed`."""
        nodes: dict[str, NodeChange] = {}
        edges = []
        for example, change, right, fact in self.changes:
            types = {normalise(entity.name): entity.type for entity in example.entities}
            for name in (fact.source, fact.target):
                key = normalise(name)
                if key not in nodes or key in types:
                    nodes[key] = NodeChange("kept", Node(key, types.get(key, "Not in the gold"), name, (), {}))
            kind: ChangeKind = "added" if change == "gained" else "removed"
            label = fact.type if right else f"{fact.type} (false)"
            source, _, target = fact.key
            rank = int(change == "gained")  # One fact may be gained in one text and lost in another.
            edges.append(EdgeChange(kind, Edge(source, label, target, rank, "supported", {}, (example.id,))))
        return Diff(tuple(nodes.values()), tuple(edges))

    def to_dict(self) -> dict[str, Any]:
        return {
            "first": self.first.summary(),
            "second": self.second.summary(),
            "difference": self.difference,
            "interval": self.interval,
            "conclusion": self.conclusion,
            "changes": [
                {"change": c.kind, "right": c.right, **c.fact._asdict(), "example": c.example.id} for c in self.changes
            ],
            "notes": self.notes,
        }


def compare(first: Run, second: Run) -> Comparison:
    others = {example.id: example for example in second.gold.examples}
    shared = [example for example in first.gold.examples if others.get(example.id) == example]
    if not shared:
        raise InputError(f"Runs {first.label} and {second.label} share no example. Run both variants on the same gold.")
    notes = [run.gold.caveat for run in (first, second) if run.gold.caveat][:1]
    if len(shared) < max(len(first.gold.examples), len(others)):
        notes.append(f"Both runs are scored here only on the examples that they share: {len(shared)}.")
    if first.schema_fingerprint != second.schema_fingerprint:
        notes.append("The runs used different schemas.")
    notes += [
        f"In {run.label}, {len(run.failures)} of {run.chunks} chunks failed, and their facts count as misses."
        for run in (first, second)
        if run.failures
    ]
    first, second = _within(first, shared), _within(second, shared)
    before, after = _found(first), _found(second)
    changes = [Change(others[k[0]], "gained", k[1] == "hit", fact) for k, fact in after.items() if k not in before]
    changes += [Change(others[k[0]], "lost", k[1] == "hit", fact) for k, fact in before.items() if k not in after]
    interval = _interval(first, second) if len(shared) >= MIN_EXAMPLES else None
    return Comparison(first, second, tuple(changes), second.relations.f1 - first.relations.f1, interval, tuple(notes))


def _within(run: Run, examples: list[Example]) -> Run:
    ids = {example.id for example in examples}
    return run.replace(
        gold=run.gold.only(examples),
        entity_verdicts=tuple(verdict for verdict in run.entity_verdicts if verdict.example in ids),
        relation_verdicts=tuple(verdict for verdict in run.relation_verdicts if verdict.example in ids),
    )


def _found(run: Run) -> dict[tuple[str, ...], FoundRelation]:
    return {
        (example, outcome, *fact.key): fact
        for example, outcome, fact in run.relation_verdicts
        if isinstance(fact, FoundRelation) and outcome != "miss" and fact.confidence >= run.threshold
    }


def _interval(first: Run, second: Run) -> tuple[float, float]:
    """Examples are drawn, not facts, and the same ones for both runs. The seed is fixed, so the answer repeats."""
    import numpy as np

    counts = np.array([_counts(first), _counts(second)], dtype=float)
    size, random = counts.shape[1], np.random.default_rng(0)
    sums = np.array([np.bincount(random.integers(size, size=size), minlength=size) @ counts for _ in range(RESAMPLES)])
    hits, false, misses = sums.transpose(2, 1, 0)
    f1 = 2 * hits / np.maximum(2 * hits + false + misses, 1)
    low, high = np.percentile(f1[1] - f1[0], [2.5, 97.5])
    return float(low), float(high)


def _counts(run: Run) -> list[tuple[int, int, int]]:
    groups: dict[str, list[Verdict]] = defaultdict(list)
    for verdict in run.relation_verdicts:
        groups[verdict.example].append(verdict)
    return [score(groups[example.id], run.threshold) for example in run.gold.examples]
