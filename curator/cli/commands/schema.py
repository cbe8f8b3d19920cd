"""The schema."""

from pathlib import Path
from typing import Annotated

import typer

from .. import output
from ..common import command, open_space

app = typer.Typer()
schema = typer.Typer(no_args_is_help=True, help="Set and inspect the schema.")
app.add_typer(schema, name="schema", rich_help_panel="Tune")


@command(schema, "set")
def set_schema(file: Annotated[Path, typer.Argument(help="YAML or JSON.")]) -> None:
    """Make a file the space's schema."""
    with open_space() as space:
        version = space.set_schema(file)
        output.emit({"space": space.name, "version": version}, f"The space {space.name} has schema version {version}.")
