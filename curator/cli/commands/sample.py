"""The sample knowledge bases."""

from typing import Annotated

import typer

from .. import output
from ..common import command, flags, open_workspace

app = typer.Typer()


@command(app, panel="Start here")
def sample(name: Annotated[str, typer.Argument(metavar="[english|chinese]")] = "english") -> None:
    """Load a sample into a space of its own, offline."""
    from curator import samples

    space = samples.find(name).space
    if flags.space not in (None, space):
        raise typer.BadParameter(f"This sample always goes into the space {space}. Leave out --space.")
    with open_workspace() as workspace:
        results = samples.load(workspace, name)
    output.results(results, empty="It is already loaded.")
    output.say(f"The sample is in the space {space}. Try: curator edges --space {space}")
