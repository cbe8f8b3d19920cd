"""Judging plans before they take effect, and taking decisions back."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_args

import typer

from .. import output
from ..common import Extractor, Model, command, flags, open_space

if TYPE_CHECKING:
    from curator.model.review import Task, TaskStatus
    from curator.space import Space

app = typer.Typer()
PANEL = "Review"
review = typer.Typer(help="Judge plans before they take effect.", no_args_is_help=True)
app.add_typer(review, name="review", rich_help_panel=PANEL)

TaskId = Annotated[str, typer.Argument(metavar="TASK", help="As `curator review list` shows it.")]
TaskIds = Annotated[list[str] | None, typer.Argument(metavar="[TASK]...", help="As `curator review list` shows them.")]
Every = Annotated[bool, typer.Option("--all", help="Every task that waits.")]
By = Annotated[str | None, typer.Option(help="Who decides. By default your login name.")]
Reason = Annotated[str, typer.Option(help="Why. It is kept with the task.", show_default=False)]
Version = Annotated[int | None, typer.Option(help="Refuse if the task is no longer at the version that you saw.")]

# What `show` prints for people: each part of the task's row, its title and its columns.
_PARTS = {
    "issues": ("Problems", "severity", "chunk", "message", "nodes"),
    "conflicts": ("Conflicts: one target is allowed", "source", "type", "targets"),
    "entities": ("Entities", "#", "change", "type", "name", "aliases", "properties", "near_matches"),
    "relations": ("Relations", "#", "change", "source", "type", "target", "properties", "confidence", "quote"),
    "dropped": ("Left out", "key", "name", "source", "type", "target", "reason", "rescuable"),
    "withdrawn": ("Withdrawn claims", "#", "source", "type", "target", "quote", "quote_stands"),
    "changes": ("Edges", "change", "source", "type", "target", "properties", "before"),
    "decisions": ("Decisions", "id", "decision", "by", "reason", "remembered"),
    "events": ("History", "version", "action", "by", "at", "reason"),
}


@command(review, "list")
def list_tasks(
    status: Annotated[
        list[str] | None, typer.Option(help="Such as completed, rejected or all. By default those that wait.")
    ] = None,
    document: Annotated[str | None, typer.Option(help="Only this document's tasks.")] = None,
    limit: Annotated[int | None, typer.Option(min=1, help="The most tasks to list.")] = None,
    offset: Annotated[int, typer.Option(min=0, help="How many to pass over.")] = 0,
) -> None:
    """List tasks, last changed first."""
    statuses = _statuses(status)
    with open_space() as space:
        found = space.reviews.query(statuses, document=document, limit=limit, offset=offset)
    rows = [{"task" if name == "id" else name: value for name, value in task._asdict().items()} for task in found]
    empty = "No such tasks. `curator ingest FILE --review` makes one."
    output.table(rows, ["task", "document", "status", "version", "doubts", "summary"], empty=empty)


@command(review)
def show(task: TaskId) -> None:
    """Show a task's plan, with the positions and keys that a patch refers to."""
    from curator.model.review import OPEN
    from curator.review.rows import task_row

    with open_space() as space:
        found = space.reviews.get(task)
        row = task_row(found)
        row |= {"outdated": space.reviews.outdated(found) if found.status in OPEN else None}
    output.emit(row, _line(found))
    if flags.json:
        return
    if row["outdated"]:
        output.say(f"{row['outdated']} Run `curator review refresh {task}`.")
    for part, (title, *columns) in _PARTS.items():
        rows = [entry | {"#": position} for position, entry in enumerate(row[part])]
        if rows := [entry for entry in rows if part != "changes" or entry["change"] != "kept"]:
            output.say("")
            output.table(rows, [name for name in columns if any(_is_said(r.get(name)) for r in rows)], title=title)


@command(review)
def patch(
    task: TaskId,
    file: Annotated[Path, typer.Argument(help='JSON, such as {"reject_relations": [0]}.')],
    version: Annotated[int, typer.Option(help="The version that `curator review show` gave the positions for.")],
    by: By = None,
    reason: Reason = "",
) -> None:
    """Correct a task's plan, with no model call."""
    with open_space() as space:
        _report(space.reviews.patch(task, file, version, by=by, reason=reason))


@command(review)
def edits(task: TaskId) -> None:
    """Print a task's edits as a patch, which fits any task on the same text."""
    from curator.review.rows import patch_text

    with open_space() as space:
        print(patch_text(space.reviews.get(task).plan))


@command(review)
def accept(
    tasks: TaskIds = None, all: Every = False, version: Version = None, by: By = None, reason: Reason = ""
) -> None:
    """Put plans into effect. One that fails does so alone."""
    with open_space() as space:
        results = space.reviews.accept_all(_chosen(space, tasks, all, version), by=by, reason=reason)
    output.results(results, empty="No task waits.")


@command(review)
def reject(
    tasks: TaskIds = None, all: Every = False, version: Version = None, by: By = None, reason: Reason = ""
) -> None:
    """Turn plans down. A rejected text is skipped until it changes."""
    with open_space() as space:
        results = space.reviews.reject_all(_chosen(space, tasks, all, version), by=by, reason=reason)
    output.results(results, empty="No task waits.")


@command(review, "request-changes")
def request_changes(task: TaskId, version: Version = None, by: By = None, reason: Reason = "") -> None:
    """Mark a task as waiting for a correction or a new version."""
    with open_space() as space:
        _report(space.reviews.request_changes(task, version, by=by, reason=reason))


@command(review)
def refresh(task: TaskId, version: Version = None, by: By = None) -> None:
    """Make an outdated plan anew, with its edits and no model call."""
    with open_space() as space:
        _report(space.reviews.refresh(task, version, by=by))


@command(review)
def retry(task: TaskId, model: Model = None, extractor: Extractor = None) -> None:
    """Read a task's failed chunks again."""
    with open_space(model=model, extractor=extractor) as space, output.progress() as progress:
        [result] = space.retry(task, progress=progress)
    output.results([result])


@command(review)
def resume(task: TaskId, version: Version = None, by: By = None) -> None:
    """Finish a task whose execution failed or was interrupted."""
    with open_space() as space:
        output.results([space.reviews.resume(task, version, by=by)])


@command(review)
def archive(task: TaskId, version: Version = None, by: By = None, reason: Reason = "") -> None:
    """Put a completed or rejected task away."""
    with open_space() as space:
        _report(space.reviews.archive(task, version, by=by, reason=reason))


@command(review)
def amend(document: Annotated[str, typer.Argument(help="As `curator documents` lists it.")]) -> None:
    """Open a document's present facts as a task, to correct them with no model call."""
    with open_space() as space:
        _report(space.amend(document))


@command(app, panel=PANEL)
def decisions(
    document: Annotated[str | None, typer.Option(help="Only the decisions on this document.")] = None,
    kind: Annotated[
        list[str] | None, typer.Option(help="Such as reject, edit or merge. By default all but accept.")
    ] = None,
    revoked: Annotated[bool, typer.Option("--revoked", help="Also those that were taken back.")] = False,
) -> None:
    """List what people decided, oldest first."""
    from curator.model.decisions import DocumentDecision, GraphDecision
    from curator.review.rows import decision_row

    known = [name for sort in (DocumentDecision, GraphDecision) for name in get_args(sort.__annotations__["kind"])]
    kinds = _among(kind, known, "--kind") if kind else [name for name in known if name != "accept"]
    with open_space() as space:
        found = space.stores.decisions.find(document=document, kinds=kinds, revoked=revoked)
    rows = [decision_row(decision) | {"operation": by, "in_force": in_force} for decision, by, in_force in found]
    columns = ["id", "document", "decision", "by", "made_at", "reason", *(["in_force"] if revoked else [])]
    output.table(rows, columns, empty="No such decisions.")


@command(app, panel=PANEL)
def revoke(
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="As `curator decisions` lists them.")],
    review: Annotated[bool, typer.Option("--review", help="Submit the plan for review.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")] = False,
) -> None:
    """Take decisions back: those on one document, or those on the graph."""
    with open_space() as space:
        output.deliver(space, space.revoke(*ids), review=review, dry_run=dry_run)


def _statuses(given: list[str] | None) -> "list[TaskStatus] | None":
    from curator.model.review import OPEN, TaskStatus

    words = _among(given, [*get_args(TaskStatus), "all"], "--status") if given else OPEN
    return None if "all" in words else [status for status in get_args(TaskStatus) if status in words]


def _among(given: list[str], known: list[str], flag: str) -> list[str]:
    spellings = {word.lower(): word for word in known}
    try:
        return [spellings[word.lower().replace("-", "_")] for word in given]
    except KeyError as error:
        raise typer.BadParameter(f"{error} is none of {', '.join(spellings)}.", param_hint=flag) from None


def _chosen(space: "Space", tasks: list[str] | None, every: bool, version: int | None) -> Mapping[str, int | None]:
    if bool(tasks) == every:
        raise typer.BadParameter("Name one or more tasks, or pass --all.")
    if version is not None and len(tasks or ()) != 1:
        raise typer.BadParameter("A version belongs to one task. Name just that one.", param_hint="--version")
    return dict.fromkeys(tasks, version) if tasks else {t.id: t.version for t in reversed(space.reviews.query())}


def _is_said(value: Any) -> bool:
    return value not in (None, "", [], (), {})


def _line(task: "Task") -> str:
    subject = task.document or task.plan.note
    return f"Task {task.id} ({subject}) is {task.status} at version {task.version}. Its plan: {task.plan.summary}"


def _report(task: "Task") -> None:
    row = {"task": task.id, "document": task.document, "status": task.status, "version": task.version}
    output.emit(row | {"summary": task.plan.summary}, _line(task))
