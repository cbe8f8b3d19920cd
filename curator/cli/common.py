"""The flags that every command takes, and the workspace that they name."""

import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

if TYPE_CHECKING:
    from curator.space import Space
    from curator.workspace import Workspace

F = TypeVar("F", bound=Callable[..., None])

_PANEL = "Every command"
WorkspaceFlag = Annotated[
    Path | None,
    typer.Option("--workspace", "-w", help="The workspace's folder. Or CURATOR_WORKSPACE.", rich_help_panel=_PANEL),
]
SpaceFlag = Annotated[
    str | None, typer.Option("--space", "-s", help="The space. Or CURATOR_SPACE.", rich_help_panel=_PANEL)
]
_JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON value.", rich_help_panel=_PANEL)]

# For the commands that read documents: pass them on to `open_space`.
Model = Annotated[str | None, typer.Option(help="The language model. Or CURATOR_MODEL.")]
Extractor = Annotated[str | None, typer.Option(metavar="rules|llm|local", help="Or CURATOR_EXTRACTOR.")]
ChunkSize = Annotated[int | None, typer.Option(min=50, help="The most characters in a chunk. Or CURATOR_CHUNK_SIZE.")]
Encoding = Annotated[str | None, typer.Option(help="The files' encoding, such as gbk, where detection goes wrong.")]


class Flags:
    workspace: Path | None = None
    space: str | None = None
    json: bool = False

    def reset(self, workspace: Path | None, space: str | None) -> None:
        self.workspace, self.space, self.json = workspace, space, False


flags = Flags()


def command(app: typer.Typer, name: str | None = None, *, panel: str | None = None) -> Callable[[F], F]:
    """Registers a command that also takes --workspace, --space and --json."""

    def register(function: F) -> F:
        @functools.wraps(function)
        def run(*, workspace: Path | None, space: str | None, json: bool, **arguments: Any) -> None:
            flags.workspace, flags.space, flags.json = workspace or flags.workspace, space or flags.space, json
            try:
                function(**arguments)
            except KeyboardInterrupt:
                print("\nInterrupted. Nothing was lost: run the command again to go on from here.", file=sys.stderr)
                raise typer.Exit(130) from None

        shared = {"workspace": (WorkspaceFlag, None), "space": (SpaceFlag, None), "json": (_JsonFlag, False)}
        parameters = [*inspect.signature(function).parameters.values()] + [
            inspect.Parameter(flag, inspect.Parameter.KEYWORD_ONLY, annotation=kind, default=default)
            for flag, (kind, default) in shared.items()
        ]
        run.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        app.command(name, rich_help_panel=panel)(run)
        return function

    return register


def open_workspace(**settings: Any) -> "Workspace":
    from curator.model import collector

    with collector.loading("curator.workspace"):
        from curator.workspace import Workspace

    return Workspace(flags.workspace, space=flags.space, **settings)


def open_space(**settings: Any) -> "Space":
    """Use it in a `with`. Settings that are None are left to the environment."""
    return open_workspace(**settings).space(closes_workspace=True)
