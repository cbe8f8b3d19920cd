"""Widgets whose values outlive them."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from .text import plain


def kept(key: str, store: Callable[[Any], object]) -> dict[str, Any]:
    """A widget's `key` and `on_change`. The value is stored even if the same click takes the widget off the page."""
    return {"key": key, "on_change": lambda: store(st.session_state[key])}


def view(names: dict[str, str], key: str) -> str:
    """A row of views, with the chosen one in the address as `tab`. Open another by setting that."""
    asked = st.query_params.get("tab")
    st.session_state[key] = asked if asked in names else next(iter(names))
    chosen = kept(key, lambda name: st.query_params.update(tab=name))
    st.segmented_control(
        "View", names, format_func=names.__getitem__, required=True, label_visibility="collapsed", **chosen
    )
    return str(st.session_state[key])


def tell(message: str, *, ok: bool = True) -> None:
    """Leaves a message for the next run of the page."""
    st.session_state["told"] = message, ok


def told() -> None:
    """Always takes its place on the page, so that what follows is not drawn anew when a message comes or goes."""
    place = st.empty()
    if found := st.session_state.pop("told", None):
        (place.success if found[1] else place.error)(plain(found[0]))
