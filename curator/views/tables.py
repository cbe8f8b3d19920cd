"""Rows for people to read, and a table of them as HTML."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from curator.model.graph import Diff
from curator.model.value import Properties

Row = dict[str, Any]

_LONGEST_CELL = 300


def change_rows(diff: Diff) -> list[Row]:
    """A row for each edge, and for each node that is not merely kept. What changes comes first."""
    names = diff.names
    rows = [
        {"change": kind, "source": names[edge.source], "type": edge.type, "target": names[edge.target]}
        | {"values": _values(edge.properties, before.properties if before and kind == "changed" else None)}
        for kind, edge, before in diff.edges
    ]
    for kind, node, before in diff.nodes:
        old, new = None, node.properties
        if before and kind == "changed":
            old = {"name": before.name, "aliases": before.aliases} | before.properties
            new = {"name": node.name, "aliases": node.aliases} | new
        if kind != "kept":
            rows.append(
                {"change": kind, "source": node.name, "type": node.type, "target": "", "values": _values(new, old)}
            )
    return sorted(rows, key=lambda row: row["change"] == "kept")


def cell(value: object) -> str:
    if isinstance(value, Mapping):
        return "; ".join(f"{name}: {cell(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(cell, value))
    return "" if value is None else str(value)


def html_table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], limit: int = 20) -> str:
    """The first rows, as text, without the columns that are empty in all of them."""
    shown = [{column: cell(row.get(column)) for column in columns} for row in rows[:limit]]
    used = [column for column in columns if any(row[column] for row in shown)]
    if not used:
        return ""
    lines = [_line("th", used), *(_line("td", [row[column] for column in used]) for row in shown)]
    more = f"<p>And {len(rows) - limit:,} more.</p>" if len(rows) > limit else ""
    return f'<table style="margin-left:0"><thead>{lines[0]}</thead><tbody>{"".join(lines[1:])}</tbody></table>{more}'


def _line(tag: str, texts: Sequence[str]) -> str:
    short = (text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…" for text in texts)
    return "<tr>" + "".join(f'<{tag} style="text-align:left">{escape(text)}</{tag}>' for text in short) + "</tr>"


def _values(new: Properties, old: Properties | None) -> str:
    if old is None:
        return cell(new)
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    return cell({name: f"{cell(old.get(name)) or '(none)'} → {cell(new.get(name)) or '(none)'}" for name in changed})
