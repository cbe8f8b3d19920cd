"""Describes candidates by their names, the way that decisions remember them."""

from functools import cached_property

from curator.model.candidates import EntityCandidate, RelationCandidate
from curator.model.decisions import DocumentDecision, Fact, Mention
from curator.model.extraction import Extraction
from curator.model.names import normalise
from curator.model.plan import Plan
from curator.model.value import Properties

from . import quotes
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

    def values(self, key: str) -> Properties:
        """The properties of all mentions of an entity, dropped ones too. One that differs or is wanting is None."""
        wanted, values = self.entity(key), Properties()
        wanting = {i.candidate: i.field for i in self._extraction.dropped if i.code == "MISSING_PROPERTY"}
        for entity in self._extraction.all_entities.values():
            if (entity.type, normalise(self.entity(entity.key).name)) == (wanted.type, normalise(wanted.name)):
                values |= {name: v if values.get(name, v) == v else None for name, v in entity.properties.items()}
                values |= {field: None} if (field := wanting.get(entity.key)) else {}
        return values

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
        entity = None
        if isinstance(candidate, EntityCandidate):
            entity = _accepted(mentions.entity(candidate.key), candidate, paragraphs)
        decisions.append(
            DocumentDecision(
                kind="accept",
                document=extraction.document.id,
                entity=entity,
                fact=mentions.fact(candidate) if isinstance(candidate, RelationCandidate) else None,
                quote=candidate.evidence.quote,
                paragraph=paragraphs.around(candidate.evidence.span),
                confidence=candidate.confidence,
                by=plan.reviewer,
            )
        )
    return decisions


def _accepted(mention: Mention, entity: EntityCandidate, paragraphs: Paragraphs) -> Mention:
    """An entity's evidence is its first mention, and a value may come from a later paragraph that can change alone."""
    if not (entity.evidence and (entity.properties or entity.aliases)):
        return mention
    words = paragraphs.text(entity.evidence.span)

    def stated(value: object) -> bool:
        parts = value if isinstance(value, list) else [value]
        return paragraphs.are_one or all(quotes.find(str(part), words) for part in parts)

    return mention.replace(
        aliases=tuple(dict.fromkeys([*mention.aliases, *filter(stated, entity.aliases)])),
        properties={name: value for name, value in entity.properties.items() if stated(value)},
    )
