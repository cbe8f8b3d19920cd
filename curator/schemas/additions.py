"""Types that the extractor keeps proposing and the schema lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from curator.evaluation.lab import Lab
from curator.evaluation.runs import wording
from curator.evaluation.unknown import Unknown, unknown_types
from curator.model.errors import NotFoundError, suggest
from curator.model.names import MAX_TYPE, normalise
from curator.model.review import OPEN
from curator.model.schema import Schema
from curator.storage.stores import Stores

RECENT_PLANS = 50
RECENT_RUNS = 3
# One mention is as likely a slip as a gap in the schema.
LEAST = 2


class Addition(NamedTuple):
    """A relation has `source` and `target`: the types that its ends were given. An entity type has neither."""

    type: str
    times: int
    """How many different names or facts it was proposed for."""
    examples: tuple[str, ...]
    source: tuple[str, ...] = ()
    target: tuple[str, ...] = ()


def recent(stores: Stores, lab: Lab) -> list[Unknown]:
    tasks = (stores.tasks.get(task.id) for task in stores.tasks.query(OPEN, None, RECENT_PLANS, 0))
    operations = stores.journal.query(kind="INGESTION", limit=RECENT_PLANS)
    plans = [*(task.plan for task in tasks if task), *(stores.journal.plan(operation.id) for operation in operations)]
    found = [unknown for plan in plans if plan and plan.extraction for unknown in unknown_types(plan.extraction)]
    return found + [unknown for row in lab.runs(RECENT_RUNS) for unknown in lab.run(row["run"]).unknown]


def additions(unknown: Iterable[Unknown], schema: Schema) -> list[Addition]:
    """Most proposed first. A fact that was read twice counts once."""
    known = {(False, normalise(name)) for name in schema.entities} | {(True, normalise(n)) for n in schema.relations}
    groups: dict[tuple[bool, str], dict[tuple[str, ...], Unknown]] = defaultdict(dict)
    for found in unknown:
        key = bool(found.ends), normalise(found.type)
        if key not in known and all(map(_is_usable, (found.type, *found.ends))):
            groups[key].setdefault(tuple(map(normalise, found.names)), found)
    offered = []
    for (is_relation, _), group in groups.items():
        facts = list(group.values())
        name = Counter(found.type for found in facts).most_common(1)[0][0].strip()
        examples = tuple(wording(name, found.names) if is_relation else found.names[0] for found in facts[:3])
        ends = [tuple(dict.fromkeys(types)) for types in zip(*(found.ends for found in facts), strict=True)]
        offered.append(Addition(name, len(facts), examples, *ends))
    return sorted((addition for addition in offered if addition.times >= LEAST), key=lambda a: (-a.times, a.type))


def pick(offered: list[Addition], name: str) -> list[Addition]:
    if found := [addition for addition in offered if normalise(addition.type) == normalise(name)]:
        return found
    hint = suggest(name, [addition.type for addition in offered])
    raise NotFoundError(f"{name!r} is not among the proposed types.{hint or ' `curator schema additions` lists them.'}")


def extended(schema: Schema, addition: Addition) -> Schema:
    """The schema with the type, and with any entity type that its ends need."""
    fields = schema.to_dict()
    spelt = {normalise(name): name for name in schema.entities}

    def entity(name: str) -> str:
        name = spelt.setdefault(normalise(name), name.strip())
        fields["entities"].setdefault(name, {})
        return name

    if addition.source:
        source, target = (list(dict.fromkeys(map(entity, end))) for end in (addition.source, addition.target))
        fields["relations"].setdefault(addition.type, {"source": source, "target": target})
    else:
        entity(addition.type)
    return Schema.parse(fields)


def _is_usable(name: str) -> bool:
    return 0 < len(name.strip()) <= MAX_TYPE and name.isprintable()
