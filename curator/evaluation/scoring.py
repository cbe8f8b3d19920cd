"""Judges predictions against labelled examples, and sums the verdicts to precision, recall and F1."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeVar

from curator.model.gold import Example
from curator.model.names import normalise

Outcome = Literal["hit", "false", "miss"]


class FoundEntity(NamedTuple):
    type: str
    name: str
    confidence: float = 1.0

    @property
    def key(self) -> tuple[str, ...]:
        return normalise(self.type), normalise(self.name)


class FoundRelation(NamedTuple):
    source: str
    type: str
    target: str
    confidence: float = 1.0

    @property
    def key(self) -> tuple[str, ...]:
        return normalise(self.source), normalise(self.type), normalise(self.target)


class Verdict(NamedTuple):
    """`fact` is in the gold's words for a hit or a miss. Its confidence is the prediction's, and 0 for a miss."""

    example: str
    outcome: Outcome
    fact: FoundEntity | FoundRelation


class Score(NamedTuple):
    hits: int = 0
    false: int = 0
    misses: int = 0

    @property
    def precision(self) -> float:
        return self.hits / (self.hits + self.false) if self.hits else 0.0

    @property
    def recall(self) -> float:
        return self.hits / (self.hits + self.misses) if self.hits else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.hits / (2 * self.hits + self.false + self.misses) if self.hits else 0.0

    def to_dict(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1, **self._asdict()}


_Fact = TypeVar("_Fact", FoundEntity, FoundRelation)


def judge_entities(example: Example, found: Iterable[FoundEntity]) -> list[Verdict]:
    """An entity is right when its type matches, and its name matches a gold name or alias."""
    gold = {}
    for entity in example.entities:
        fact = FoundEntity(entity.type, entity.name, 0.0)
        gold[fact.key] = fact, [{normalise(entity.type)}, {normalise(name) for name in (entity.name, *entity.aliases)}]
    return _judge(example.id, list(gold.values()), found)


def judge_relations(example: Example, found: Iterable[FoundRelation]) -> list[Verdict]:
    """A relation is right when its type matches, and both its names match a gold name or alias."""
    gold = {}
    for relation in example.relations:
        fact = FoundRelation(relation.source, relation.type, relation.target, 0.0)
        parts = example.spellings(relation.source), {normalise(relation.type)}, example.spellings(relation.target)
        gold[fact.key] = fact, [set(part) for part in parts]
    return _judge(example.id, list(gold.values()), found)


def _judge(example: str, gold: Sequence[tuple[_Fact, list[set[str]]]], found: Iterable[_Fact]) -> list[Verdict]:
    """Each gold fact comes with the spellings that each part of a key may have.

    The same fact found in two sentences is one prediction, as it is one edge. Found again under another name, it would
    be a second edge, and is a false find.
    """
    # The surest go first, so that the verdicts above any threshold are those of a run at that threshold.
    predictions: dict[tuple[str, ...], _Fact] = {}
    for fact in sorted(found, key=lambda fact: -fact.confidence):
        predictions.setdefault(fact.key, fact)

    unmatched = list(gold)
    verdicts = []
    for key, fact in predictions.items():
        fits = [item for item in unmatched if all(part in allowed for part, allowed in zip(key, item[1], strict=True))]
        if fits:
            # One entity's alias may be another's name.
            match = next((item for item in fits if item[0].key == key), fits[0])
            unmatched.remove(match)
            verdicts.append(Verdict(example, "hit", match[0]._replace(confidence=fact.confidence)))
        else:
            verdicts.append(Verdict(example, "false", fact))
    return verdicts + [Verdict(example, "miss", fact) for fact, _ in unmatched]


def score(verdicts: Iterable[Verdict], threshold: float = 0.0) -> Score:
    """The sum over all facts. Below `threshold`, a hit counts as a miss and a false find as not made."""
    counts: Counter[Outcome] = Counter()
    for verdict in verdicts:
        if verdict.fact.confidence >= threshold:
            counts[verdict.outcome] += 1
        elif verdict.outcome != "false":
            counts["miss"] += 1
    return Score(counts["hit"], counts["false"], counts["miss"])


def score_by_type(verdicts: Iterable[Verdict], threshold: float = 0.0) -> dict[str, Score]:
    """Each type is spelt as in the gold, where the gold has it."""
    groups = defaultdict(list)
    for verdict in sorted(verdicts, key=lambda verdict: verdict.outcome == "false"):
        groups[normalise(verdict.fact.type)].append(verdict)
    return {group[0].fact.type: score(group, threshold) for _, group in sorted(groups.items())}
