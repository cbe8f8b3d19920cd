"""The list of operations, a page at a time."""

from functools import partial

import streamlit as st

from curator.model.plan import Operation, Stage
from curator.space import Space

from ..paging import newest_first
from ..text import when
from .detail import KINDS, STAGES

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
    table, key = st.container(), f"operations:page:{space.name}:{name}:{document}"
    shown = newest_first(partial(space.operations.query, _FILTERS[name], document=document), PAGE, key=key)
    picked = []
    if shown:
        rows = [
            {"Started": when(one.started_at), "Document": one.document or "", "Kind": KINDS[one.kind]}
            | {"Stage": STAGES[one.stage].word, "Change": one.summary, "Error": one.error or ""}
            for one in shown
        ]
        # A selection is a row's position, so it must not outlive these rows.
        key = f"operations:rows:{hash(tuple(one.id for one in shown))}"
        height = min(35 + 33 * len(rows), 299)
        event = table.dataframe(
            rows, hide_index=True, height=height, key=key, on_select="rerun", selection_mode="single-row"
        )
        picked = [shown[row] for row in event.selection.rows]
    else:
        table.info("No operation matches. Choose another stage, or clear the document.")
    waiting = [one for one in shown if one.stage not in ("COMPLETED", "ABANDONED")]
    return next(iter([*picked, *waiting, *shown]), None)
