"""Chooses and builds the extractor: from what was given, else the space's variant, else the saved settings."""

import copy

from .model.errors import InputError, NotFoundError
from .model.options import Options
from .model.protocols import Extractor, PromptBuilder
from .model.variant import ExtractorKind, Variant
from .settings import Settings
from .storage.records import Records


def in_effect(settings: Settings, variant: Variant) -> Variant:
    """A space's default variant, under the flags and environment that outrank it."""
    given = settings.given
    extractor = settings.extractor if "extractor" in given else "llm" if "model" in given else variant.extractor
    model = settings.model if "model" in given else variant.model
    options: Options = variant.options
    if settings.chunk_size and ("chunk_size" in given or options.chunk_size == Options().chunk_size):
        options = options.replace(chunk_size=settings.chunk_size)
    return variant.replace(extractor=extractor, model=model, options=options)


def kind_of(settings: Settings, variant: Variant) -> ExtractorKind:
    """Text goes to a model only if the user has named one."""
    return (
        variant.extractor or ("llm" if variant.model else settings.extractor) or ("llm" if settings.model else "rules")
    )


def build(settings: Settings, variant: Variant, records: Records | None = None) -> Extractor:
    # Each extractor is imported only when chosen, since each brings its own heavy libraries.
    kind = kind_of(settings, variant)
    if kind == "llm":
        from .extraction.llm.extractor import LlmExtractor

        if not (model := variant.model or settings.model):
            raise InputError("The llm extractor needs a model. Name one in Settings, or set CURATOR_MODEL.")
        prompt = _prompt(variant)
        return LlmExtractor(model=model, base_url=settings.base_url, prompt=prompt, concurrency=settings.concurrency)
    if kind == "local":
        from .extraction.local.extractor import LocalExtractor

        return LocalExtractor(**settings.model_dump(include={"ner_model", "nli_model"}, exclude_none=True))
    from .extraction.rules.extractor import RulesExtractor

    if variant.trained is None:
        return RulesExtractor()
    from .extraction.rules.trained import Trained

    if (saved := records.get("training", variant.trained) if records else None) is None:
        raise NotFoundError(f"This space has no training {variant.trained!r}. Run `curator train` to make one.")
    return RulesExtractor(Trained.from_json(saved))


def leaves_to(given: Extractor, variant: Variant) -> bool:
    """Whether the variant asks for nothing that rules out the caller's own extractor."""
    kinds = (None, "llm") if hasattr(given, "prompt") else (None,)
    return variant.extractor in kinds and not variant.model and not variant.trained


def instructed(given: Extractor, variant: Variant) -> Extractor:
    """The caller's own extractor, with the variant's prompt if both have one."""
    if not hasattr(given, "prompt") or not variant.shapes_prompt:
        return given
    changed = copy.copy(given)
    changed.prompt = _prompt(variant)
    return changed


def _prompt(variant: Variant) -> PromptBuilder:
    from .extraction.llm.prompt import JsonPrompt

    return JsonPrompt(variant.instructions, variant.glossary, [(e.text, e.reply) for e in variant.examples])
