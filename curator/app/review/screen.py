"""One task on one screen. The three linked parts are one component, so selecting never waits for the server."""

from collections import Counter

import streamlit as st

from curator.app import navigation
from curator.app.components import component
from curator.app.text import plain
from curator.model.errors import CuratorError
from curator.space import Space

from .desk import Desk

_PARTS = ("workbench_state", "workbench_panes", "workbench_list", "workbench_forms", "workbench_head")


def screen(space: Space, task: str) -> None:
    key = f"workbench-{task}"
    desk: Desk | None = st.session_state.get("desk")
    try:
        if desk is None or desk.id != task or desk.space is not space or key not in st.session_state:
            desk = st.session_state["desk"] = Desk(space, task)
    except CuratorError as error:
        st.title("Review")
        st.error(plain(error))
        return navigation.link("review", "Back to the queue")
    st.html('<style>.stApp [data-testid="stMainBlockContainer"] { padding: 1rem 1.2rem 0; }</style>')
    _workbench(desk, key)


# Reruns of a fragment wait their turn instead of interrupting each other, so a write is never cut short.
@st.fragment
def _workbench(desk: Desk, key: str) -> None:
    try:
        data = desk.serve(st.session_state.get(key, {}).get("outbox"))
    except CuratorError as error:
        st.error(plain(error))
        return
    destination, desk.destination = desk.destination, None
    if destination == "graph":
        navigation.go("graph", **_busiest(desk))
    if destination:
        others = [task.id for task in desk.space.reviews.query(limit=2) if task.id != desk.id]
        navigation.go("review", **({"task": others[0]} if others and destination == "next" else {}))
    component("workbench", *_PARTS)(key=key, data=data, on_outbox_change=lambda: None)


def _busiest(desk: Desk) -> dict[str, str]:
    """The Graph page's query for the node that the task changed most, if one is still in the graph."""
    diff = desk.space.reviews.get(desk.id).plan.diff
    changes = Counter({change.node.id: int(change.kind != "kept") for change in diff.nodes})
    changes.update(end for kind, edge, _ in diff.edges if kind != "kept" for end in (edge.source, edge.target))
    present = desk.space.graph.nodes(list(changes))
    return next(({"node": id} for id, _ in changes.most_common() if id in present), {})
