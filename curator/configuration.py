"""The settings as a person sees them: what is in effect and why, where the text goes, and how to change them."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from . import extractors
from .extraction.llm import endpoint
from .extraction.llm.presets import PRESETS, Preset
from .model.errors import InputError, suggest
from .model.variant import ExtractorKind, Variant
from .settings import Settings, variable

SAVABLE = tuple(name for name in Settings.model_fields if name not in ("folder", "given", "crash_after"))
STAYS_HERE = "Your text stays on this computer."


class Setting(NamedTuple):
    name: str
    value: object
    origin: Literal["given", "variant", "saved", "default"]
    note: str = ""
    """What outranks the workspace's own settings here, if anything does."""


class InUse(NamedTuple):
    kind: ExtractorKind
    model: str | None
    destination: str
    """One sentence on where the text of documents goes."""

    @property
    def name(self) -> str:
        return f"{self.kind} ({self.model})" if self.model else self.kind


def address(settings: Settings) -> str:
    return endpoint.canonical(settings.base_url) if settings.base_url else endpoint.default()


def in_use(settings: Settings, variant: Variant) -> InUse:
    """What reads documents in a space that has adopted this variant. It builds no extractor."""
    variant = extractors.in_effect(settings, variant)
    if (kind := extractors.kind_of(settings, variant)) != "llm":
        return InUse(kind, None, STAYS_HERE)
    if not (model := variant.model or settings.model):
        return InUse(kind, None, "No model is named, so no document can be read yet.")
    return InUse(kind, model, endpoint.destination(address(settings)))


def describe(settings: Settings, variant: Variant) -> dict[str, Setting]:
    """Each setting's value in effect. No password is among them."""
    effective = extractors.in_effect(settings, variant)
    values: dict[str, Any] = settings.model_dump(include=set(SAVABLE)) | {
        "extractor": extractors.kind_of(settings, effective),
        "model": effective.model or settings.model,
        "chunk_size": effective.options.chunk_size,
    }
    from_variant = {
        "extractor": variant.extractor or variant.model,
        "model": variant.model,
        "chunk_size": variant.options.chunk_size != Variant().options.chunk_size,
    }
    described = {}
    for name in SAVABLE:
        value = without_password(values[name]) if name.endswith("_url") and values[name] else values[name]
        # Naming a model chooses the llm extractor.
        given = "model" if name == "extractor" and name not in settings.given else name
        if given in settings.given:
            described[name] = Setting(name, value, "given", f"Set by {variable(given)} or a flag.")
        elif from_variant.get(name):
            described[name] = Setting(name, value, "variant", f"Set by the space's adopted variant, {variant.name}.")
        else:
            described[name] = Setting(name, value, "saved" if name in settings.model_fields_set else "default")
    return described


def without_password(url: str) -> str:
    """The kind of server, its host and its path. A password may stand before the host or among the parameters."""
    scheme, mark, rest = url.partition("://")
    credentials, _, place = rest.rpartition("@")
    if not mark or "?" in credentials:
        return f"{scheme}://…" if mark else "…"
    return f"{scheme}://{place.partition('?')[0]}"


def preset(name: str) -> Preset:
    for known, found in PRESETS.items():
        if known.casefold() == name.strip().casefold():
            return found
    raise InputError(f"There is no preset {name!r}.{suggest(name, PRESETS)} The presets are: {', '.join(PRESETS)}.")


def save(settings: Settings, changes: Mapping[str, Any]) -> None:
    """Checks and writes settings. None or an empty text returns one to its default."""
    for name in changes.keys() - SAVABLE:
        if "key" in name.lower():
            raise InputError("A key is never saved in the workspace. Give it with `curator settings key`.")
        raise InputError(f"There is no setting {name!r}.{suggest(name, SAVABLE)} `curator settings show` lists them.")
    if url := changes.get("base_url"):
        changes = {**changes, "base_url": checked_address(url)}
    settings.save(**changes)


def checked_address(url: str) -> str:
    if "your-resource" in (found := endpoint.canonical(url)):
        raise InputError("Put the name of your own Azure resource in the address, in place of YOUR-RESOURCE.")
    return found


def cost(settings: Settings, prompt_tokens: float, completion_tokens: float = 0) -> float | None:
    """In the user's own currency; None unless they have entered a price for each kind of token counted."""
    parts = [(prompt_tokens, settings.prompt_price), (completion_tokens, settings.completion_price)]
    if not (prompt_tokens or completion_tokens) or any(tokens and price is None for tokens, price in parts):
        return None
    return sum(tokens * (price or 0) for tokens, price in parts) / 1_000_000
