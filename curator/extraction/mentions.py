"""Describes candidates by their names, the way that decisions remember them."""

from functools import cached_property

from curator.model.candidates import RelationCandidate
from curator.model.decisions import DocumentDecision, Fact, Mention
from curator.model.extraction import Extraction
from curator.model.names import normalise
from curator.model.plan import Plan

from .paragraphs import Paragraphs


class Mentions:
    def __init__(self, extraction: Extraction) -> None:
        self._extraction = extraction

    @cached_property
    def _names(self) -> dict[str, str]:
        return {key: identity.name for identity in self._extraction.identities for key in identity.candidates}

    @cached_property
    def _as_read(self) -> dict[str, str]:
        return {entity.key: entity.name for reading in self._extraction.readings for entity in reading.entities}

    def entity(self, key: str) -> Mention:
        """The name as it was read goes along as an alias, so that undoing a renaming undoes nothing else."""
        entity = self._extraction.all_entities.get(key)
        if entity is None:
            return Mention(type="", name=key)
        name = self._names.get(key, entity.name)
        as_read = self._as_read.get(key, name)
        return Mention(type=entity.type, name=name, aliases=() if normalise(as_read) == normalise(name) else (as_read,))

    def fact(self, relation: RelationCandidate) -> Fact:
        source, target = self.entity(relation.source), self.entity(relation.target)
        return Fact(source=source, type=relation.type, target=target, properties=relation.properties)


def acceptances(plan: Plan) -> list[DocumentDecision]:
    """A decision for each claim of an accepted plan that no earlier acceptance covers."""
    if (extraction := plan.extraction) is None or plan.reviewer is None:
        return []
    mentions, paragraphs = Mentions(extraction), Paragraphs(extraction.document.text)
    earlier = {decision.id for decision in plan.in_force if decision.kind == "accept"}
    decisions = []
    for candidate in (*extraction.entities, *extraction.relations):
        if candidate.evidence is None or not earlier.isdisjoint(extraction.decided.get(candidate.key, ())):
            continue
        is_relation = isinstance(candidate, RelationCandidate)
        decisions.append(
            DocumentDecision(
                kind="accept",
                document=extraction.document.id,
                entity=None if is_relation else mentions.entity(candidate.key).replace(properties=candidate.properties),
                fact=mentions.fact(candidate) if isinstance(candidate, RelationCandidate) else None,
                quote=candidate.evidence.quote,
                paragraph=paragraphs.around(candidate.evidence.span),
                confidence=candidate.confidence,
                by=plan.reviewer,
            )
        )
    return decisions
