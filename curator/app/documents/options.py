"""The options of an extraction, and what it will cost."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from curator import configuration
from curator.app import words
from curator.app.navigation import link
from curator.app.session import remembered
from curator.app.text import plain
from curator.model.document import Document, RequestFields, StalePolicy
from curator.model.options import Options
from curator.model.protocols import pending_download
from curator.space import Space
from curator.upkeep.wording import counted

_STALE: dict[StalePolicy, str] = {"keep": "Keep it, marked stale", "delete": "Remove it"}


class Choices(NamedTuple):
    options: Options
    request: RequestFields
    partial: bool
    encoding: str | None


def stale_policy() -> StalePolicy:
    hint = "A stale edge is left out of queries and exports, and waits in Upkeep until you remove it."
    question = "When an edge loses its last source"
    return st.radio(question, _STALE, format_func=_STALE.__getitem__, horizontal=True, help=hint)


def ask(space: Space) -> Choices:
    usual, weak = space.options, "A find with less confidence is left out. You can still rescue it in Review."
    with st.expander("Extraction options"):
        first, second, third = st.columns(3)
        with first:
            stale = stale_policy()
        source_time = first.text_input(
            "Source time",
            placeholder="2026-05-31",
            help="When the source made this version. A version older than one already seen is skipped.",
        )
        encoding = first.text_input("Encoding", placeholder="Detected", help="Such as gbk, if the text looks garbled.")
        options = usual.replace(
            min_confidence=second.slider("Confidence threshold", 0.0, 1.0, usual.min_confidence, 0.05, help=weak),
            chunk_size=second.number_input(
                "Chunk size", 50, None, usual.chunk_size, 100, help="The most characters that are read at a time."
            ),
            require_evidence=third.checkbox("Every relation needs a quote", usual.require_evidence),
            include_inferred=third.checkbox("Include inferred relations", usual.include_inferred),
            include_opinions=third.checkbox("Include opinions", usual.include_opinions),
        )
        partial = third.checkbox("Partial: take the rest if a chunk fails", help="A partial result withdraws nothing.")
        restore = third.checkbox("Restore what was retracted or rejected")
        force = third.checkbox("Read again although unchanged")
    request = RequestFields(stale=stale, source_time=source_time.strip() or None, restore=restore, force=force)
    return Choices(options, request, partial, encoding.strip() or None)


def estimate(space: Space, documents: Sequence[Document], choices: Choices) -> None:
    """Says what would be read, by what, and where the text would go."""
    used = configuration.in_use(space.settings, space.variant)
    found = remembered(
        "estimate",
        lambda: space.estimate(documents, options=choices.options, **choices.request),
        [(document.id, document.content_hash) for document in documents],
        choices,
        used,
        space.variant,
        space.stores.measures.totals().get("chunks_read"),
    )
    cached = 0 if choices.request.get("force") else found.cached
    text = f"To read: {counted(found.documents, 'document')} in {counted(found.chunks, 'chunk')}"
    if used.kind != "rules":
        text += f", {cached:,} cached"
    if found.tokens:
        text += f", about {found.tokens:,} prompt tokens"
    if (cost := configuration.cost(space.settings, found.tokens)) is not None:
        text += f" (about {cost:,.4f} at your price, and the replies on top)"
    st.markdown(f"{text}, by **{plain(words.extractor(used))}**. {plain(used.destination)}")
    phrased = space.schema and any(relation.phrases for relation in space.schema.relations.values())
    if used.kind == "rules" and not (phrased or space.variant.trained):
        st.warning("The rules look for each relation's phrases, and this schema has none, so they will find little.")
        with st.container(horizontal=True):
            link("schema", "Add phrases to the schema")
            link("settings", "Choose another extractor")
    if download := pending_download(space.pipeline().extractor):
        st.info(plain(download))
