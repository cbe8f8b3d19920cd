"""The draft that one browser tab is editing."""

import streamlit as st

from curator.model.schema import Schema
from curator.schemas.drafts import Draft
from curator.space import Space

from ..fields import tell


def draft(space: Space) -> Draft:
    """A draft with no edits follows the newest version."""
    newest = next(iter(space.schemas.versions(1)), None)
    drafts: dict[str, Draft] = st.session_state.setdefault("schema_drafts", {})
    found, number = drafts.get(space.name), newest.number if newest else 0
    if found is None or (not found.edited and found.base != number):
        found = drafts[space.name] = Draft.of(newest.schema if newest else None, number)
        redraw()
    return found


def discard(space: Space) -> None:
    st.session_state["schema_drafts"].pop(space.name, None)


def begin(space: Space, schema: Schema, message: str) -> None:
    """Opens a schema in the editor. Edits that it replaces are kept for `undo`."""
    old = draft(space)
    discard(space)
    draft(space).replace(schema)
    if old.edited:
        st.session_state["schema_replaced"] = space.name, old
    tell(f"{message} Nothing is saved yet.")
    st.query_params["tab"] = "edit"


def can_undo(space: Space) -> bool:
    return bool(st.session_state.get("schema_replaced", (None,))[0] == space.name)


def undo(space: Space) -> None:
    st.session_state["schema_drafts"][space.name] = st.session_state.pop("schema_replaced")[1]
    redraw()


def redraw() -> None:
    """Has every widget take its value from the draft again."""
    st.session_state["schema_generation"] = st.session_state.get("schema_generation", 0) + 1


def key(*parts: str) -> str:
    return repr((st.session_state["space"], st.session_state["schema_generation"], *parts))
