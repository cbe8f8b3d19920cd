"""One document: its text and facts, and what can be done to it."""

import streamlit as st

from curator.app.navigation import go, link
from curator.app.plans import evidence, factless, preview
from curator.app.session import remembered
from curator.app.text import plain
from curator.model.ledger import DocumentState
from curator.model.plan import Plan
from curator.space import Space
from curator.views.picture import Picture, graph_picture

from . import adding, listing, running


def show(space: Space, id: str) -> None:
    link("documents", "All documents")
    state = space.stores.ledger.documents([id]).get(id)
    task = space.stores.tasks.open_for([id]).get(id)
    if state is None and task:
        go("review", task=task)
    if state is None:
        st.info(f"This space has no document called {plain(id)}.")
        return
    st.subheader(plain(id))
    with st.container(horizontal=True, vertical_alignment="center"):
        origin = f" · from {plain(state.path)}" if state.path else ""
        st.markdown(f"{listing.badge(state)} Revision {state.revision}{origin}", width="content")
        link("history", "History", document=id)
        if task:
            link("review", "A change to it waits in Review", task=task)
    if state.status == "RETRACTED":
        _restore(space, id)
    else:
        _active(space, state)


def _active(space: Space, state: DocumentState) -> None:
    id = state.id
    if state.gaps:
        st.warning("Part of this revision could not be read. Give the same text as a new version to retry that part.")
    with st.container(horizontal=True, vertical_alignment="center"):
        views = ["Text and facts", "New version", "Retract"]
        key = f"view-{id}-{state.revision}"
        view = st.segmented_control(
            "Show", views, default=views[0], required=True, key=key, label_visibility="collapsed"
        )
        if st.button(
            "Correct its facts",
            type="tertiary",
            icon=":material/edit:",
            help="Opens this reading in Review, with no new extraction.",
        ):
            go("review", task=space.amend(id).id)
    if view == "New version":
        adding.new_version(space, space.history.revision(id).to_document())
    elif view == "Retract":
        plan = remembered("retraction", lambda: space.plan_retraction(id), id)
        _confirm(space, plan, "Retract this document", "Facts that another document supports stay. You can restore it.")
    else:
        quotes = remembered("quotes", lambda: evidence.in_force(space, id), id)
        claimed = remembered("claimed", lambda: _claimed(space, id), id)
        plan_read = None if claimed.edges else space.operations.plan(space.history.revision(id).operation)
        if plan_read and (reason := factless.why(space, plan_read)):
            factless.advise(reason, "Then open Outdated documents in Upkeep, and read it again.")
        evidence.show(claimed, [quotes], key="document")


def _claimed(space: Space, id: str) -> Picture:
    claimed, schema = space.history.revision_diff(id, 0), space.schema
    return graph_picture(
        [change.node for change in claimed.nodes],
        [change.edge for change in claimed.edges],
        types=schema.entities if schema else (),
        words={"supported": "Stated by this document"},
    )


def _restore(space: Space, id: str) -> None:
    last = max(revision.number for revision in space.history.revisions(id) if revision.status == "ACTIVE")
    if space.history.revision(id, last).text is None:
        st.info("It was purged, so its text and facts are gone. To bring it back, upload it again and tick Restore.")
        return
    link("upkeep", "To erase its text for good, purge it in Upkeep", tab="health")
    plan = remembered("restoration", lambda: space.revert(id, last), id)
    _confirm(
        space, plan, f"Restore revision {last}", "It supports nothing now. Restoring it would do what is shown below."
    )


def _confirm(space: Space, plan: Plan, label: str, explanation: str) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        confirmed = st.button(label, type="primary")
        st.caption(explanation)
    if confirmed:
        running.begin(space, lambda *_: space.execute([plan]))
    preview.show(space, plan)
