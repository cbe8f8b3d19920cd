"""Stale edges, orphan nodes and outdated documents: tables to choose rows from."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import streamlit as st

from curator.lifecycle.lineage import Subject
from curator.model.plan import Plan
from curator.model.progress import Progress
from curator.space import Space
from curator.upkeep import wording

from ..explore.sources import sources
from ..navigation import link
from ..paging import page_of
from ..text import plain
from .proposal import action

T = TypeVar("T", bound=Subject)
_ROWS = 500


def stale(space: Space) -> None:
    st.caption("An update dropped the last source of these edges. Queries and exports already leave them out.")
    if not (edges := space.upkeep.stale()):
        st.success("There are no stale edges.", icon=":material/check:")
        return
    shown = edges[page_of(len(edges), _ROWS, key="stale:page")]
    names = space.upkeep.names(edge.key for edge in shown)
    rows = {
        edge.key: {"Source": names.get(edge.source), "Relation": edge.type, "Target": names.get(edge.target)}
        | {"Properties": ", ".join(f"{name}: {wording.value(value)}" for name, value in edge.properties.items())}
        for edge in shown
    }
    _removable(space, rows, len(edges), space.upkeep.remove_stale, "stale")


def orphans(space: Space) -> None:
    st.caption("No document in force mentions these nodes. Removing one also removes the stale edges that end at it.")
    if not (nodes := space.upkeep.orphans()):
        st.success("There are no orphans.", icon=":material/check:")
        return
    shown = nodes[page_of(len(nodes), _ROWS, key="orphans:page")]
    rows = {node.id: {"Name": node.name, "Type": node.type} for node in shown}
    _removable(space, rows, len(nodes), space.upkeep.remove_orphans, "orphans")


def outdated(space: Space, total: int) -> None:
    st.caption(
        "These were read with another schema, prompt or model than the space has now. Their facts still stand. "
        "Reading them again uses the stored text, and the results wait in Review."
    )
    if not total:
        st.success("Every document was read the way the space reads now.", icon=":material/check:")
        return
    found = space.upkeep.outdated(limit=_ROWS)
    waiting = space.stores.tasks.open_for([item.document for item in found])
    rows = [
        {"Document": id, "Read by": model, "Why": reason, "Now": "in review" * (id in waiting)}
        for id, _, model, reason in found
    ]
    chosen = [found[number].document for number in _table(space, rows, "outdated")]
    if total > len(found):
        st.caption(f"These are the first {len(found):,} of {total:,}.")
    label = f"Read {len(chosen)} again" if chosen else f"Read all {total:,} again"
    with st.container(horizontal=True, vertical_alignment="center"):
        asked = st.button(label, type="primary")
        st.caption(f"They will be read by **{plain(space.pipeline().model)}**. Any that is in review is passed over.")
    if asked:
        _reread(space, chosen)
    if asked or waiting:
        link("review", "Go to Review")


def _reread(space: Space, documents: Sequence[str]) -> None:
    bar = st.progress(0.0, "Reading…")

    def show(now: Progress) -> None:
        bar.progress(min(now.chunks_done / max(now.chunks, 1), 1.0), f"Reading: {now.chunks_done:,} chunks done")

    results = space.reread(documents or None, progress=Progress(show))
    bar.empty()
    failed = [result for result in results if not result.ok]
    st.info(f"Now waiting for review: {sum(result.outcome == 'in_review' for result in results):,}.")
    for result in failed[:5]:
        st.error(plain(f"{result.document}: {result.message}"))
    if len(failed) > 5:
        st.error(f"{len(failed) - 5:,} more failed.")


def _removable(
    space: Space, rows: Mapping[T, Mapping[str, object]], total: int, remove: Callable[[list[T] | None], Plan], key: str
) -> None:
    left, right = st.columns([3, 2], gap="medium")
    with left:
        subjects = list(rows)
        chosen = [subjects[number] for number in _table(space, list(rows.values()), key)]
        label = f"Remove {len(chosen)} selected" if chosen else f"Remove all {total:,}"
        action(label, partial(remove, chosen or None), key=f"{key}:remove", primary=True)
    with right:
        if chosen:
            st.markdown("##### Where it came from")
            sources(space, space.explore.evidence(chosen[-1]).past, key=f"{key}:sources")
        else:
            st.caption("Tick a row to see where it came from.")


def _table(space: Space, rows: Sequence[Mapping[str, object]], key: str) -> list[int]:
    """The positions that are ticked. They are forgotten when the rows may be others."""
    stamp = f"{key}:{space.name}:{space.stores.ledger.head()}:{st.session_state.get(f'{key}:page')}"
    event = st.dataframe(rows, hide_index=True, key=stamp, on_select="rerun", selection_mode="multi-row")
    return [number for number in event["selection"]["rows"] if number < len(rows)]
