"""Reads a table row, `| Column: value | Column: value |` as files are read, or `Column: value; Column: value`."""

import re
from collections.abc import Callable, Iterator
from itertools import product

from curator.identity.generic import is_generic
from curator.model.names import MAX_NAME
from curator.model.schema import Property
from curator.model.value import Properties

from .kinds import kind_of_noun, spoken
from .lexicon import pattern
from .linking import Fact, Linker
from .mentions import UNKNOWN, Mention
from .values import DATE, value_of

_CELL = re.compile(r"([^:：;；,，。]{1,40})[:：] ?(.*?)(?:[;；] ?(?=[^:：;；,，。]{1,40}[:：])|$)")
_NO_NAME = (
    rf"[\d\W]*|#.*|n/?a|nan|null|[yn]|no|none|yes|true|false|tb[acd]|vacant|unknown|undisclosed|{DATE}"
    r"|(?:q[1-4]|<time,calendar>)[ -]\d+|[是否无]|暂无|待定|不详|未知|(?:<modal,past,unreal>|no longer) .*|.*[?？]"
)
_SUBJECTS = ("name", "full name", "姓名", "名称")
_VOID = (
    r"former|left|resigned|cancell?ed|terminated|planned|proposed"
    r"|pending|rumou?red|failed|已?(?:离职|取消|终止)|拟.*|计划中"
)


def cells(text: str) -> dict[str, str]:
    """The row's values under their column names, or nothing if the text is no row."""
    if ":" not in text and "：" not in text:
        return {}
    if text.startswith("| "):
        named = [cell.partition(": ") for cell in text.strip("| ").split(" | ")]
        row = {spoken(name).rstrip(":："): value for name, _, value in named if value}
        return row if len(row) > 1 else {}
    found = list(_CELL.finditer(text))
    whole = sum(len(cell[0]) for cell in found) == len(text)
    short = all(len(cell[1].split()) <= 4 for cell in found)
    return {spoken(cell[1]): cell[2].strip() for cell in found} if whole and short and len(found) > 1 else {}


def is_void(row: dict[str, str]) -> bool:
    """Whether a cell such as `Status: cancelled` takes the row back."""
    return any(pattern(_VOID).fullmatch(value) for value in row.values())


def properties(row: dict[str, str], definitions: dict[str, Property]) -> Properties:
    values = {name: value_of(row[spoken(name)], kind) for name, kind in definitions.items() if row.get(spoken(name))}
    return {name: value for name, value in values.items() if value is not None}


def link(row: dict[str, str], linker: Linker, names: Callable[[str], list[Mention]]) -> Iterator[Fact]:
    """A column that is named like a relation, or like one of its phrases, links the row's subject to its value."""
    columns = {label: list(_mentions(label, value, linker, names)) for label, value in row.items()}
    labels = [label for label, found in columns.items() if found]
    relations = linker.schema.relations
    ends = {label: {name: _ends_named(label, name, linker) for name in relations} for label in labels}
    described = {spoken(name) for relation in relations.values() for name in relation.properties}
    # The columns that speak of the subject may stand before it.
    subject = min(
        labels,
        key=lambda label: (label in described, any(ends[label].values()), label not in _SUBJECTS),
        default="",
    )
    for label, (name, relation) in product([label for label in labels if label != subject], relations.items()):
        readings = {(end, 0.95) for end in ends[label][name]}
        if not any(ends[label].values()):
            readings = {(end, 0.6) for end in _ends_typed(label, columns[subject][0], name, linker)}
        for (end, firmness), one, other in product(sorted(readings), columns[subject], columns[label]):
            source, target = (one, other) if end == "target" else (other, one)
            fact = linker.fact(name, source, target, firmness)
            yield fact._replace(properties=properties(row, relation.properties), phrase="row")


def _mentions(label: str, value: str, linker: Linker, names: Callable[[str], list[Mention]]) -> Iterator[Mention]:
    if pattern(_NO_NAME).fullmatch(value) or is_generic(value) or len(value) > MAX_NAME:
        return
    found = names(value)
    listed = len(found) > 1 and re.search("[、;；/]| and |, ", value) and all(each.kind != "place" for each in found)
    if not listed and not (len(found) == 1 and found[0].end - found[0].start == len(value)):
        found = [Mention(0, len(value), value, UNKNOWN)] if len(value.split()) <= 6 and not value.islower() else []
    for mention in found:
        if not mention.kind and (kind := kind_of_noun(label.split()[-1] if label else "")):
            mention.odds, mention.sort = {**dict.fromkeys(UNKNOWN, 0.6), kind.kind: 0.95}, kind.sort
        yield mention


def _ends_named(label: str, relation: str, linker: Linker) -> set[str]:
    """Which end of the relation a column of this name holds."""
    ends = {"target"} if label == spoken(relation) else set()
    for form in linker.forms:
        wording = form.literal.rstrip(":： ")
        if form.relation == relation and form.last and not form.bare and form.shape != "noun" and label == wording:
            ends.add(form.last)
        if form.relation == relation and form.shape == "noun" and label == f"{wording} of":
            ends.add(form.last)
    return ends


def _ends_typed(label: str, subject: Mention, relation: str, linker: Linker) -> set[str]:
    """A column that is named like a type links only if one relation alone can join the subject to that type."""
    joining = [
        name
        for name, each in linker.schema.relations.items()
        if label in map(spoken, each.target) and linker.kinds.best(subject, each.source)[0] > 0.7
    ]
    return {"target"} if joining == [relation] else set()
