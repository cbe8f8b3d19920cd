"""The schema."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import output
from ..common import Encoding, Model, command, flags, open_space

if TYPE_CHECKING:
    from curator.model.schema import Schema
    from curator.space import Space

app = typer.Typer()
schema = typer.Typer(no_args_is_help=True, help="Set, inspect and design the schema.")
app.add_typer(schema, name="schema", rich_help_panel="Tune")

File = Annotated[Path, typer.Argument(help="YAML or JSON.")]
Set = Annotated[bool, typer.Option("--set", help="Make it the space's schema, instead of printing it.")]
To = Annotated[Path | None, typer.Option(help="Write it to a new YAML file, instead of printing it.")]


@command(schema, "set")
def set_schema(
    file: File,
    based_on: Annotated[int | None, typer.Option(help="Refuse unless this version is still the newest.")] = None,
) -> None:
    """Make a file the space's schema."""
    from curator.documents.data import load_schema

    with open_space() as space:
        _save(space, load_schema(file), based_on)


@command(schema)
def show(
    version: Annotated[int | None, typer.Argument(help="By default the newest.")] = None,
    set: Set = False,
    to: To = None,
) -> None:
    """Print the schema, or an earlier version."""
    with open_space() as space:
        _deliver(space, space.stores.schemas.require() if version is None else space.schemas.version(version), set, to)


@command(schema)
def versions() -> None:
    """List the versions, and what each changed."""
    from curator.schemas.changes import changes

    with open_space() as space:
        found = space.schemas.versions()
    rows = [
        {"version": version.number, "set_at": version.set_at, "changes": changes(before, version.schema)}
        for version, before in zip(found, [*(version.schema for version in found[1:]), None], strict=False)
    ]
    output.table(rows, ["version", "set_at", "changes"], empty="No schema yet. See: curator schema template")


@command(schema)
def impact(file: File) -> None:
    """Show what setting a file would mean for facts and documents. It writes nothing."""
    with open_space() as space:
        found = space.schemas.impact(file)
    if flags.json:
        return output.emit(found.to_dict())
    output.say("\n".join([*found.changes, found.summary]))
    output.table(
        [each._asdict() for each in (*found.invalid, *found.conflicts)], ["fact", "reason", "documents"], empty=""
    )
    urgent = set(found.urgent)
    rows = [{"document": id, "has_an_invalid_fact": id in urgent} for id in found.outdated]
    output.table(
        sorted(rows, key=lambda row: row["document"] not in urgent), ["document", "has_an_invalid_fact"], empty=""
    )


@command(schema)
def template(
    name: Annotated[str | None, typer.Argument(help="Without it, they are listed.")] = None,
    set: Set = False,
    to: To = None,
) -> None:
    """Start from a ready schema."""
    from curator.schemas import templates

    if name is None:
        if set or to:
            raise typer.BadParameter(f"Name a template: {', '.join(templates.TITLES)}.")
        rows = [{"name": each, "description": templates.template(each).description} for each in templates.TITLES]
        return output.table(rows, ["name", "description"])
    with open_space() as space:
        _deliver(space, templates.template(name), set, to)


@command(schema)
def ontology(
    file: Annotated[Path, typer.Argument(help="OWL or RDFS, as Turtle or RDF/XML.")],
    language: Annotated[str, typer.Option(help="Prefer labels in this language, such as zh.")] = "en",
    set: Set = False,
    to: To = None,
) -> None:
    """Start from an ontology."""
    with open_space() as space:
        found = space.schemas.from_ontology(file, language=language)
        _deliver(space, found.schema, set, to, found.notes)


@command(schema)
def suggest(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files or folders. By default the newest documents.")
    ] = None,
    purpose: Annotated[str, typer.Option(help="What the graph is for.")] = "",
    set: Set = False,
    to: To = None,
    model: Model = None,
    encoding: Encoding = None,
) -> None:
    """Have the language model suggest a schema for sample documents."""
    from curator.documents.files import find_files, read_file
    from curator.schemas.suggestion import MAX_SAMPLES

    files = [file for path in paths or () for file, _ in find_files(path)][:MAX_SAMPLES]
    samples = [document for file in files for document in read_file(file, encoding=encoding)] if paths else None
    with open_space(model=model) as space:
        found = space.schemas.suggest(samples, purpose=purpose)
        _deliver(space, found.schema, set, to, found.notes)


@command(schema)
def additions(
    types: Annotated[list[str] | None, typer.Argument(help="Print the schema with these added.")] = None,
    set: Set = False,
    to: To = None,
) -> None:
    """List the types that the model keeps proposing and the schema lacks, or add some."""
    if not types and (set or to):
        raise typer.BadParameter("Name the types to add.")
    with open_space() as space:
        if types:
            return _deliver(space, space.schemas.with_additions(*types), set, to)
        rows = [addition._asdict() for addition in space.schemas.additions()]
    output.table(rows, ["type", "times", "source", "target", "examples"], empty="Recent readings proposed no new type.")


def _deliver(space: "Space", found: "Schema", save: bool, to: Path | None, notes: tuple[str, ...] = ()) -> None:
    from curator.documents.data import write_new
    from curator.schemas.drafts import to_yaml

    for note in notes:
        typer.echo(" ".join(filter(str.isprintable, note.split())), err=True)
    if to:
        write_new(to, to_yaml(found))
    if save:
        _save(space, found)
    elif to:
        output.emit({"file": to}, f"Wrote {to}. Edit it, then run: curator schema set {to}")
    else:
        output.emit(found.to_dict(), to_yaml(found).rstrip())


def _save(space: "Space", found: "Schema", based_on: int | None = None) -> None:
    effect = space.schemas.impact(found)
    version = space.schemas.save(found, based_on=based_on)
    counts = {"invalid": len(effect.invalid), "outdated": len(effect.outdated)}
    said = f"The space {space.name} has schema version {version}. {effect.summary if effect.outdated else ''}"
    output.emit({"space": space.name, "version": version, **counts}, said.strip())
