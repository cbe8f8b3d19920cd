"""A schema while it is being edited. It is text and fields at once, and need not be valid."""

from dataclasses import dataclass, field
from typing import Any, Literal, Self

import yaml

from curator.documents.data import load_data
from curator.extraction.rules.phrases import forms
from curator.model.errors import SchemaError
from curator.model.names import normalise
from curator.model.schema import Schema

Section = Literal["entities", "relations"]


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_list(self, data: Any) -> yaml.SequenceNode:
        return self.represent_sequence("tag:yaml.org,2002:seq", data, flow_style=len(str(data)) < 60)


_Dumper.add_representer(list, _Dumper.represent_list)


def to_yaml(schema: Schema | dict[str, Any]) -> str:
    fields = schema.to_dict() if isinstance(schema, Schema) else schema
    ordered = dict(sorted(fields.items(), key=lambda item: item[0] != "description"))
    return yaml.dump(ordered, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=1000)


def checked(schema: Schema) -> Schema:
    """Refuses a phrase that would otherwise fail only when a document is read."""
    for name, relation in schema.relations.items():
        forms(name, relation)
    return schema


@dataclass
class Draft:
    """`base` is the version that the edits began from. A change to the text or the fields shows in the other."""

    base: int = 0
    text: str = ""
    fields: dict[str, Any] = field(default_factory=lambda: {"entities": {}, "relations": {}})
    ahead: bool = False
    """The text is not valid, so `fields` is what it last was."""
    edited: bool = False
    schema: Schema | None = None
    problem: str = ""
    """Why `schema` is None."""

    @classmethod
    def of(cls, schema: Schema | None, base: int) -> Self:
        return cls(base, to_yaml(schema), schema.to_dict(), schema=schema) if schema else cls(base)

    def replace(self, schema: Schema) -> None:
        self.fields = schema.to_dict()
        self.rewrite()

    def type_text(self, text: str) -> None:
        self.text, self.edited = text, True
        try:
            self.schema = checked(Schema.parse(load_data(text.encode(), "The schema", SchemaError)))
        except SchemaError as error:
            self.schema, self.problem, self.ahead = None, str(error), True
        else:
            self.fields, self.problem, self.ahead = self.schema.to_dict(), "", False

    def rewrite(self) -> None:
        """Makes the text say what the fields do."""
        self.text, self.edited, self.ahead = to_yaml(self.fields), True, False
        try:
            self.schema, self.problem = checked(Schema.parse(self.fields)), ""
        except SchemaError as error:
            self.schema, self.problem = None, str(error)

    def set(self, holder: dict[str, Any], name: str, value: object) -> None:
        """Sets one field of a part of `fields`. An empty value removes it."""
        if value or name in ("source", "target"):
            holder[name] = value
        else:
            holder.pop(name, None)
        self.rewrite()

    def add_type(self, section: Section, name: str) -> str:
        name, first = _free(name, self.fields[section]), list(self.fields["entities"])[:1]
        self.fields[section][name] = {} if section == "entities" else {"source": first, "target": list(first)}
        self.rewrite()
        return name

    def rename_type(self, section: Section, old: str, new: str | None) -> None:
        """With None, removes the type. Relations follow their ends."""
        new = _rename(self.fields[section], old, new)
        for relation in self.fields["relations"].values() if section == "entities" else ():
            for end in ("source", "target"):
                relation[end] = _followed(relation[end], old, new)
        self.rewrite()

    def add_property(self, kind: dict[str, Any], name: str) -> None:
        name = _free(name, kind.get("properties", {}))
        self.set(kind, "properties", {**kind.get("properties", {}), name: {}})

    def rename_property(self, kind: dict[str, Any], old: str, new: str | None) -> None:
        """With None, removes the property. Whatever names it follows."""
        new = _rename(kind["properties"], old, new)
        for bound in ("start", "end"):
            if kind.get(bound) == old:
                self.set(kind, bound, new)
        if new and "phrases" in kind:
            kind["phrases"] = [phrase.replace(f"{{{old}}}", f"{{{new}}}") for phrase in kind["phrases"]]
        self.set(kind, "identity", _followed(kind.get("identity", []), old, new))
        self.set(kind, "properties", kind["properties"])


def _free(name: str, taken: dict[str, Any], own: str | None = None) -> str:
    if not (name := name.strip()):
        raise SchemaError("The name is blank. Type one.")
    if any(other != own and normalise(other) == normalise(name) for other in taken):
        raise SchemaError(f"The name {name!r} is taken. Choose another.")
    return name


def _rename(parts: dict[str, Any], old: str, new: str | None) -> str | None:
    new = None if new is None else _free(new, parts, old)
    renamed = dict(zip(_followed(list(parts), old, new), [v for k, v in parts.items() if new or k != old], strict=True))
    parts.clear()
    parts.update(renamed)
    return new


def _followed(names: list[str], old: str, new: str | None) -> list[str]:
    return [name for name in (new if name == old else name for name in names) if name is not None]
