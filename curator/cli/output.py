"""Prints answers for people, or with --json for programs. Users' text is never taken for markup or control codes."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import TYPE_CHECKING, Any

import typer

from .common import flags

if TYPE_CHECKING:
    from curator.model.graph import Diff
    from curator.model.plan import Plan, Result
    from curator.model.progress import Progress
    from curator.space import Space

# Laying out more rows than this takes seconds, and they would only be piped on.
_MOST_IN_A_TABLE = 300
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_COLOURS = {
    "green": ("ingested", "retracted", "applied", "added", "COMPLETED"),
    "yellow": ("in_review", "changed", "stale", "skipped", "PENDING_REVIEW"),
    "red": ("failed", "removed", "overruled", "FAILED", "RETRACTED"),
}
_STYLES = {word: colour for colour, words in _COLOURS.items() for word in words}


def emit(value: object, text: str = "") -> None:
    """The value with --json, else the text."""
    if flags.json:
        from pydantic_core import to_json

        sys.stdout.write(to_json(value, inf_nan_mode="null", fallback=str).decode() + "\n")
    elif text:
        say(text)


def say(text: str) -> None:
    """A line for people. With --json it goes to standard error."""
    print(_CONTROL.sub("\ufffd", text.replace("\r\n", "\n")), file=sys.stderr if flags.json else sys.stdout)


def announce_download(extractor: object) -> None:
    from curator.model.protocols import pending_download

    if notice := pending_download(extractor):
        typer.echo(notice, err=True)


def fail(message: str) -> None:
    print(f"Error: {_CONTROL.sub(' ', message)}", file=sys.stderr)
    emit({"error": message})


def table(rows: Sequence[Mapping[str, Any]], columns: Sequence[str], *, empty: str = "None.", title: str = "") -> None:
    """All of the rows with --json, else these columns of them."""
    if flags.json or not rows:
        return emit(rows, empty)
    cells = [[_cell(row.get(column)) for column in columns] for row in rows]
    if len(rows) > _MOST_IN_A_TABLE:
        return print("\n".join("\t".join(line) for line in [list(columns), *cells]))
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    drawn = Table(title=Text(title) if title else None, title_justify="left", box=box.SIMPLE_HEAD, show_edge=False)
    for column in columns:
        drawn.add_column(column.replace("_", " "), overflow="fold")
    for line in cells:
        drawn.add_row(*(Text(cell, style=_STYLES.get(cell, "")) for cell in line))
    Console(width=None if sys.stdout.isatty() else 10_000).print(drawn)


def results(found: Sequence["Result"], *, empty: str = "Nothing to do.") -> None:
    """Prints them, and exits with 1 if any failed."""
    rows = [
        {"document": r.document, "outcome": r.outcome, "message": " ".join([r.message, *r.surprises]), "task": r.task}
        | {"revision": r.revision, "operation": r.operation, "issues": r.issues}
        for r in found
    ]
    for row, result in zip(rows, found, strict=True):
        if not flags.json and (dropped := sum(issue.severity == "WARNING" for issue in result.issues)):
            row["message"] = f"{row['message']} Doubtful finds left out: {dropped}."
    table(rows, ["document", "outcome", "message", *(["task"] if any(r.task for r in found) else [])], empty=empty)
    if not all(result.ok for result in found):
        raise typer.Exit(1)


def diff(found: "Diff") -> None:
    names = found.names
    rows: list[dict[str, Any]] = [
        {"change": kind, "source": names[edge.source], "type": edge.type, "target": names[edge.target]}
        | {"properties": edge.properties, "before": before.properties if before and kind == "changed" else None}
        for kind, edge, before in found.edges
    ]
    rows += [
        {"change": kind, "source": node.name, "type": node.type, "target": None, "properties": node.properties}
        | {"before": {"name": before.name} | before.properties if before and kind == "changed" else None}
        for kind, node, before in found.nodes
        if kind != "kept"
    ]
    table(rows, ["change", "source", "type", "target", "properties", "before"], empty="No difference.")


def deliver(space: "Space", plan: "Plan", *, review: bool = False, dry_run: bool = False) -> None:
    """Shows a plan, submits it for review, or executes it."""
    if dry_run:
        say(f"{plan.summary} Nothing was written.")
        diff(plan.diff)
    else:
        results(space.importer.deliver([plan], review=review))


@contextmanager
def progress() -> Iterator["Progress"]:
    """Bars on standard error, if that is a terminal."""
    from curator.model.progress import Progress

    if not sys.stderr.isatty():
        yield Progress()
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.TextColumn("{task.description}"),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeElapsedColumn(),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as shown:
        documents, chunks = shown.add_task("Documents", total=None), shown.add_task("Chunks", total=None)

        def show(state: Progress) -> None:
            shown.update(documents, completed=state.documents_done, total=state.documents or None)
            shown.update(chunks, completed=state.chunks_done, total=state.chunks)

        yield Progress(show)


def _cell(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{name}={_cell(item)}" for name, item in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(_cell, value))
    if isinstance(value, datetime):
        return value.astimezone().strftime("%Y-%m-%d %H:%M:%S")
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, float):
        return f"{value:.2f}" if abs(value) <= 1 else str(value)
    return "" if value is None else _CONTROL.sub("\ufffd", " ".join(str(value).split()))
