"""Long lists, a page at a time."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

T = TypeVar("T")


def page_of(total: int, size: int, *, key: str) -> slice:
    """Draws the control, if there is more than a page, and returns which items to show."""
    pages = math.ceil(total / size)
    if pages <= 1:
        return slice(0, size)
    if st.session_state.get(key, 1) > pages:
        st.session_state[key] = pages
    # Beside other things it would otherwise shrink, and hide page numbers.
    number = st.pagination(pages, key=key, width=40 * (min(pages, 7) + 2) + 20)
    return slice((number - 1) * size, number * size)


def newest_first(fetch: Callable[..., Sequence[T]], size: int, *, key: str) -> Sequence[T]:
    """The same for a journal that is too long to count. `fetch` takes `limit` and `offset`."""
    page = st.session_state.get(key, 0)
    found = fetch(limit=size + 1, offset=page * size)
    if page or len(found) > size:
        with st.container(horizontal=True, vertical_alignment="center"):
            for label, step, possible in (("Newer", -1, page > 0), ("Older", 1, len(found) > size)):
                st.button(label, disabled=not possible, on_click=st.session_state.update, args=({key: page + step},))
            st.caption(f"Page {page + 1}")
    return found[:size]
