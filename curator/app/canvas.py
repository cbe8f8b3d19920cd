"""The graph widget that every page shares."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import streamlit as st

from curator.views.drawing import payload
from curator.views.picture import Picture

from .components import component, safe_key


class Selection(NamedTuple):
    kind: Literal["node", "edge"]
    id: str
    expand: bool = False
    """True for the one run that follows a double click."""


@dataclass
class _Memory:
    given: str | None = None
    id: str | None = None
    expand: bool = False


def canvas(
    picture: Picture,
    *,
    key: str,
    height: int = 520,
    selected: str | None = None,
    on_select: Callable[[Selection | None], None] | None = None,
) -> Selection | None:
    """Draws the picture and returns what is selected in it. Positions and zoom last as long as `key` is the same.

    A new value of `selected` moves the selection; after that, clicks do. `on_select` is called on each click
    before the page runs, which is the time to change what the picture will hold.
    """
    memory: _Memory = st.session_state.setdefault(f"{key}:selection", _Memory())

    def clicked() -> None:
        click = st.session_state[safe_key(key)]["clicked"]
        item = click["item"]
        memory.id, memory.expand = item and item["id"], click["expand"]
        if on_select:
            on_select(Selection(item["kind"], item["id"], memory.expand) if item else None)

    if selected != memory.given:
        memory.given = memory.id = selected
    shown = memory.id if memory.id in picture.ids else None
    data = {"key": key, "picture": payload(picture), "height": height, "selected": shown}
    component("canvas")(key=safe_key(key), data=data, height=height, on_clicked_change=clicked)
    expand, memory.expand = memory.expand, False
    if shown is None:
        return None
    return Selection("node" if any(dot.id == shown for dot in picture.nodes) else "edge", shown, expand)
