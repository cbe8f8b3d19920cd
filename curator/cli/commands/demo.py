"""The lifecycle tour on a terminal."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from .. import output
from ..common import command, flags

if TYPE_CHECKING:
    from curator.tour.cast import Texts
    from curator.tour.steps import Step

app = typer.Typer()

_COLOURS = {
    **{"good": "green", "waiting": "yellow", "bad": "red", "quiet": "dim"},
    **{"added": "green", "spared": "blue", "stale": "yellow", "removed": "red", "disputed": "magenta"},
}


@command(app, panel="Start here")
def demo(
    language: Annotated[str, typer.Option(metavar="english|chinese")] = "english",
    crash_after: Annotated[
        str, typer.Option(metavar="STAGE", help="PREPARED, GRAPH_APPLIED or STATE_COMMITTED.")
    ] = "GRAPH_APPLIED",
) -> None:
    """Walk through updates, a retraction, a crash and a conflict, in a throwaway workspace."""
    from curator.tour.cast import texts
    from curator.tour.story import play

    steps, words = play(language, crash_after), texts(language)
    if flags.json:
        rows = [
            {name: getattr(step, name) for name in ("key", "title", "explanation", "document", "text")}
            | {"states": {state.kind: {"value": state.value, "detail": state.detail} for state in step.states}}
            | {"edges": [edge._asdict() for edge in step.edges]}
            for step in steps
        ]
        return output.emit(rows)
    output.say(words.labels["about"])
    pausing, index = sys.stdin.isatty() and sys.stdout.isatty(), 0
    while index < len(steps):
        _show(steps[index], words.labels["step"].format(number=index + 1, count=len(steps)), words)
        try:
            answer = input(f"\n{words.labels['prompt']}: ").strip().lower()[:1] if pausing else ""
        except EOFError:
            break
        index = {"b": max(index - 1, 0), "r": 0, "q": len(steps)}.get(answer, index + 1)


def _show(step: "Step", position: str, words: "Texts") -> None:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console, states, graph = (
        Console(markup=False, highlight=False),
        Table.grid(padding=(0, 2)),
        Table.grid(padding=(0, 2)),
    )
    console.print()
    console.rule(Text(f"{position} · {step.title}", "bold"), align="left")
    console.print(step.explanation, end="\n\n")
    console.print(Text.assemble((f"{step.document}: ", "bold"), step.text), end="\n\n")
    for state in step.states:
        states.add_row(words.labels[state.kind], Text(state.value, _COLOURS[state.tone]), state.detail)
    console.print(states)
    console.print(Text("\n" + " · ".join(filter(None, (words.labels["graph"], step.picture.banner))), "bold"))
    for edge in step.edges:
        kind = Text(words.kinds[edge.kind], _COLOURS.get(edge.kind, "dim"))
        graph.add_row(kind, f"{edge.source} -{edge.type}-> {edge.target}", edge.note)
    console.print(graph)
