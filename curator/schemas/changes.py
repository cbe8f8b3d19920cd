"""What differs between two schemas, in words."""

from collections.abc import Iterator, Mapping
from typing import Any

from curator.model.schema import Schema


def changes(old: Schema | None, new: Schema) -> list[str]:
    before = (old or new.replace(entities={}, relations={})).model_dump()
    after = new.model_dump()
    lines = ["Changes the description"] if before["description"] != after["description"] else []
    for section, noun in (("entities", "the entity type "), ("relations", "the relation type ")):
        lines += _parts(before[section], after[section], noun, "")
    return lines or ([] if old and old.fingerprint == new.fingerprint else ["Changes the order"])


def _parts(old: Mapping[str, Any], new: Mapping[str, Any], noun: str, owner: str) -> Iterator[str]:
    for name in {**old, **new}:
        if name not in old or name not in new:
            yield f"{'Adds' if name in new else 'Removes'} {noun}{owner}{name}"
            continue
        for field, value in new[name].items():
            if field == "properties":
                yield from _parts(old[name][field], value, "the property ", f"{name}.")
            elif value != old[name][field]:
                yield f"{owner}{name}: {_field(field, old[name][field], value)}"


def _field(field: str, old: Any, new: Any) -> str:
    if field == "description":
        return "changes the description"
    if not isinstance(new, tuple):
        return f"{field} was {str(old).lower()}, is {str(new).lower()}"
    moves = (
        ("adds", [item for item in new if item not in old]),
        ("removes", [item for item in old if item not in new]),
    )
    said = "; ".join(f"{verb} {_listed(items)}" for verb, items in moves if items)
    return f"{said or 'changes the order'} under {field}"


def _listed(items: list[str]) -> str:
    return ", ".join(map(repr, items[:5])) + (f" and {len(items) - 5} more" if len(items) > 5 else "")
