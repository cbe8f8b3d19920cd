"""One variant's verdicts on one gold set, and the figures that follow from them."""

from typing import Any, Literal, NamedTuple

from msgspec.structs import asdict
from pydantic import Field

from curator.model.candidates import Usage
from curator.model.gold import Example
from curator.model.value import Moment, Value, digest, now
from curator.model.variant import Variant

from .goldsets import GoldSet
from .scoring import FoundRelation, Score, Verdict, score, score_by_type
from .unknown import Unknown

Part = Literal["relations", "entities"]


class Failure(NamedTuple):
    """A chunk that was not read. Its gold facts count as misses."""

    example: str
    chunk: str
    code: str
    message: str


class Mistake(NamedTuple):
    example: Example
    outcome: Literal["false", "miss"]
    type: str
    names: tuple[str, ...]
    confidence: float | None
    """For a miss: the confidence with which it was found below the threshold, if it was."""
    quote: tuple[int, int] | None

    @property
    def fact(self) -> str:
        return wording(self.type, self.names)


class Run(Value):
    id: str = ""
    """Empty until the run is saved."""
    variant: Variant
    extractor: str
    schema_fingerprint: str
    gold: GoldSet
    """The examples that were scored."""
    left_out: int = 0
    """Examples that were not scored, because the variant was trained on them or shows them as worked examples."""
    entity_verdicts: tuple[Verdict, ...]
    relation_verdicts: tuple[Verdict, ...]
    """Both include the finds below the threshold."""
    foreign: tuple[str, ...] = ()
    """The gold's relation types that the schema lacks."""
    quotes: dict[str, tuple[int, int]] = {}
    """Where each relation was found, under its `quote_key`."""
    failures: tuple[Failure, ...] = ()
    dropped: dict[str, int] = {}
    """How many candidates each check dropped. They would not reach the graph, so they are not predictions."""
    unknown: tuple[Unknown, ...] = ()
    chunks: int = 0
    cached: int = 0
    usage: Usage = Usage()
    seconds: float = 0.0
    made_at: Moment = Field(default_factory=now)

    def __repr__(self) -> str:
        found = self.relations
        figures = f"precision {found.precision:.2f}, recall {found.recall:.2f}, F1 {found.f1:.2f}"
        return f"<Run {self.label}: {figures}>"

    @property
    def label(self) -> str:
        return f"{self.id + ': ' if self.id else ''}{self.variant.name} on {self.gold.name}"

    @property
    def threshold(self) -> float:
        return self.variant.options.min_confidence

    @property
    def relations(self) -> Score:
        return score(self.relation_verdicts, self.threshold)

    @property
    def entities(self) -> Score:
        return score(self.entity_verdicts, self.threshold)

    def verdicts(self, part: Part) -> tuple[Verdict, ...]:
        return self.relation_verdicts if part == "relations" else self.entity_verdicts

    def by_type(self, part: Part = "relations") -> dict[str, Score]:
        return {name: found for name, found in score_by_type(self.verdicts(part), self.threshold).items() if any(found)}

    def curve(self) -> dict[float, Score]:
        """The relation score that each confidence threshold would give."""
        steps = sorted({step / 20 for step in range(21)} | {self.threshold})
        return {step: score(self.relation_verdicts, step) for step in steps}

    def mistakes(self, part: Part = "relations") -> list[Mistake]:
        examples = {example.id: example for example in self.gold.examples}
        found = []
        for id, outcome, fact in self.verdicts(part):
            made = outcome != "miss" and fact.confidence >= self.threshold
            if made == (outcome == "false"):
                names = (fact.source, fact.target) if isinstance(fact, FoundRelation) else (fact.name,)
                confidence = None if outcome == "miss" else fact.confidence
                quote = self.quotes.get(quote_key(id, fact.key))
                found.append(Mistake(examples[id], "false" if made else "miss", fact.type, names, confidence, quote))
        return found

    @property
    def notes(self) -> list[str]:
        """What a reader must know to trust the figures."""
        notes = [self.gold.caveat] if self.gold.caveat else []
        if self.failures:
            first = self.failures[0]
            notes.append(
                f"{len(self.failures)} of {self.chunks} chunks failed, and their facts count as misses. "
                f"The first, in {first.example}: {first.message} Run it again to retry them."
            )
        if self.variant.shapes_prompt and not self.extractor.startswith("llm"):
            notes.append(f"{self.extractor} has no prompt, so instructions, glossary and worked examples did nothing.")
        if self.foreign:
            notes.append(
                f"The schema lacks these types of the gold, so they are all misses: {', '.join(self.foreign)}."
            )
        if self.left_out:
            notes.append(f"Not scored, since the variant was shown their answers: {self.left_out} of the examples.")
        if self.cached:
            notes.append(f"{self.cached} of {self.chunks} chunks came from the cache, and took no tokens or time.")
        return notes

    def summary(self) -> dict[str, Any]:
        """One line for a table of runs."""
        found = self.relations
        return {
            "run": self.id,
            "variant": self.variant.name,
            "extractor": self.extractor,
            "gold": self.gold.name,
            "examples": len(self.gold.examples),
            "precision": found.precision,
            "recall": found.recall,
            "f1": found.f1,
            "entity_f1": self.entities.f1 if self.entity_verdicts else None,
            "failed_chunks": len(self.failures),
            "tokens": self.usage.prompt_tokens + self.usage.completion_tokens,
            "seconds": round(self.seconds, 2),
            "made_at": self.made_at.isoformat(timespec="seconds"),
        }

    def to_dict(self) -> dict[str, Any]:
        def scores(total: Score, part: Part) -> dict[str, Any]:
            return {**total.to_dict(), "by_type": {name: s.to_dict() for name, s in self.by_type(part).items()}}

        return {
            **{key: value for key, value in self.summary().items() if key not in ("precision", "recall", "f1")},
            "threshold": self.threshold,
            "relations": scores(self.relations, "relations"),
            "entities": scores(self.entities, "entities"),
            "left_out": self.left_out,
            "chunks": self.chunks,
            "cached_chunks": self.cached,
            "failures": [failure._asdict() for failure in self.failures],
            "dropped": self.dropped,
            "usage": asdict(self.usage),
            "notes": self.notes,
        }


def quote_key(example: str, fact: tuple[str, ...]) -> str:
    return digest(example, *fact, length=12)


def wording(type: str, names: tuple[str, ...]) -> str:
    return f" {type} ".join(names) if len(names) == 2 else f"{names[0]} ({type})"
