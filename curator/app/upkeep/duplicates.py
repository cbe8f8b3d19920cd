"""Likely duplicates side by side."""

from functools import partial

import streamlit as st

from curator.space import Space
from curator.upkeep.duplicates import Duplicate
from curator.upkeep.wording import counted

from ..explore.sources import sources
from ..navigation import link
from ..paging import page_of
from ..session import remembered
from ..text import plain
from .proposal import action

# The search reads the whole graph. Past this many nodes it waits to be asked, and is not repeated after each change.
_AT_ONCE = 2000


def show(space: Space) -> None:
    st.caption("Nodes that may be one thing. To part two namesakes, choose the node in the Graph, then Correct, Split.")
    if (pairs := _pairs(space)) is None:
        return
    if not pairs:
        st.success("No likely duplicates were found.", icon=":material/check:")
        link("graph", "Merge any two nodes by hand in the Graph")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"{counted(len(pairs), 'pair')}, likeliest first")
        shown = pairs[page_of(len(pairs), 5, key="duplicates:page")]
    for pair in space.upkeep.with_quotes(shown):
        with st.container(border=True):
            _pair(space, pair)


def _pairs(space: Space) -> list[Duplicate] | None:
    search = partial(space.upkeep.duplicates, quotes=False)
    if (nodes := remembered("upkeep:counts", space.graph.counts)["nodes"]) <= _AT_ONCE:
        return remembered("upkeep:duplicates", search)
    key = f"duplicates:{space.name}"
    if st.button("Search again" if key in st.session_state else f"Search {nodes:,} nodes", key="duplicates:search"):
        with st.spinner("Comparing names and neighbours…", show_time=True):
            st.session_state[key] = search()
    return space.upkeep.undecided(st.session_state[key]) if key in st.session_state else None


def _pair(space: Space, pair: Duplicate) -> None:
    one, other, key = pair.node, pair.into, f"duplicate:{pair.node.id}:{pair.into.id}"
    shared = f" Both are linked to {', '.join(pair.shared[:5])}." if pair.shared else ""
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f":gray[{plain(one.type)} ·] {plain(pair.reason + shared)}", width="stretch")
        action("They are different", partial(space.upkeep.distinct, one.id, other.id), key=f"{key}:distinct")
    sides = ((other, one, pair.quotes[1]), (one, other, pair.quotes[0]))
    for column, (kept, merged, claims) in zip(st.columns(2, gap="medium"), sides, strict=True):
        with column:
            with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
                link("graph", f"**{plain(kept.name)}**", node=kept.id)
                plan = partial(space.upkeep.merge, merged.id, kept.id)
                action("Merge under this name", plan, key=f"{key}:{kept.id}", primary=kept is other)
            sources(space, claims, key=f"{key}:{kept.id}:quotes", at_once=1)
