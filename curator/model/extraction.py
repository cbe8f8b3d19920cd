"""The result of reading one document."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from .candidates import Candidates, EntityCandidate, Issue, RelationCandidate, Usage
from .display import Displayed
from .document import Document
from .record import Record
from .value import Properties

if TYPE_CHECKING:
    from pandas import DataFrame

CANDIDATE_COLUMNS = (
    *("kind", "verdict", "type", "name", "source", "target", "properties", "confidence"),
    *("quote", "start", "end", "code", "reason", "key"),
)


class Reading(Candidates, frozen=True, kw_only=True):
    """One chunk's candidates as the extractor gave them, each with its evidence found."""

    chunk: str
    start: int
    end: int
    cached: bool = False

    @property
    def failed(self) -> bool:
        return any(issue.severity == "ERROR" for issue in self.issues)


class Identity(NamedTuple):
    """The candidates of one document that are the same entity."""

    key: str
    type: str
    name: str
    aliases: tuple[str, ...]
    candidates: tuple[str, ...]
    node: str | None = None
    """The node that a person or a custom resolver chose. Otherwise execution asks the registry."""
    apart: bool = False
    """A namesake of the existing nodes, and none of them."""


class Statement(NamedTuple):
    """One relation that the document claims at one place, between the keys of two identities."""

    source: str
    type: str
    target: str
    rank: int
    properties: Properties
    candidate: str


class Extraction(Record, Displayed, frozen=True, kw_only=True, dict=True):
    document: Document
    readings: tuple[Reading, ...] = ()
    edited_entities: tuple[EntityCandidate, ...] = ()
    edited_relations: tuple[RelationCandidate, ...] = ()
    """Candidates that a decision or the validator added or changed. They stand in for the readings' own."""
    identities: tuple[Identity, ...] = ()
    statements: tuple[Statement, ...] = ()
    dropped: tuple[Issue, ...] = ()
    """Why each candidate that is not valid was left out."""
    decided: dict[str, tuple[str, ...]] = {}
    """For each candidate that a decision touched, the ids of those decisions."""
    model: str = ""
    fingerprint: str = ""

    @cached_property
    def all_entities(self) -> dict[str, EntityCandidate]:
        found = {entity.key: entity for reading in self.readings for entity in reading.entities}
        return found | {entity.key: entity for entity in self.edited_entities}

    @cached_property
    def all_relations(self) -> dict[str, RelationCandidate]:
        found = {relation.key: relation for reading in self.readings for relation in reading.relations}
        return found | {relation.key: relation for relation in self.edited_relations}

    @property
    def entities(self) -> list[EntityCandidate]:
        """The valid entity candidates."""
        return [self.all_entities[key] for identity in self.identities for key in identity.candidates]

    @property
    def relations(self) -> list[RelationCandidate]:
        """The valid relation candidates, one for each fact and place."""
        return [self.all_relations[statement.candidate] for statement in self.statements]

    @property
    def triples(self) -> list[tuple[str, str, str]]:
        """Each distinct fact as (source name, type, target name)."""
        names = {identity.key: identity.name for identity in self.identities}
        return list(dict.fromkeys((names[s.source], s.type, names[s.target]) for s in self.statements))

    @property
    def issues(self) -> list[Issue]:
        return [*(issue for reading in self.readings for issue in reading.issues), *self.dropped]

    @property
    def errors(self) -> list[Issue]:
        return errors(self.issues)

    @property
    def replies(self) -> dict[str, str]:
        """The model's raw reply for each chunk."""
        return {reading.chunk: reading.reply for reading in self.readings if reading.reply is not None}

    @property
    def usage(self) -> Usage:
        return sum((reading.usage for reading in self.readings if reading.usage), Usage())

    def candidates(self) -> "DataFrame":
        """Every candidate with its verdict: `valid`, `dropped` with a code and a reason, or `repeated`."""
        from pandas import DataFrame

        return DataFrame(self.candidate_rows(), columns=list(CANDIDATE_COLUMNS)).astype(
            {"start": "Int64", "end": "Int64"}
        )

    def candidate_rows(self) -> list[dict[str, Any]]:
        """A `repeated` relation was found again at the same place, as happens where chunks overlap."""
        valid = {candidate.key for candidate in (*self.entities, *self.relations)}
        reasons = {issue.candidate: issue for issue in self.dropped}
        names = {key: entity.name for key, entity in self.all_entities.items()}
        rows = []
        for found in (*self.all_entities.values(), *self.all_relations.values()):
            row: dict[str, Any] = dict.fromkeys(CANDIDATE_COLUMNS)
            row |= {name: getattr(found, name) for name in ("key", "type", "properties", "confidence", "quote")}
            if isinstance(found, RelationCandidate):
                row |= {"kind": "relation", "source": names.get(found.source), "target": names.get(found.target)}
            else:
                row |= {"kind": "entity", "name": names[found.key]}
            if evidence := found.evidence:
                row |= {"quote": evidence.quote, "start": evidence.span[0], "end": evidence.span[1]}
            if found.key in valid:
                row["verdict"] = "valid"
            elif issue := reasons.get(found.key):
                row |= {"verdict": "dropped", "code": issue.code, "reason": issue.message}
            else:
                row["verdict"] = "repeated" if row["kind"] == "relation" else "dropped"
            rows.append(row)
        return rows


def errors(issues: Iterable[Issue]) -> list[Issue]:
    return [issue for issue in issues if issue.severity == "ERROR"]
