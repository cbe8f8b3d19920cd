"""The prompt lab: scoring, comparing, training and adopting variants."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import output
from ..common import ChunkSize, Encoding, Extractor, Model, command, flags, open_space

if TYPE_CHECKING:
    from curator.evaluation.runs import Run
    from curator.space import Space

app = typer.Typer()
PANEL = "Tune"
lab = typer.Typer(no_args_is_help=True, help="Try, compare and adopt variants. It never writes to the graph.")
app.add_typer(lab, name="lab", rich_help_panel=PANEL)

_GOLD = "A JSON Lines file, a saved gold set, or 'reviews' for the accepted reviews."
SchemaFile = Annotated[Path | None, typer.Option("--schema", help="A schema to use in place of the space's.")]
VariantName = Annotated[str | None, typer.Option("--variant", help="A saved variant. By default the one in use.")]
Mistakes = Annotated[bool, typer.Option("--mistakes", help="List each miss and false find.")]
_RUN_COLUMNS = ["run", "variant", "gold", "examples", "precision", "recall", "f1", "failed_chunks", "tokens", "seconds"]


@command(app, "eval", panel=PANEL)
def evaluate(
    gold: Annotated[str, typer.Argument(help=_GOLD)],
    schema: SchemaFile = None,
    variant: VariantName = None,
    min_f1: Annotated[float | None, typer.Option(min=0, max=1, help="Exit with 1 below this relation F1.")] = None,
    mistakes: Mistakes = False,
    fresh: Annotated[bool, typer.Option("--fresh", help="Read again, past the reply cache.")] = False,
    save: Annotated[bool, typer.Option(help="Keep the run, to compare it later.")] = True,
    model: Model = None,
    extractor: Extractor = None,
    chunk_size: ChunkSize = None,
) -> None:
    """Score extraction against labelled examples."""
    if variant and (model or extractor or chunk_size):
        raise typer.BadParameter("A variant has its own model, extractor and chunk size. Give it or those flags.")
    with open_space(model=model, extractor=extractor, chunk_size=chunk_size) as space:
        examples = space.lab.gold(gold)
        _announce(space, variant)
        with output.progress() as progress:
            run = space.lab.evaluate(examples, variant, schema=schema, fresh=fresh, save=save, progress=progress)
    _show(run, mistakes)
    if too_low := min_f1 is not None and run.relations.f1 < min_f1:
        typer.echo(f"The relation F1, {run.relations.f1:.4f}, is below {min_f1}.", err=True)
    if too_low or run.failures:
        raise typer.Exit(1)


@command(app, panel=PANEL)
def train(
    gold: Annotated[str, typer.Argument(help=_GOLD)] = "reviews",
    name: Annotated[str, typer.Option(help="The variant to save it as.")] = "trained",
    hold_out: Annotated[float, typer.Option(min=0, max=0.9, help="The share to keep back and score on.")] = 0.0,
    adopt: Annotated[bool, typer.Option("--adopt", help="Make it the space's default.")] = False,
    schema: SchemaFile = None,
) -> None:
    """Teach the rules extractor from accepted reviews or a gold file."""
    with open_space() as space:
        examples = space.lab.gold(gold)
        variant, count, held = space.lab.train(examples, name=name, hold_out=hold_out, schema=schema)
        run = space.lab.evaluate(examples, variant, schema=schema) if held else None
        lines = [f"Trained on {count} examples, and saved as the variant {variant.name}."]
        if run:
            found = run.relations
            figures = f"precision {found.precision:.2f}, recall {found.recall:.2f}, F1 {found.f1:.2f}"
            lines += [f"On {len(run.gold.examples)} held out (run {run.id}): {figures}.", examples.caveat]
        lines.append(space.lab.variants.adopt(variant) if adopt else f"To use it: curator lab adopt {variant.name}")
    answer = {"variant": variant.name, "training": variant.trained, "examples": count, "held_out": held}
    output.emit(answer | {"adopted": adopt, "run": run and run.to_dict()}, "\n".join(filter(None, lines)))


@command(lab, "try")
def try_text(
    text: Annotated[str | None, typer.Argument(help="The text to read.")] = None,
    file: Annotated[Path | None, typer.Option(help="Read this file's text instead.")] = None,
    variant: VariantName = None,
    schema: SchemaFile = None,
    prompt: Annotated[bool, typer.Option("--prompt", help="Also print the exact prompt and the raw reply.")] = False,
    encoding: Encoding = None,
) -> None:
    """Read one text, and show each candidate and issue."""
    from curator.documents.files import read_file

    if (text is None) == (file is None):
        raise typer.BadParameter("Give either a text or --file.")
    words = "\n\n".join(document.text for document in read_file(file, encoding=encoding)) if file else str(text)
    with open_space() as space:
        _announce(space, variant)
        trial = space.lab.try_text(words, variant, schema=schema)
    if flags.json:
        output.emit(trial.to_dict())
    else:
        for chunk, messages in trial.prompts.items() if prompt else ():
            for message in [*messages, {"role": "reply", "content": trial.extraction.replies.get(chunk, "")}]:
                output.say(f"--- {message['role']}\n{message['content']}")
        rows = [{"candidate": f.fact, "confidence": f.confidence, "dropped": f.dropped} for f in trial.finds]
        output.table(rows, ["candidate", "confidence", "dropped"], empty="Nothing was found.")
        for issue in (issue for reading in trial.extraction.readings for issue in reading.issues):
            output.say(f"{issue.severity} {issue.code}: {issue.message}")
    if trial.extraction.errors:
        raise typer.Exit(1)


@command(lab)
def variants(
    name: Annotated[str | None, typer.Argument(help="Print this one, as `lab save` takes it.")] = None,
) -> None:
    """List the variants, or print one."""
    with open_space() as space:
        saved = space.lab.variants
        if name:
            import yaml

            fields = saved.get(name).model_dump(mode="json", exclude_defaults=not flags.json)
            return output.emit(fields, yaml.safe_dump(fields, allow_unicode=True, sort_keys=False).rstrip())
        in_use = saved.adopted().name
        rows = [saved.get(each).model_dump() | {"in_use": each == in_use} for each in saved.names()]
    output.table(rows, ["name", "in_use", "extractor", "model", "trained"])


@command(lab)
def save(
    file: Annotated[Path, typer.Argument(help="A variant, as YAML or JSON.")],
    name: Annotated[str | None, typer.Option(help="By default the name in the file, or the file's.")] = None,
) -> None:
    """Save a variant."""
    with open_space() as space:
        variant = space.lab.variants.save(file, name)
    output.emit(variant, f"Saved the variant {variant.name}.")


@command(lab)
def adopt(variant: Annotated[str, typer.Argument(help="A saved variant, or 'default' to go back.")]) -> None:
    """Make a variant the space's default."""
    with open_space() as space:
        message = space.lab.variants.adopt(variant)
    output.emit({"variant": variant, "message": message}, message)


@command(lab, "gold")
def gold_sets(
    source: Annotated[str | None, typer.Argument(help=_GOLD)] = None,
    name: Annotated[str | None, typer.Option(help="The name to save it under.")] = None,
    to: Annotated[Path | None, typer.Option(help="Write it to a new JSON Lines file, and save nothing.")] = None,
) -> None:
    """List the gold sets, save one, or write one to a file."""
    from curator.documents.data import write_new
    from curator.evaluation.gold import dump_gold

    if source is None and (name or to):
        raise typer.BadParameter("Name the gold to save or write.")
    with open_space() as space:
        if source is None:
            sets = [space.lab.saved_gold(each) for each in space.lab.gold_names()]
        elif to:
            sets = [space.lab.gold(source)]
            write_new(to, dump_gold(sets[0].examples))
        else:
            sets = [space.lab.save_gold(source, name)]
    rows = [{"name": gold.name, "examples": len(gold.examples), "note": gold.caveat} for gold in sets]
    output.table(rows, ["name", "examples", "note"], empty="No gold is saved. Save some: curator lab gold FILE")


@command(lab)
def runs(run: Annotated[int | None, typer.Argument(help="Show this one.")] = None, mistakes: Mistakes = False) -> None:
    """List the saved runs, or show one."""
    with open_space() as space:
        if run is not None:
            return _show(space.lab.run(run), mistakes)
        output.table(space.lab.runs(), _RUN_COLUMNS, empty="No runs yet. Make one: curator eval GOLD.jsonl")


@command(lab)
def compare(first: int, second: int) -> None:
    """Compare two runs, by their numbers."""
    with open_space() as space:
        comparison = space.lab.compare(first, second)
    answer = comparison.to_dict()
    if flags.json:
        return output.emit(answer)
    output.table([answer["first"], answer["second"]], _RUN_COLUMNS)
    changes = [row | {"verdict": "right" if row["right"] else "false"} for row in answer["changes"]]
    output.table(changes, ["change", "verdict", "source", "type", "target", "example"], empty="")
    output.say("\n".join([comparison.conclusion, *comparison.notes]))


@command(lab)
def delete(kind: Annotated[str, typer.Argument(metavar="variant|gold|run")], name: str) -> None:
    """Delete a saved variant, gold set or run."""
    with open_space() as space:
        ways = {"variant": space.lab.variants.delete, "gold": space.lab.delete_gold, "run": space.lab.delete_run}
        if kind not in ways:
            raise typer.BadParameter("Say what to delete: variant, gold or run.")
        ways[kind](name)
    output.emit({"deleted": kind, "name": name}, f"Deleted the {kind} {name}.")


def _announce(space: "Space", variant: str | None) -> None:
    output.announce_download(space.lab.extractor(variant))


def _show(run: "Run", mistakes: bool) -> None:
    answer = run.to_dict()
    if mistakes:
        answer["mistakes"] = [
            {"outcome": m.outcome, "fact": m.fact, "confidence": m.confidence, "example": m.example.id}
            | {"text": m.example.text[slice(*m.quote or (0, 300))]}
            for m in run.mistakes()
        ]
    if flags.json:
        output.emit(answer)
    else:
        for part in ("relations", "entities") if run.entity_verdicts else ("relations",):
            rows = [{part: name, **found} for name, found in answer[part]["by_type"].items()]
            columns = [part, "precision", "recall", "f1", "hits", "false", "misses"]
            output.table([*rows, {part: "(all)", **answer[part]}], columns)
            output.say("")
        if mistakes:
            output.table(answer["mistakes"], ["outcome", "fact", "confidence", "example", "text"], empty="No mistakes.")
        spent = f"{answer['examples']} examples, {answer['tokens']:,} tokens, {run.seconds:.1f} s"
        output.say(f"Run {run.label} ({run.extractor}): {spent}.")
    for note in run.notes:
        output.say(note)
