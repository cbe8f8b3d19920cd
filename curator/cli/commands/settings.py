"""The workspace's settings, the model server's key, and the connection test."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from .. import output
from ..common import command, flags, open_space

if TYPE_CHECKING:
    from curator.settings import Settings

app = typer.Typer()
settings = typer.Typer(help="Choose the extractor and the model.", no_args_is_help=True)
app.add_typer(settings, name="settings", rich_help_panel="Tune")


@command(settings)
def show() -> None:
    """The settings in effect, where each comes from, and where your text goes."""
    from curator import configuration
    from curator.model.errors import CuratorError
    from curator.model.variant import Variant

    loaded = _load()
    try:
        with open_space() as space:
            variant = space.stores.records.adopted()
    except CuratorError as error:  # A setting may be the very reason why the workspace does not open.
        variant = Variant()
        typer.echo(f"The workspace cannot be opened: {error}", err=True)
    rows = [setting._asdict() for setting in configuration.describe(loaded, variant).values()]
    output.table(rows, ["name", "value", "origin", "note"])
    used = configuration.in_use(loaded, variant)
    output.say(f"Documents are read by {used.name}. {used.destination}")


@command(settings, "set")
def set_(
    pairs: Annotated[list[str] | None, typer.Argument(metavar="NAME=VALUE...", help="NAME= removes one.")] = None,
    preset: Annotated[str | None, typer.Option(help="A known server, such as Ollama: its address and limits.")] = None,
) -> None:
    """Save settings in the workspace."""
    from curator import configuration

    if not (pairs or preset) or any("=" not in pair for pair in pairs or ()):
        raise typer.BadParameter("Write each setting as NAME=VALUE, as in model=qwen3:8b.")
    changes: dict[str, object] = {}
    if preset:
        server = configuration.preset(preset)
        changes = {"extractor": "llm", "base_url": server.base_url, "concurrency": server.concurrency}
    for name, _, value in (pair.partition("=") for pair in pairs or ()):
        changes[name.strip().lower().replace("-", "_")] = value.strip()
    configuration.save(_load(), changes)
    show()


@command(settings)
def key(forget: Annotated[bool, typer.Option("--forget", help="Remove the key instead.")] = False) -> None:
    """Keep a key, typed or piped in, in the system's keyring, for the present server alone."""
    from curator import configuration
    from curator.extraction.llm import keys
    from curator.model.errors import InputError

    address = configuration.address(_load())
    if forget:
        keys.forget_key(address)
        return output.emit({"address": address, "kept": False}, f"The keyring holds no key for {address} now.")
    typed = (
        typer.prompt(f"The key for {address}", hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.read()
    )
    if not keys.remember_key(address, typed):
        raise InputError(
            f"This computer has no keyring, so the key was not kept. Set OPENAI_API_KEY, and OPENAI_BASE_URL={address}."
        )
    output.emit({"address": address, "kept": True}, f"The key is kept in the keyring, for {address} alone.")


@command(settings)
def test() -> None:
    """Try the model server with made-up text."""
    from curator.extraction.llm.extractor import LlmExtractor
    from curator.extraction.llm.probe import probe
    from curator.model.errors import InputError

    with open_space() as space:
        extractor = space.pipeline().extractor
    if not isinstance(extractor, LlmExtractor):
        raise InputError("No language model is in use. Choose one: curator settings set --preset NAME model=MODEL")
    findings = probe(extractor)
    output.table([finding._asdict() for finding in findings], ["level", "message"])
    if any(finding.level == "error" for finding in findings):
        raise typer.Exit(1)


def _load() -> "Settings":
    from curator.settings import Settings

    return Settings.load(flags.workspace, space=flags.space)
