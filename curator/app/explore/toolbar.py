"""The controls above the graph: search, filters, paths, the most connected entities, and time."""

from datetime import datetime, timedelta
from typing import NamedTuple

import streamlit as st

from curator.model.errors import InputError
from curator.model.graph import Node
from curator.model.value import to_moment
from curator.queries.scope import STATUSES, Filter
from curator.space import Space

from ..session import remembered
from ..text import plain, when
from .state import Position

_MATCHES, _CHOICES = 5, 20
_NOW, _MOMENT, _DIFFERENCE = "Now", "Earlier", "Difference"
_STATUS_HELP = (
    "**Supported**: a document states it. **Disputed**: supported, but another source disagrees. "
    "**Stale**: an update dropped its last source. **Overruled**: a person marked it as wrong."
)


class Time(NamedTuple):
    """With no `until`, the present. With a `since`, the difference between the two."""

    since: datetime | None = None
    until: datetime | None = None


def toolbar(space: Space, at: Position) -> tuple[Filter, Time]:
    bar = st.container(horizontal=True, vertical_alignment="center")
    below = st.container()
    text = bar.text_input(
        "Search",
        key="explore:search",
        placeholder="Search by name or alias",
        icon=":material/search:",
        label_visibility="collapsed",
        on_change=lambda: st.session_state.update({"explore:searched": True}),
    )
    with bar:
        only = _filters(space)
        paths = st.popover("Paths", icon=":material/route:", key="explore:paths", on_change="rerun")
        hubs = st.popover("Most connected", icon=":material/hub:", key="explore:hubs", on_change="rerun")
        modes = [_NOW, _MOMENT, _DIFFERENCE]
        mode = st.segmented_control("Time", modes, default=_NOW, required=True, label_visibility="collapsed")
    with below:
        time = Time() if mode == _NOW else _time(space, difference=mode == _DIFFERENCE)
        if text.strip():
            _matches(space.explore.search(text, limit=_MATCHES + 1, as_of=time.until), at)
    if paths.open:
        with paths:
            _paths(space, at, time)
    if hubs.open:
        with hubs:
            _hubs(space, at, only, time)
    return only, time


def label(node: Node) -> str:
    return f"{plain(node.name)} :gray[{plain(node.type)}]"


def _matches(found: list[Node], at: Position) -> None:
    if st.session_state.pop("explore:searched", False) and found:
        at.open(found[0].id)
    if not found:
        st.caption("No name or alias has that text. Try a shorter part of it.")
    if len(found) > 1:
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            for node in found[:_MATCHES]:
                st.button(label(node), key=f"explore:match:{node.id}", on_click=at.open, args=(node.id,))
            if len(found) > _MATCHES:
                st.caption("More match. Type more of the name.", width="content")


def _filters(space: Space) -> Filter:
    schema, key = space.schema, f"explore:{space.name}"
    popover = st.popover("Filters", icon=":material/filter_list:")
    with popover, st.container(width=380):
        choices = [*schema.entities, *schema.relations] if schema else []
        types = st.multiselect("Entity and relation types", choices, key=f"{key}:types", placeholder="All")
        ids = remembered("explore:documents", space.stores.ledger.ids)
        documents = st.multiselect("Documents", ids, key=f"{key}:documents", placeholder="All")
        confidence = st.slider("Least confidence", 0.0, 1.0, 0.0, 0.05, key=f"{key}:confidence")
        statuses = st.pills(
            "Status",
            STATUSES,
            selection_mode="multi",
            default=["supported"],
            format_func=str.capitalize,
            help=_STATUS_HELP,
            key=f"{key}:statuses",
        )
    return Filter(tuple(types), tuple(documents), confidence, tuple(statuses))


def _paths(space: Space, at: Position, time: Time) -> None:
    with st.container(width=340):
        ends = [choose_node(space, word, key=f"explore:{word}", as_of=time.until) for word in ("From", "To")]

        def connect() -> None:
            at.connect(*(node.id for node in ends if node))
            st.session_state["explore:paths"] = False

        same = ends[0] is not None and ends[0] == ends[1]
        st.button("Find paths", type="primary", disabled=not all(ends) or same, on_click=connect)


def choose_node(space: Space, title: str, *, key: str, as_of: datetime | None = None) -> Node | None:
    """A search box, and a choice among its matches if there are several."""
    text = st.text_input(title, key=key, placeholder="Name or alias")
    found = space.explore.search(text, limit=_CHOICES, as_of=as_of)
    if len(found) > 1:
        names = [f"{node.name} ({node.type})" for node in found]
        names = [f"{name} {n.id}" if names.count(name) > 1 else name for name, n in zip(names, found, strict=True)]
        return found[names.index(st.selectbox(f"{title}: which one", names, label_visibility="collapsed"))]
    if text.strip():
        st.caption(label(found[0]) if found else "No name or alias has that text.")
    return found[0] if found else None


def _hubs(space: Space, at: Position, only: Filter, time: Time) -> None:
    def open(node: str) -> None:
        at.open(node)
        st.session_state["explore:hubs"] = False

    found = remembered("explore:hubs", lambda: space.explore.hubs(only=only, as_of=time.until), only, time)
    with st.container(gap=None):
        for node, edges, _ in found:
            words = f"{label(node)} :gray[· {edges:,} edge{'s' * (edges != 1)}]"
            st.button(words, key=f"explore:hub:{node.id}", type="tertiary", on_click=open, args=(node.id,))
    if not found:
        st.caption("No edge passes the filters.")


def _time(space: Space, *, difference: bool) -> Time:
    ledger = space.stores.ledger
    head = ledger.head()
    key = f"explore:{space.name}:{'span' if difference else 'change'}"
    st.session_state.setdefault(key, (max(head - 1, 0), head) if difference else max(head - 1, 1))

    def jump() -> None:
        try:
            number = ledger.commit_at(to_moment(st.session_state[f"{key}:typed"]))
        except InputError:
            return
        st.session_state[key] = tuple(sorted((number, st.session_state[key][1]))) if difference else number

    slider, box = st.columns([3, 1], vertical_alignment="bottom")
    title = "Between these changes" if difference else "After this change"
    chosen = slider.slider(title, 0, head, key=key, help="Every import, retraction and decision is one change.")
    typed = box.text_input(
        "Or since" if difference else "Or at", key=f"{key}:typed", placeholder="YYYY-MM-DD HH:MM", on_change=jump
    )
    if typed.strip():
        try:
            to_moment(typed)
        except InputError as error:
            st.error(plain(error))
    steps = [_step(space, number) for number in (chosen if isinstance(chosen, tuple) else [chosen])]
    st.caption("  \n".join(words for _, words in steps))
    return Time(steps[0][0] if difference else None, steps[-1][0])


def _step(space: Space, number: int) -> tuple[datetime, str]:
    """The moment just after a change, and the change in words."""
    operation = space.explore.change(max(number, 1))
    if operation is None or operation.committed_at is None:
        raise InputError(f"This space has no change {number}. Reload the page.")
    if number == 0:
        return operation.committed_at - timedelta(microseconds=1), "**0** · Before the first change."
    what = f"{operation.document}: {operation.summary}" if operation.document else operation.summary
    return operation.committed_at, f"**{number}** · {plain(when(operation.committed_at))} · {plain(what)}"
