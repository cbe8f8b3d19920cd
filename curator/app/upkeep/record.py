"""What people have decided about the graph, with a way back."""

from functools import partial

import streamlit as st

from curator.space import Space

from ..navigation import link
from ..text import plain
from .proposal import action

_PAGE, _LISTED = 15, 4


def show(space: Space) -> None:
    st.caption("Every merge, split, correction and clean-up, newest first. Later imports respect those in force.")
    key = f"record:{space.name}"
    start = st.session_state.get(key, 0)
    actions = space.upkeep.record(limit=_PAGE + 1, offset=start)
    if not actions:
        st.info("Nothing has been decided yet. Corrections made in the Graph and on this page will be listed here.")
        link("graph", "Open the Graph")
    for done in actions[:_PAGE]:
        notes = [f"{done.at.astimezone():%Y-%m-%d %H:%M:%S}", f"Reason: {done.reason}" if done.reason else ""]
        if len(done.decisions) > 1:
            notes.append("; ".join(done.decisions[:_LISTED]) + "; …" * (len(done.decisions) > _LISTED))
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            small = plain(" · ".join(filter(None, notes)))
            st.markdown(f"{plain(done.summary)}  \n:small[:gray[{small}]]", width="stretch")
            if done.can_undo:
                label = "Undo" if done.decisions else "Redo"
                action(label, partial(space.upkeep.undo, done.operation), key=f"undo:{done.operation}")
            elif done.undone:
                st.badge("Undone", color="gray")
    with st.container(horizontal=True):
        for label, step, possible in (("Newer", -_PAGE, start > 0), ("Older", _PAGE, len(actions) > _PAGE)):
            if possible:
                st.button(label, on_click=st.session_state.update, args=({key: start + step},))
