"""Turns valid relation candidates into the statements that a document makes."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from curator.model.candidates import Candidate, RelationCandidate
from curator.model.extraction import Identity, Statement
from curator.model.schema import Schema

from .quotes import intersect

C = TypeVar("C", bound=Candidate)


class StatementMapper:
    """One statement for each fact and place. Where chunks overlap, the more confident finding stands."""

    def map(
        self, relations: Sequence[RelationCandidate], identities: Mapping[str, Identity], schema: Schema
    ) -> list[Statement]:
        facts: dict[tuple[str, str, str, int], list[RelationCandidate]] = {}
        for relation in relations:
            kind = schema.relations[relation.type]
            rank = kind.rank(relation.properties) if kind.identity else 0
            fact = (identities[relation.source].key, relation.type, identities[relation.target].key, rank)
            facts.setdefault(fact, []).append(relation)
        placed = [(relation, fact) for fact, group in facts.items() for relation in one_for_each_place(group)]
        placed.sort(key=lambda item: item[0].evidence.span if item[0].evidence else (0, 0))
        return [Statement(*fact, relation.properties, relation.key) for relation, fact in placed]


def one_for_each_place(findings: Sequence[C], *, placed: bool = True) -> Sequence[C]:
    """Joins the findings of one fact whose quotes overlap, or all of them where places do not count.

    A finding with no quote joins any other. The one that stands gains the properties that only the others have.
    """
    if len(findings) == 1:
        return findings
    kept: list[C] = []
    for finding in sorted(findings, key=lambda f: (f.evidence is None, not f.decided, -f.confidence)):
        for index, other in enumerate(kept):
            if not (placed and finding.evidence and other.evidence) or intersect(
                finding.evidence.span, other.evidence.span
            ):
                if finding.properties.keys() - other.properties.keys():
                    kept[index] = other.replace(properties=finding.properties | other.properties)
                break
        else:
            kept.append(finding)
    return kept
