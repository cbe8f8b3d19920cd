"""The default parser: a JSON reply becomes candidates."""

import json
import re
from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_args

from msgspec.structs import astuple

from curator.model.candidates import Assertion, Candidates, EntityCandidate, Issue, Passage, RelationCandidate
from curator.model.errors import ChunkError
from curator.model.names import normalise

from .loose_json import objects

Item = dict[str, Any]
Found = TypeVar("Found", EntityCandidate, RelationCandidate)

_LISTS = {"entities": "entities", "relations": "relations", "relationships": "relations"}
# No database stores half a surrogate pair, and PostgreSQL stores no NUL.
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


class JsonParser:
    fingerprint = "json-1"

    def parse(self, reply: str, passage: Passage) -> Candidates:
        limit = passage.options.max_reply_size
        if len(reply) > limit:
            message = f"The model's reply has {len(reply):,} characters. Use smaller chunks, or raise max_reply_size."
            raise ChunkError("REPLY_TOO_LARGE", message, storable(reply[:limit]))
        reply = storable(reply)
        if not reply.strip():
            raise ChunkError("EMPTY_REPLY", "The model's reply is empty. Try again, or use another model.", reply)
        answer = _answer(reply)
        faults: list[str] = []
        entities = _distinct(_read(answer["entities"], _entity, reply, faults))
        relations = _connect(_read(answer["relations"], _relation, reply, faults), entities)
        if faults and not entities and not relations:
            raise _wrong_form(reply)
        issues = tuple(Issue(code="MALFORMED_CANDIDATE", message=fault) for fault in faults)
        return Candidates(entities=tuple(entities), relations=tuple(relations), issues=issues, reply=reply)


def storable(text: str) -> str:
    """The text with a replacement character for each one that cannot be stored."""
    return text if text.isascii() and "\0" not in text else _UNSTORABLE.sub("\ufffd", text)


def _answer(reply: str) -> dict[str, list[Any]]:
    """The reply's one answer. Choosing between two, or taking a missing list for an empty one, could lose facts."""
    answers = [answer for value in objects(reply) if (answer := _lists(value, reply))]
    if not answers:
        raise _wrong_form(reply)
    if any(answer != answers[0] for answer in answers[1:]):
        raise ChunkError("UNPARSABLE_REPLY", "The model gave several different answers. Try again.", reply)
    return answers[0]


def _lists(value: Any, reply: str) -> dict[str, list[Any]] | None:
    # Some models wrap their answer, as in {"result": ...} or [...].
    if isinstance(value, dict | list) and len(value) == 1 and "entities" not in value:
        [value] = value.values() if isinstance(value, dict) else value
    if not isinstance(value, dict):
        return None
    given = [(_LISTS[key.lower()], items) for key, items in value.items() if key.lower() in _LISTS]
    if not given:
        return None
    lists: dict[str, Any] = {name: [] if items is None else items for name, items in given}
    if lists == {"entities": []}:
        lists["relations"] = []
    if len(lists) < max(2, len(given)) or not all(isinstance(items, list) for items in lists.values()):
        raise _wrong_form(reply)
    return lists


def _wrong_form(reply: str) -> ChunkError:
    message = "The model did not reply with entities and relations in the form asked for. Try again, or another model."
    return ChunkError("UNPARSABLE_REPLY", message, reply)


def _read(items: list[Any], convert: Callable[[Item], Found], reply: str, faults: list[str]) -> list[Found]:
    found = []
    has_escapes = "\\u" in reply
    for item in items:
        try:
            if not isinstance(item, dict):
                raise ValueError("it is not an object")
            candidate = convert(item)
            if has_escapes and _is_broken(astuple(candidate)):
                raise ValueError("it holds broken Unicode")
            found.append(candidate)
        except ValueError as error:
            faults.append(storable(f"A candidate was dropped ({error}): {_excerpt(item)}"))
    # That is no slip: the model has used a form of its own, and the chunk's facts are unread.
    if len(items) > 1 and not found:
        raise _wrong_form(reply)
    return found


# Only the fields named here are taken, so a reply cannot vouch for itself or bring its own evidence.


def _entity(item: Item) -> EntityCandidate:
    key, aliases = item.get("id"), item.get("aliases")
    type, quote, properties, confidence = _shared(item)
    return EntityCandidate(
        key="" if key in (None, "") else _text(key, "id"),
        type=type,
        name=_text(item.get("name"), "name"),
        aliases=tuple([_text(alias, "alias") for alias in _as_list(aliases) if alias]) if aliases else (),
        quote=quote,
        properties=properties,
        confidence=confidence,
    )


def _relation(item: Item) -> RelationCandidate:
    type, quote, properties, confidence = _shared(item)
    return RelationCandidate(
        source=_text(item.get("source"), "source"),
        type=type,
        target=_text(item.get("target"), "target"),
        assertion=_assertion(assertion) if (assertion := item.get("assertion")) else "EXPLICIT",
        quote=quote,
        properties=properties,
        confidence=confidence,
    )


def _shared(item: Item) -> tuple[str, str | None, Item, float]:
    quote, properties, confidence = item.get("quote") or None, item.get("properties") or {}, item.get("confidence")
    if quote is not None and not isinstance(quote, str):
        raise ValueError("its quote is not text")
    if properties and (
        not isinstance(properties, dict)
        or any(isinstance(part, dict | list) for value in properties.values() for part in _as_list(value))
    ):
        raise ValueError("its properties are not names with plain values")
    return _text(item.get("type"), "type"), quote, properties, 1.0 if confidence is None else _confidence(confidence)


def _assertion(value: Any) -> Assertion:
    if (assertion := _text(value, "assertion").upper()) not in get_args(Assertion):
        raise ValueError(f"its assertion is none of {', '.join(get_args(Assertion))}")
    return cast(Assertion, assertion)


def _text(value: Any, field: str) -> str:
    if type(value) is str and (text := value.strip()):
        return text
    if type(value) is int:
        return str(value)
    raise ValueError(f"it has no usable {field}")


def _confidence(value: Any) -> float:
    if isinstance(value, str) and re.fullmatch(r"\d*\.?\d+", value[:20]):
        value = float(value)
    if isinstance(value, int | float) and 0 <= value <= 1:
        return float(value)
    raise ValueError("its confidence is not a number from 0 to 1")


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _is_broken(value: Any) -> bool:
    if isinstance(value, str):
        return bool(_UNSTORABLE.search(value))
    parts = value.items() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return any(map(_is_broken, parts))


def _excerpt(item: Any) -> str:
    try:
        return json.dumps(item, ensure_ascii=False)[:200]
    except RecursionError:
        return "…"


def _distinct(entities: list[EntityCandidate]) -> list[EntityCandidate]:
    """Entities with no id, or one id between them, get keys that no relation refers to by accident."""
    keys = {entity.key for entity in entities}
    if len(keys) == len(entities) and "" not in keys:
        return entities
    owners = Counter(key for key, _, _ in {(entity.key, entity.type, entity.name) for entity in entities})
    free = {key for key, count in owners.items() if key and count == 1}
    distinct = []
    for number, entity in enumerate(entities, 1):
        if entity.key in free:
            free.remove(entity.key)
            distinct.append(entity)
        else:
            # Ids from a reply never end in white space.
            distinct.append(entity.replace(key=f"{entity.key}#{number} "))
    return distinct


def _connect(relations: list[RelationCandidate], entities: list[EntityCandidate]) -> list[RelationCandidate]:
    """Models often give an end's name in place of its id. An end that is still unknown is left for the validator."""
    keys = {entity.key for entity in entities}
    if all(relation.source in keys and relation.target in keys for relation in relations):
        return relations
    named: dict[str, dict[str, str]] = {}
    for entity in entities:
        named.setdefault(normalise(entity.name), {}).setdefault(entity.type, entity.key)

    def key_of(end: str) -> str:
        matches = [] if end in keys else list(named.get(normalise(end), {}).values())
        return matches[0] if len(matches) == 1 else end

    return [relation.replace(source=key_of(relation.source), target=key_of(relation.target)) for relation in relations]
