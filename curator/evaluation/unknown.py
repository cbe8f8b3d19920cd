"""Candidates that were dropped because the schema lacks their type."""

from typing import NamedTuple

from curator.model.extraction import Extraction


class Unknown(NamedTuple):
    type: str
    names: tuple[str, ...]
    """An entity's name, or those of a relation's two ends."""
    ends: tuple[str, ...] = ()
    """The types of a relation's ends."""


def unknown_types(extraction: Extraction) -> list[Unknown]:
    entities, found = extraction.all_entities, []
    for issue in extraction.issues:
        if issue.code == "UNKNOWN_ENTITY_TYPE" and (entity := entities.get(issue.candidate or "")):
            found.append(Unknown(entity.type, (entity.name,)))
        elif issue.code == "UNKNOWN_RELATION_TYPE" and (
            relation := extraction.all_relations.get(issue.candidate or "")
        ):
            source, target = entities.get(relation.source), entities.get(relation.target)
            if source and target:
                found.append(Unknown(relation.type, (source.name, target.name), (source.type, target.type)))
    return found
