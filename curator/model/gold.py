"""Labelled examples: a text with the entities and relations that it states."""

from typing import Annotated, Self

from pydantic import ConfigDict, StringConstraints, field_validator, model_validator

from .errors import suggest
from .names import normalise
from .schema import Words
from .value import Value

_Word = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Labelled(Value):
    # Labelling tools add offsets, quotes and notes of their own.
    model_config = ConfigDict(extra="ignore", coerce_numbers_to_str=True)


class GoldEntity(_Labelled):
    type: _Word
    name: _Word
    aliases: Words = ()


class GoldRelation(_Labelled):
    source: _Word
    type: _Word
    target: _Word
    """The two ends are names, or aliases, of the example's entities."""


class Example(_Labelled):
    id: str = ""
    text: str
    entities: tuple[GoldEntity, ...] = ()
    relations: tuple[GoldRelation, ...]
    """Required, so that a misspelt key is not taken for a text that states nothing."""

    @field_validator("text")
    @classmethod
    def _is_not_blank(cls, text: str) -> str:
        if not text.strip():
            raise ValueError("it is blank")
        return text

    @model_validator(mode="after")
    def _ends_are_listed(self) -> Self:
        names = [name for entity in self.entities for name in (entity.name, *entity.aliases)]
        known = {normalise(name) for name in names}
        for relation in self.relations:
            for end in (relation.source, relation.target):
                if known and normalise(end) not in known:
                    hint = suggest(end, names) or " Add it there, or use a listed name."
                    raise ValueError(f"a relation names {end!r}, which is not under 'entities'.{hint}")
        return self

    def spellings(self, name: str) -> frozenset[str]:
        """Every normalised name and alias of the entity that a relation calls `name`."""
        wanted = normalise(name)
        entities = [entity for entity in self.entities if normalise(entity.name) == wanted] or [
            entity for entity in self.entities if wanted in map(normalise, entity.aliases)
        ]
        return frozenset({wanted, *(normalise(each) for entity in entities for each in (entity.name, *entity.aliases))})
