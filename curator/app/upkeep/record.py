"""What people have decided about the graph, with a way back."""

from functools import partial

import streamlit as st

from curator.space import Space

from ..navigation import link
from ..paging import newest_first
from ..text import plain, when
from .proposal import action

_PAGE, _LISTED = 15, 4


def show(space: Space) -> None:
    st.caption("Every merge, split, correction and clean-up, newest first. Later imports respect those in force.")
    rows = st.container()
    actions = newest_first(space.upkeep.record, _PAGE, key=f"record:{space.name}")
    if not actions:
        st.info("Nothing has been decided yet. Corrections made in the Graph and on this page will be listed here.")
        link("graph", "Open the Graph")
    for done in actions:
        notes = [when(done.at), f"Reason: {done.reason}" if done.reason else ""]
        if len(done.decisions) > 1:
            notes.append("; ".join(done.decisions[:_LISTED]) + "; …" * (len(done.decisions) > _LISTED))
        with rows.container(horizontal=True, vertical_alignment="center", border=True):
            small = plain(" · ".join(filter(None, notes)))
            st.markdown(f"{plain(done.summary)}  \n:small[:gray[{small}]]", width="stretch")
            if done.can_undo:
                label = "Undo" if done.decisions else "Redo"
                action(label, partial(space.upkeep.undo, done.operation), key=f"undo:{done.operation}")
            elif done.undone:
                st.badge("Undone", color="gray")
