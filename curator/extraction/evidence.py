"""Turns what an extractor found in a chunk into a reading: document-wide keys, and evidence that we found ourselves."""

from collections.abc import Iterator, Mapping
from typing import Any

from curator.identity.generic import is_generic
from curator.model.candidates import Candidates, EntityCandidate, Evidence, Passage, RelationCandidate
from curator.model.extraction import Reading
from curator.model.names import normalise

from . import quotes


def locate(found: Candidates, passage: Passage, *, cached: bool = False) -> Reading:
    chunk = passage.chunk
    entities: dict[str, EntityCandidate] = {}
    for index, entity in enumerate(found.entities):
        key = entity.key if entity.key and entity.key not in entities else f"#{index}"
        entities[key] = _entity(entity, f"{chunk.id}/{key}", passage)
    relations = [
        located
        for index, relation in enumerate(found.relations, 1)
        for located in _relations(relation, f"{chunk.id}/>{index}", entities, passage)
    ]
    return Reading(
        chunk=chunk.id,
        start=chunk.start,
        end=chunk.end,
        entities=tuple(entities.values()),
        relations=tuple(relations),
        issues=tuple([issue.replace(chunk=chunk.id) for issue in found.issues]),
        reply=found.reply,
        usage=found.usage,
        cached=cached,
    )


def schema_spelling(type: str, known: Mapping[str, Any]) -> str:
    if type in known:
        return type
    wanted = normalise(type).replace(" ", "_")
    return next((name for name in known if normalise(name).replace(" ", "_") == wanted), type)


def _entity(entity: EntityCandidate, key: str, passage: Passage) -> EntityCandidate:
    chunk = passage.chunk
    given = [" ".join(entity.name.split())]
    if entity.aliases:
        given += [" ".join(alias.split()) for alias in entity.aliases]
    span = quotes.first(wordings := (entity.quote, *given), chunk.text)
    names = _proper_names(given, chunk.terms) if entity.aliases or chunk.terms else given
    around = "" if span else "\n".join([passage.document.title, *chunk.terms.values(), chunk.context])
    return EntityCandidate(
        key=key,
        type=schema_spelling(entity.type, passage.schema.entities),
        name=names[0],
        aliases=tuple(names[1:]),
        properties=entity.properties,
        confidence=entity.confidence,
        quote=entity.quote,
        evidence=span and _evidence(span, passage),
        in_context=not span and bool(quotes.first(wordings, around)),
    )


def _proper_names(given: list[str], terms: Mapping[str, str]) -> list[str]:
    """A defined term gives way to its name, and is no alias: the next contract's Supplier is someone else."""
    meanings = {_bare(term): name for term, name in terms.items()}
    names = [meanings.get(_bare(name), name) for name in given if name]
    proper = {normalise(name): name for name in reversed(names) if not is_generic(name)}
    return list(dict.fromkeys(proper[normalise(name)] for name in names if not is_generic(name))) or given[:1]


def _bare(term: str) -> str:
    return normalise(term).removeprefix("the ")


def _relations(
    relation: RelationCandidate, key: str, entities: Mapping[str, EntityCandidate], passage: Passage
) -> Iterator[RelationCandidate]:
    """One candidate for each place where the quote states the fact."""
    spans = quotes.find(relation.quote or "", passage.chunk.text)
    if len(spans) > 1:
        spans = _stating(spans, relation, entities, passage.chunk.text)
    for number, span in enumerate(spans or [None]):
        yield RelationCandidate(
            key=f"{key}.{number}" if number else key,
            type=schema_spelling(relation.type, passage.schema.relations),
            source=f"{passage.chunk.id}/{relation.source}",
            target=f"{passage.chunk.id}/{relation.target}",
            properties=relation.properties,
            confidence=relation.confidence,
            assertion=relation.assertion,
            quote=relation.quote,
            evidence=span and _evidence(span, passage),
        )


def _stating(
    spans: list[quotes.Span], relation: RelationCandidate, entities: Mapping[str, EntityCandidate], text: str
) -> list[quotes.Span]:
    """Words that leave an end unnamed ("She joined Acme.") may be about someone else the second time."""
    ends = [entities[key] for key in (relation.source, relation.target) if key in entities]
    places = [[s for name in (end.name, *end.aliases) for s in quotes.find(name, text)] for end in ends]
    if all(any(quotes.intersect(spans[0], place) for place in end) for end in places):
        return spans
    return [min(spans, key=lambda span: sum(min((_gap(place, span) for place in end), default=0) for end in places))]


def _gap(name: quotes.Span, quote: quotes.Span) -> int:
    # A pronoun looks back, so a name that comes after the quote counts as far away.
    return max(quote[0] - name[1], 0) if name[0] < quote[1] else 10 * (name[0] - quote[1] + 1)


def _evidence(span: quotes.Span, passage: Passage) -> Evidence:
    chunk, document = passage.chunk, passage.document
    start, end = span
    return Evidence(
        document=document.id,
        chunk=chunk.id,
        quote=chunk.text[start:end],
        start=start,
        end=end,
        offset=chunk.start,
        metadata=document.metadata,
    )
