"""The schema: which entities and relations a space may hold."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, ConfigDict, ValidationError, model_validator

from .errors import SchemaError, explain, suggest
from .names import MAX_TYPE, normalise
from .value import ANY_CASE, Properties, Value, digest

PropertyType = Literal["string", "integer", "number", "boolean", "date", "list"]

Words = Annotated[tuple[str, ...], BeforeValidator(lambda value: [value] if isinstance(value, str) else value or ())]


class _Part(Value):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _as_people_type_it(cls, data: Any) -> Any:
        if data is None:
            return {}
        if isinstance(data, str) and cls is Property:
            return {"type": data}
        if not isinstance(data, Mapping):
            return data
        fields = {str(key).strip().lower(): value for key, value in data.items() if value is not None}
        for key in fields.keys() - cls.model_fields.keys():
            hint = suggest(key, cls.model_fields) or f" Use one of: {', '.join(cls.model_fields)}."
            raise ValueError(f"{key!r} is not a known field.{hint}")
        return fields


class Property(_Part):
    type: Annotated[PropertyType, ANY_CASE] = "string"
    required: bool = False
    description: str = ""


class EntityType(_Part):
    description: str = ""
    properties: dict[str, Property] = {}
    terms: Words = ()
    """Names that are known to be of this type, for the offline extractors."""


class RelationType(_Part):
    source: Words
    target: Words
    description: str = ""
    properties: dict[str, Property] = {}
    cardinality: Annotated[Literal["one", "many"], ANY_CASE] = "many"
    identity: Words = ()
    """Properties whose values tell two events between the same ends apart."""
    start: str | None = None
    end: str | None = None
    """The properties that bound the period in which the relation holds."""
    phrases: Words = ()
    """Wordings that state the relation, for the `rules` extractor."""
    templates: Words = ()
    """Sentences with {source} and {target}, for the `local` extractor."""

    def rank(self, properties: Properties) -> int:
        """The same number for the same event in every document and version."""
        values = [normalise(str(properties.get(name, ""))) for name in sorted(self.identity)]
        # 13 hex digits stay below 2**53, which JavaScript and every backend hold exactly.
        return int(digest(*values, length=13), 16) if any(values) else 0


class Schema(_Part):
    entities: dict[str, EntityType]
    relations: dict[str, RelationType]
    description: str = ""

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not self.entities:
            raise ValueError("entities: name at least one entity type.")
        for section, names in (("entities", self.entities), ("relations", self.relations)):
            seen: dict[str, str] = {}
            for name in names:
                if not 0 < len(name) <= MAX_TYPE or not name.isprintable():
                    raise ValueError(f"{section}: {name!r} must be 1 to {MAX_TYPE} printable characters.")
                if seen.setdefault(normalise(name), name) != name:
                    raise ValueError(f"{section}: {seen[normalise(name)]!r} and {name!r} differ only in case or width.")
        for name, relation in self.relations.items():
            for end, types in (("source", relation.source), ("target", relation.target)):
                if not types:
                    raise ValueError(f"relations.{name}.{end}: name at least one entity type.")
                _require(types, self.entities, f"relations.{name}.{end}", "under entities")
            named = [*relation.identity, *filter(None, (relation.start, relation.end))]
            _require(named, relation.properties, f"relations.{name}", "among its properties")
        return self

    @classmethod
    def parse(cls, data: object, origin: str = "The schema") -> "Schema":
        """A schema from decoded YAML or JSON; `origin` names the file in errors."""
        if not isinstance(data, Mapping):
            raise SchemaError(f"{origin} must be a mapping with the keys 'entities' and 'relations'.")
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise SchemaError(f"{origin} is not valid: {explain(error)}") from None

    def to_dict(self) -> dict[str, Any]:
        """The schema as a person would write it, without the defaults."""
        return self.model_dump(mode="json", exclude_defaults=True)

    @cached_property
    def fingerprint(self) -> str:
        return digest(self.model_dump_json(exclude_defaults=True))


def _require(names: list[str] | tuple[str, ...], known: Mapping[str, object], place: str, where: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"{place}: {name!r} is not defined {where}.{suggest(name, known)}")
