"""Long lists, a page at a time."""

import math

import streamlit as st


def page_of(total: int, size: int, *, key: str) -> slice:
    """Draws the control, if there is more than a page, and returns which items to show."""
    pages = math.ceil(total / size)
    if pages <= 1:
        return slice(0, size)
    if st.session_state.get(key, 1) > pages:
        st.session_state[key] = pages
    number = st.pagination(pages, key=key)
    return slice((number - 1) * size, number * size)
