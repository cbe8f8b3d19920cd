"""Reads a gold set's texts as an ingestion would, and judges what would reach the graph."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from curator.extraction.reader import Reader
from curator.model.candidates import Usage
from curator.model.document import Document
from curator.model.errors import CuratorError
from curator.model.extraction import Extraction, errors
from curator.model.names import normalise
from curator.model.variant import Variant

from .goldsets import GoldSet
from .runs import Failure, Run, quote_key
from .scoring import FoundEntity, FoundRelation, Verdict, judge_entities, judge_relations
from .unknown import unknown_types

_Fact = TypeVar("_Fact", FoundEntity, FoundRelation)


def read(reader: Reader, documents: Sequence[Document], *, fresh: bool = False) -> list[Extraction]:
    """A failed chunk is an issue of its extraction. What stops the whole run, such as a bad key, is raised."""
    extractions = []
    for document, readings in zip(documents, reader.read(documents, force=fresh), strict=True):
        if isinstance(readings, CuratorError):
            raise readings
        pipeline = reader.pipeline
        extractions.append(pipeline.assemble(document, readings, reader.schema, reader.options, model=pipeline.model))
    return extractions


def measure(gold: GoldSet, variant: Variant, reader: Reader, *, fresh: bool = False) -> Run:
    started = time.perf_counter()
    extractions = read(reader, [gold.document(example) for example in gold.examples], fresh=fresh)
    seconds = time.perf_counter() - started

    threshold, unfiltered = reader.options.min_confidence, reader.options.replace(min_confidence=0.0)
    labels_entities = any(example.entities for example in gold.examples)
    entities: list[Verdict] = []
    relations: list[Verdict] = []
    quotes: dict[str, tuple[int, int]] = {}
    failures = []
    for example, exact in zip(gold.examples, extractions, strict=True):
        loose = reader.pipeline.reassemble(exact, reader.schema, unfiltered, ())
        stated, weak = _relations(exact), _relations(loose)
        relations += judge_relations(example, _both(list(stated), list(weak), threshold))
        if labels_entities and (example.entities or not example.relations):
            entities += judge_entities(example, _both(_entities(exact), _entities(loose), threshold))
        quotes |= {quote_key(example.id, f.key): span for f, span in (*weak.items(), *stated.items()) if span}
        for reading in exact.readings:
            failures += [Failure(example.id, reading.chunk, i.code, i.message) for i in errors(reading.issues)[:1]]
    readings = [reading for extraction in extractions for reading in extraction.readings]
    known = set(map(normalise, reader.schema.relations))
    return Run(
        variant=variant,
        extractor=reader.pipeline.model,
        schema_fingerprint=reader.schema.fingerprint,
        gold=gold,
        entity_verdicts=tuple(entities),
        relation_verdicts=tuple(relations),
        foreign=tuple(sorted({r.type for e in gold.examples for r in e.relations if normalise(r.type) not in known})),
        quotes=quotes,
        failures=tuple(failures),
        dropped=Counter(i.code for extraction in extractions for i in extraction.issues if i.severity == "WARNING"),
        unknown=tuple(found for extraction in extractions for found in unknown_types(extraction)),
        chunks=len(readings),
        cached=sum(reading.cached for reading in readings),
        usage=sum((extraction.usage for extraction in extractions), Usage()),
        seconds=seconds,
    )


def _both(exact: list[_Fact], loose: list[_Fact], threshold: float) -> list[_Fact]:
    """Weak finds can change which names are one entity, so what is above the threshold comes from `exact` alone."""
    above = [fact._replace(confidence=max(fact.confidence, threshold)) for fact in exact]
    return above + [fact for fact in loose if fact.confidence < threshold]


def _entities(extraction: Extraction) -> list[FoundEntity]:
    found = extraction.all_entities
    return [
        FoundEntity(i.type, i.name, max(found[key].confidence for key in i.candidates)) for i in extraction.identities
    ]


def _relations(extraction: Extraction) -> dict[FoundRelation, tuple[int, int] | None]:
    """Each relation with the place of its quote. It is as sure as the least sure of itself and its ends."""
    names = {identity.key: identity.name for identity in extraction.identities}
    found = {}
    for statement, relation in zip(extraction.statements, extraction.relations, strict=True):
        ends = (extraction.all_entities[key].confidence for key in (relation.source, relation.target))
        confidence = min(relation.confidence, *ends)
        fact = FoundRelation(names[statement.source], statement.type, names[statement.target], confidence)
        found[fact] = relation.evidence.span if relation.evidence else None
    return found
