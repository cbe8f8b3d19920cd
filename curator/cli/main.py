"""Gathers the commands, and turns errors into messages and exit statuses."""

import io
import pkgutil
import sys
from importlib import import_module
from typing import Annotated

import typer

from . import commands, common, output

# The order of the help's panels. Any other file in commands/ follows these.
_FIRST = ("app", "ingest", "sync", "query", "explore", "review", "history", "upkeep", "operations", "schema", "lab")


def build() -> typer.Typer:
    app = typer.Typer(
        add_completion=False, pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}
    )

    @app.callback(invoke_without_command=True)
    def curator(
        context: typer.Context,
        workspace: common.WorkspaceFlag = None,
        space: common.SpaceFlag = None,
        version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
    ) -> None:
        """Version control for a knowledge graph. With no command, it opens the app."""
        common.flags.reset(workspace, space)
        if version:
            from importlib.metadata import version as installed

            print(f"curator {installed('curator')}")
            raise typer.Exit
        if context.invoked_subcommand is None:
            from .commands.app import open_app

            open_app()

    names = [module.name for module in pkgutil.iter_modules(commands.__path__)]
    for name in sorted(names, key=lambda name: (*_FIRST, name).index(name)):
        app.add_typer(import_module(f"{commands.__name__}.{name}").app)
    return app


def main(arguments: list[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Files and pipes get UTF-8 on every system. A console that lacks a character shows its number.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    try:
        build()(arguments, prog_name="curator")
    except Exception as error:
        from curator.model.errors import CuratorError

        if not isinstance(error, CuratorError):
            raise
        output.fail(str(error))
        sys.exit(1)
