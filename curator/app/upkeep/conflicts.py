"""Conflicts with each answer's sources side by side."""

from functools import partial

import streamlit as st

from curator.model.plan import Plan
from curator.space import Space
from curator.upkeep import wording
from curator.upkeep.disputes import Dispute, Side

from ..explore.sources import sources
from ..paging import page_of
from ..session import remembered
from ..text import plain, when
from .proposal import action, proposals, propose

_PAGE, _ABREAST, _MOST_SIDES = 4, 3, 9


def show(space: Space, total: int) -> None:
    st.caption(
        "Sources give different answers where only one can hold. Until you settle it, the facts are marked as "
        "disputed. The losing claims are kept."
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        if total:
            hint = "The answer whose source states the latest time wins. A tie, or a missing time, stays open."
            action(
                "Settle all by latest source", partial(space.upkeep.settle, policy="latest"), key="latest", help=hint
            )
            hint = "The answer from the highest ranked document wins. A tie stays open."
            action("Settle all by authority", partial(space.upkeep.settle, policy="authority"), key="rank", help=hint)
        _authority(space)
        st.space("stretch")
        start = page_of(total, _PAGE, key="conflicts:page").start
    if not total:
        st.success("No sources disagree.", icon=":material/check:")
    for dispute in remembered("upkeep:conflicts", lambda: space.upkeep.conflicts(limit=_PAGE, offset=start), start):
        with st.container(border=True):
            _dispute(space, dispute)


def _authority(space: Space) -> None:
    def plan() -> Plan:
        return space.upkeep.set_authority(st.session_state["authority:documents"], st.session_state["authority:level"])

    popover = st.popover("Rank documents", key=f"authority:{proposals()}", on_change="rerun")
    if popover.open:
        with popover, st.form("authority", border=False, width=380):
            st.multiselect("Documents", space.stores.ledger.ids(), key="authority:documents")
            st.number_input("Authority (the higher wins; all start at 0)", value=1, key="authority:level")
            st.form_submit_button("Preview", type="primary", on_click=propose, args=(plan,))
            if ranked := list(space.upkeep.authorities().items()):
                st.dataframe([{"Document": id, "Authority": level} for id, level in ranked], hide_index=True)


def _dispute(space: Space, dispute: Dispute) -> None:
    st.markdown(f"**{plain(dispute.label)}** :gray[{plain(dispute.field)}] …?")
    every = len(dispute.sides) > _MOST_SIDES and st.toggle(f"Show all {len(dispute.sides)} answers", key=dispute.id)
    sides = dispute.sides[: None if every else _MOST_SIDES]
    for start in range(0, len(sides), _ABREAST):
        columns = st.columns(min(len(sides), _ABREAST), gap="medium")
        for number, (column, side) in enumerate(zip(columns, sides[start:], strict=False), start):
            with column:
                _side(space, dispute, side, f"conflict:{dispute.id}:{number}")


def _side(space: Space, dispute: Dispute, side: Side, key: str) -> None:
    notes = [f"{name}: {wording.value(value)}" for edge in side.edges for name, value in edge.properties.items()]
    notes.append(f"source time {when(side.stated_at)}" if side.stated_at else "no source time")
    if side.authority:
        notes.append(f"authority {side.authority:g}")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(f"**{plain(side.label)}**  \n:small[:gray[{plain(' · '.join(notes))}]]", width="stretch")
        action("Keep this", partial(space.upkeep.settle, dispute, side.value), key=key)
    sources(space, side.claims, key=f"{key}:quotes", at_once=1)
