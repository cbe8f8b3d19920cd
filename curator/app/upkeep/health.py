"""Checking, rebuilding, backing up and purging."""

import tempfile
from functools import partial
from pathlib import Path

import streamlit as st

from curator.model.errors import CuratorError
from curator.model.value import now
from curator.space import Space
from curator.upkeep.purge import require_purgeable
from curator.workspace import Workspace

from ..navigation import link
from ..session import workspace
from ..text import plain

_LISTED = 50


def show(space: Space) -> None:
    for section in (_check, _backup, _purge):
        with st.container(border=True):
            section(space)


def _check(space: Space) -> None:
    st.subheader("Check and rebuild")
    st.caption(
        "The graph is worked out from the ledger, which holds every claim and decision. Check compares the two and "
        "changes nothing. Rebuild mends any difference."
    )
    with st.container(horizontal=True):
        check, rebuild = st.button("Check"), st.button("Rebuild")
    if check:
        with st.spinner("Checking…", show_time=True):
            faults = space.check()
        if faults:
            st.error(f"Differences: {len(faults):,}. Finish any stopped operation, and then rebuild.")
            st.dataframe({"Difference": faults[:_LISTED]}, hide_index=True)
            link("operations", "Open Operations")
        else:
            st.success("The graph agrees with the ledger.", icon=":material/check:")
    if rebuild:
        with st.spinner("Rebuilding…", show_time=True):
            done = space.rebuild()
        st.session_state.pop("remembered", None)
        st.success(f"Rebuilt. Nodes: {done.nodes:,}. Edges: {done.edges:,}. Mended: {done.mended:,}.")


def _backup(space: Space) -> None:
    st.subheader("Backup")
    st.caption("One file with every space, the documents' text included. `curator restore FILE` fills a new workspace.")
    name = f"curator-{now().astimezone():%Y-%m-%d}.zip"
    data = partial(_dump, workspace())
    st.download_button("Download a backup", data, name, "application/zip", disabled=not workspace().spaces())


def _dump(whole: Workspace) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        whole.backup(path := Path(folder) / "backup.zip")
        return path.read_bytes()


def _purge(space: Space) -> None:
    st.subheader("Purge a document")
    st.caption(
        "Erases a retracted document's text, quotes, cached replies and plans from the workspace. Its id and "
        "its file's path stay, and so do the names of orphans that you have not removed. Backups are not touched."
    )
    if message := st.session_state.pop("purge:done", None):
        st.success(plain(message), icon=":material/check:")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        document = st.selectbox(
            "Document",
            space.stores.ledger.ids("RETRACTED"),
            None,
            key=f"purge:{space.name}",
            placeholder="Choose a retracted one, or type the id of a rejected one",
            accept_new_options=True,
            width=480,
        )
        asked = st.button("Purge…", disabled=not document)
    if asked and document:
        require_purgeable(space.stores, document)
        _confirm(space, document)


@st.dialog("Purge for good?")
def _confirm(space: Space, document: str) -> None:
    st.markdown(f"This erases every revision of **{plain(document)}**. It cannot be undone.")
    with st.container(horizontal=True):
        erase, cancel = st.button("Erase it", type="primary"), st.button("Cancel")
    if erase:
        try:
            with st.spinner("Erasing, and rewriting the database file…"):
                st.session_state["purge:done"] = space.upkeep.purge(document).message
        except CuratorError as error:
            st.error(plain(error))
            return
    if erase or cancel:
        st.rerun()
