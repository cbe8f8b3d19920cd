"""Keeps the candidates that fit the schema and the options, and says why each other one is left out."""

from collections.abc import Mapping
from typing import TypeVar

from curator.identity.generic import is_generic
from curator.model.candidates import Candidate, Candidates, EntityCandidate, Issue, RelationCandidate
from curator.model.errors import suggest
from curator.model.names import MAX_NAME, normalise
from curator.model.options import Options
from curator.model.properties import Violation, conform
from curator.model.schema import Property, Schema

C = TypeVar("C", bound=Candidate)

FILTERS = ("LOW_CONFIDENCE", "INFERRED", "OPINION", "GENERIC_NAME", "NAME_NOT_FOUND", "END_DROPPED")
"""The codes of the drops that a plain rescue can overcome. The others need a correction."""


class SchemaValidator:
    def validate(self, candidates: Candidates, schema: Schema, options: Options) -> Candidates:
        issues: list[Issue] = []
        entities: dict[str, EntityCandidate] = {}
        for entity in candidates.entities:
            if isinstance(checked := _entity(entity, schema, options), Issue):
                issues.append(checked)
            else:
                entities[entity.key] = checked
        known = {entity.key: entity for entity in candidates.entities}
        relations = []
        for relation in candidates.relations:
            if isinstance(verdict := _relation(relation, known, entities, schema, options), Issue):
                issues.append(verdict)
            else:
                relations.append(verdict)
        return Candidates(entities=tuple(entities.values()), relations=tuple(relations), issues=tuple(issues))


def dropped(candidate: Candidate, code: str, message: str, field: str | None = None) -> Issue:
    chunk = candidate.evidence.chunk if candidate.evidence else candidate.key.rpartition("/")[0] or None
    return Issue(code=code, message=message, candidate=candidate.key, chunk=chunk, field=field)


def _entity(entity: EntityCandidate, schema: Schema, options: Options) -> EntityCandidate | Issue:
    if (kind := schema.entities.get(entity.type)) is None:
        message = f"The schema has no entity type {entity.type!r}.{suggest(entity.type, schema.entities)}"
        return dropped(entity, "UNKNOWN_ENTITY_TYPE", message)
    if not _is_usable(entity.name):
        return dropped(entity, "BAD_NAME", f"A name must be 1 to {MAX_NAME} characters, with no control characters.")
    if is_generic(entity.name) and not entity.vouched:
        return dropped(entity, "GENERIC_NAME", f"{entity.name!r} is a pronoun or a generic word, not a name.")
    if options.require_evidence and not (entity.evidence or entity.in_context or entity.vouched):
        return dropped(entity, "NAME_NOT_FOUND", f"{entity.name!r} does not stand in the text.")
    if entity.aliases and not all(map(_is_usable, entity.aliases)):
        entity = entity.replace(aliases=tuple(filter(_is_usable, entity.aliases)))
    return _values(entity, kind.properties, options)


def _is_usable(name: str) -> bool:
    return 0 < len(normalise(name)) <= MAX_NAME and "\0" not in name


def _relation(
    relation: RelationCandidate,
    known: Mapping[str, EntityCandidate],
    valid: Mapping[str, EntityCandidate],
    schema: Schema,
    options: Options,
) -> RelationCandidate | Issue:
    if (kind := schema.relations.get(relation.type)) is None:
        message = f"The schema has no relation type {relation.type!r}.{suggest(relation.type, schema.relations)}"
        return dropped(relation, "UNKNOWN_RELATION_TYPE", message)
    source, target = known.get(relation.source), known.get(relation.target)
    if source is None or target is None:
        return dropped(relation, "END_MISSING", "One of its ends is not among the entities that were found.")
    if source.type not in kind.source or target.type not in kind.target:
        allowed = f"{' or '.join(kind.source)} to {' or '.join(kind.target)}"
        return dropped(
            relation, "WRONG_ENDS", f"{relation.type} goes from {allowed}, not {source.type} to {target.type}."
        )
    if options.require_evidence and relation.evidence is None:
        message = "Its quote does not stand in the text." if relation.quote else "It has no quote."
        return dropped(relation, "QUOTE_NOT_FOUND", message)
    if not relation.vouched:
        if relation.assertion == "INFERRED" and not options.include_inferred:
            return dropped(relation, "INFERRED", "It is inferred, not stated.")
        if relation.assertion == "OPINION" and not options.include_opinions:
            return dropped(relation, "OPINION", "It is stated as an opinion.")
    checked = _values(relation, kind.properties, options)
    for end in (source, target):
        if end.key not in valid and not isinstance(checked, Issue):
            return dropped(relation, "END_DROPPED", f"Its end {end.name!r} was left out.")
    return checked


def _values(candidate: C, definitions: Mapping[str, Property], options: Options) -> C | Issue:
    if candidate.properties or definitions:
        values = conform(candidate.properties, definitions)
        if isinstance(values, Violation):
            return dropped(candidate, values.code, values.message, values.property)
        if repr(values) != repr(candidate.properties):  # 1 == 1.0, but only one of them is an integer.
            candidate = candidate.replace(properties=values)
    if not (candidate.vouched or candidate.confidence >= options.min_confidence):
        message = f"Its confidence, {candidate.confidence:.2f}, is below {options.min_confidence:.2f}."
        return dropped(candidate, "LOW_CONFIDENCE", message)
    return candidate
