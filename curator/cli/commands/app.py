"""Opening the app."""

from typing import Annotated

import typer

from ..common import command, flags

app = typer.Typer()


@command(app, "app", panel="Start here")
def open_app(
    window: Annotated[bool, typer.Option("--window", help="Use a window of its own, and stop when it closes.")] = False,
    port: Annotated[int | None, typer.Option(help="By default 8501, or any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open a browser on it.")] = True,
) -> None:
    """Open the app, on this machine only."""
    from curator.app.launch import serve

    given = {"CURATOR_WORKSPACE": flags.workspace and flags.workspace.absolute(), "CURATOR_SPACE": flags.space}
    environment = {name: str(value) for name, value in given.items() if value}
    raise typer.Exit(serve(port=port, browser=browser, window=window, environment=environment))
