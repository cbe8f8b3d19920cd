"""The workspace and space that a browser session works in."""

from collections.abc import Callable
from typing import Any, TypeVar

import streamlit as st

from curator.model.errors import CuratorError
from curator.space import Space
from curator.workspace import Workspace

from .text import plain

T = TypeVar("T")


@st.cache_resource(show_spinner=False)
def workspace() -> Workspace:
    """One for all sessions. The command that started the app passed its flags in the environment."""
    return Workspace()


@st.cache_resource(show_spinner=False)
def _space(name: str) -> Space:
    return workspace().space(name)


def current_space() -> Space:
    return _space(_name())


def switch_space(name: str) -> None:
    """Takes effect from the next run of the page. The space is made by its first write."""
    st.session_state["space"] = workspace().space(name).name
    st.query_params.from_dict({"space": name})


def reopen() -> None:
    """Call this after saving settings."""
    _space.clear()
    workspace.clear()


def remembered(name: str, compute: Callable[[], T], *inputs: object) -> T:
    """A costly answer about the space, kept for this session until the space or the inputs change."""
    space = current_space()
    schema = space.schema
    stamp = (space.name, space.stores.ledger.head(), schema and schema.fingerprint, inputs)
    kept: dict[str, tuple[object, Any]] = st.session_state.setdefault("remembered", {})
    if name not in kept or kept[name][0] != stamp:
        kept[name] = (stamp, compute())
    answer: T = kept[name][1]
    return answer


def sidebar() -> None:
    name = _name()
    names = sorted({*workspace().spaces(), name})
    st.session_state["space_choice"] = name
    with st.sidebar:
        st.selectbox(
            "Space",
            names,
            key="space_choice",
            on_change=lambda: switch_space(st.session_state["space_choice"]),
            help="A space is one knowledge base, with its own schema, documents and graph.",
        )
        # With a key for each space, it closes once the new one is open.
        popover = st.popover("New space", icon=":material/add:", width="stretch", key=f"new_space:{name}")
        with popover, st.form("new_space", border=False, clear_on_submit=True):
            wanted = st.text_input("Name").strip()
            if st.form_submit_button("Create"):
                try:
                    workspace().stores(wanted).schemas.create_space()
                except CuratorError as error:
                    st.error(plain(str(error)))
                else:
                    switch_space(wanted)
                    st.rerun()


def _name() -> str:
    """The address holds the space, so that a reload or a link comes back to it."""
    name = st.query_params.get("space") or st.session_state.get("space") or workspace().settings.space
    st.session_state["space"] = name
    if st.query_params.get("space") != name:
        st.query_params["space"] = name
    return str(name)
