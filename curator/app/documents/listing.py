"""The space's documents, a page at a time."""

from typing import NamedTuple

import streamlit as st

from curator.app.navigation import link
from curator.app.paging import page_of
from curator.app.session import remembered
from curator.app.text import plain, when
from curator.model.ledger import DocumentState
from curator.model.names import normalise
from curator.model.review import OPEN
from curator.space import Space

_PAGE = 15
_WIDTHS = (4.6, 3.8, 1.3, 3, 2.6)
_FILTERS = ("All", "Active", "Partial", "Retracted")


class Entry(NamedTuple):
    state: DocumentState
    words: str
    """What a search looks in."""


def entries(space: Space) -> list[Entry]:
    """Last changed first."""

    def load() -> list[Entry]:
        states = sorted(space.stores.ledger.documents().values(), key=lambda s: s.committed_at or 0, reverse=True)
        return [Entry(state, normalise(f"{state.id} {state.title}")) for state in states]

    return remembered("documents", load)


def waiting(space: Space) -> int:
    return sum(count for status, count in space.reviews.counts().items() if status in OPEN)


def status(state: DocumentState) -> str:
    return "Retracted" if state.status == "RETRACTED" else "Partial" if state.gaps else "Active"


def badge(state: DocumentState) -> str:
    colour = {"Active": "green", "Partial": "orange", "Retracted": "gray"}[status(state)]
    return f":{colour}-badge[{status(state)}]"


def show(space: Space) -> None:
    if count := waiting(space):
        link("review", f"{count:,} waiting in Review, and not yet in effect")
    if not (everything := entries(space)):
        st.caption("Documents are listed here once their facts are in the graph.")
        return
    st.subheader(f"In this space ({len(everything):,})")
    with st.container(horizontal=True, vertical_alignment="center"):
        words = normalise(st.text_input("Search", placeholder="Search names and titles", label_visibility="collapsed"))
        asked = st.query_params.get("status", "").title()
        wanted = st.segmented_control(
            "Status",
            _FILTERS,
            default=asked if asked in _FILTERS else "All",
            required=True,
            label_visibility="collapsed",
        )
    found = [
        e.state for e in everything if words in e.words and wanted in ("All", status(e.state), e.state.status.title())
    ]
    if not found:
        st.caption("No document matches. Clear the search, or choose All.")
        return
    table = st.container(gap="xsmall")
    shown = found[page_of(len(found), _PAGE, key="documents:page")]
    tasks = space.stores.tasks.open_for([state.id for state in shown])
    for column, heading in zip(
        table.columns(_WIDTHS), ("Document", "Title", "Revision", "Changed", "Status"), strict=True
    ):
        column.caption(heading)
    for state in shown:
        name, title, revision, changed, standing = table.columns(_WIDTHS, vertical_alignment="center")
        with name:
            link("documents", f"{plain(state.id)}", document=state.id)
        title.text(state.title[:60])
        revision.text(state.revision)
        changed.text(when(state.committed_at) if state.committed_at else "")
        standing.markdown(badge(state) + " :blue-badge[In review]" * (state.id in tasks))
