"""Extraction with no workspace."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from . import extractors
from .documents.data import load_schema
from .extraction.pipeline import Pipeline
from .extraction.reader import Reader, unread
from .model.document import Document
from .model.errors import CuratorError
from .model.extraction import Extraction
from .model.options import Options
from .model.protocols import Extractor
from .model.schema import Schema
from .model.variant import Variant
from .settings import MEMORY, Settings


def extract(
    text: str | Document,
    schema: Schema | Mapping[str, Any] | str | Path,
    *,
    extractor: Extractor | None = None,
    pipeline: Pipeline | None = None,
    options: Options | None = None,
) -> Extraction:
    """Reads one text and stores nothing. A failed chunk raises, unless `options.keep_going` is on."""
    document = text if isinstance(text, Document) else Document(id="text", text=text)
    settings, loaded, pipeline = Settings.load(MEMORY), load_schema(schema), pipeline or Pipeline()
    variant = extractors.in_effect(settings, Variant())
    options = options or variant.options
    pipeline = dataclasses.replace(
        pipeline, extractor=extractor or pipeline.extractor or extractors.build(settings, variant)
    )
    [readings] = Reader(pipeline, loaded, options).read([document])
    if isinstance(readings, CuratorError):
        raise readings
    fingerprint = pipeline.fingerprint(loaded, options)
    result = pipeline.assemble(document, readings, loaded, options, model=pipeline.model, fingerprint=fingerprint)
    if result.errors and not options.keep_going:
        raise unread(document.id, result.errors)
    return result
