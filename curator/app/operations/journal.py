"""The list of operations, a page at a time."""

import streamlit as st

from curator.model.plan import Operation, Stage
from curator.space import Space

from .detail import KINDS, STAGES, when

PAGE = 25

_FILTERS: dict[str, tuple[Stage, ...] | None] = {
    "All": None,
    "Unfinished": ("PREPARED", "GRAPH_APPLIED", "STATE_COMMITTED"),
    "Failed": ("FAILED",),
    "Completed": ("COMPLETED",),
    "Abandoned": ("ABANDONED",),
}


def show(space: Space) -> Operation | None:
    """Returns the selected operation, or else the first that needs a person, or else the newest."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.segmented_control("Stage", list(_FILTERS), default="All", required=True)
        document = st.text_input("Document", placeholder="Its whole id").strip() or None
    key = f"operations:page:{space.name}:{name}:{document}"
    page = st.session_state.get(key, 0)
    found = space.operations.query(_FILTERS[name], document=document, limit=PAGE + 1, offset=page * PAGE)
    shown, picked = found[:PAGE], []
    if shown:
        rows = [
            {"Started": when(one.started_at), "Document": one.document or "", "Kind": KINDS[one.kind]}
            | {"Stage": STAGES[one.stage].word, "Change": one.summary, "Error": one.error or ""}
            for one in shown
        ]
        # A selection is a row's position, so it must not outlive these rows.
        table = f"operations:rows:{hash(tuple(one.id for one in shown))}"
        height = min(35 + 33 * len(rows), 299)
        event = st.dataframe(
            rows, hide_index=True, height=height, key=table, on_select="rerun", selection_mode="single-row"
        )
        picked = [shown[row] for row in event.selection.rows]
    else:
        st.info("No operation matches. Choose another stage, or clear the document.")
    if page or len(found) > PAGE:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button("Newer", disabled=not page, on_click=_turn, args=(key, page - 1))
            st.button("Older", disabled=len(found) <= PAGE, on_click=_turn, args=(key, page + 1))
            st.caption(f"Page {page + 1}")
    waiting = [one for one in shown if one.stage not in ("COMPLETED", "ABANDONED")]
    return next(iter([*picked, *waiting, *shown]), None)


def _turn(key: str, page: int) -> None:
    st.session_state[key] = page
