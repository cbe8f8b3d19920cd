"""A picture beside its text: a click on the one marks the quotes in the other."""

from collections.abc import Sequence
from typing import NamedTuple

import streamlit as st

from curator.app.canvas import canvas
from curator.app.paging import page_of
from curator.app.text import marked_text, plain
from curator.model.plan import Plan
from curator.space import Space
from curator.views.highlight import Span
from curator.views.picture import Picture, uncrowded

HEIGHT = 460
# Every run sends the shown text to the browser again.
_PART = 50_000


class Marked(NamedTuple):
    """A text, and where it supports which nodes and edges."""

    label: str
    text: str
    edges: list[Span]
    nodes: list[Span]

    def of(self, id: str) -> list[Span]:
        return sorted((span for span in (*self.edges, *self.nodes) if span.id == id), key=lambda span: span.start)


def in_force(space: Space, document: str) -> Marked:
    revision = space.history.revision(document)
    marked = Marked(f"revision {revision.number}", revision.text or "", [], [])
    for row in space.sources.rows(space.sources.claims_by(document)):
        # What a partial revision left in force points into an earlier text.
        if row["start"] is not None and row["revision"] == revision.number:
            (marked.edges if row["target"] else marked.nodes).append(Span(row["start"], row["end"], row["subject"]))
    return marked


def planned(plan: Plan) -> Marked:
    extraction, preview = plan.extraction, plan.preview
    if not (extraction and preview):
        return Marked("", "", [], [])
    marked = Marked("the new text", extraction.document.text, [], [])
    for relation, key in zip(extraction.relations, preview.edges, strict=False):
        if key and relation.evidence:
            marked.edges.append(Span(*relation.evidence.span, key.id))
    for identity in extraction.identities:
        found = (extraction.all_entities[key].evidence for key in identity.candidates)
        marked.nodes.extend(Span(*evidence.span, preview.nodes.get(identity.key)) for evidence in found if evidence)
    return marked


def show(picture: Picture, texts: Sequence[Marked], *, key: str) -> None:
    """Shows the first text, or the first that supports what is selected."""
    left, right = st.columns([3, 2])
    with left:
        selection = canvas(uncrowded(picture), key=key, height=HEIGHT) if picture.nodes else None
        if not picture.nodes:
            st.info("There are no facts here to draw.")
    with right:
        marked = next((text for text in texts if selection and text.of(selection.id)), texts[0])
        spans = marked.of(selection.id) if selection else marked.edges
        if selection is None:
            st.caption(f"Quotes in {marked.label} are marked. Click an edge or a node to see its own.")
        else:
            place = f"in {marked.label}" if spans else "has no quote in this text"
            st.caption(f"**{plain(_name(picture, selection.id))}** {place}")
        start = 0
        if len(marked.text) > _PART and selection and spans:
            start = max(0, spans[0].start - _PART // 2)
        elif len(marked.text) > _PART:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.caption("A long text, in parts:", width="content")
                start = page_of(len(marked.text), _PART, key=f"{key}-part").start
        shifted = [span._replace(start=span.start - start, end=span.end - start) for span in spans]
        marked_text(marked.text[start : start + _PART], shifted, key=f"{key}-text", height=HEIGHT - 40)


def _name(picture: Picture, id: str) -> str:
    names = {dot.id: dot.label for dot in picture.nodes}
    lines = {line.id: f"{names[line.source]} {line.label} {names[line.target]}" for line in picture.edges}
    return (names | lines)[id]
