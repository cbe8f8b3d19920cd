"""One operation: how far it came, its stored plan, and the ways to finish it or give it up."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import streamlit as st

from curator.model.errors import CuratorError
from curator.model.plan import Operation, Plan, PlanKind, Result, Stage
from curator.space import Space

from ..navigation import link
from ..text import plain, when


class Meaning(NamedTuple):
    word: str
    colour: str
    sentence: str


STAGES: dict[Stage, Meaning] = {
    "PREPARED": Meaning("Prepared", "orange", "The plan is stored. It is not in effect yet."),
    "GRAPH_APPLIED": Meaning("Graph written", "orange", "The graph is written, but the change is not on record yet."),
    "STATE_COMMITTED": Meaning("Committed", "orange", "The change is in effect, and only the last mark is missing."),
    "COMPLETED": Meaning("Completed", "green", "The graph is written and the change is on record."),
    "FAILED": Meaning("Failed", "red", "The change is not in effect. Resume tries the stored plan again."),
    "ABANDONED": Meaning("Abandoned", "gray", "It was given up, and whatever it had written was put back."),
}
KINDS: dict[PlanKind, str] = {
    "INGESTION": "Import",
    "RETRACTION": "Retraction",
    "UPKEEP": "Upkeep",
    "NO_OP": "No change",
}
_OUTCOME = "operations:outcome"
_LISTED = 10


def attention(space: Space, waiting: int) -> None:
    """What became of the last click, and what still needs one."""
    with st.container():
        results: Sequence[Result] = st.session_state.pop(_OUTCOME, ())
        for result in sorted(results, key=lambda result: result.ok)[:_LISTED]:
            words = ": ".join(filter(None, (result.document, result.message)))
            (st.success if result.ok else st.error)(plain(words))
        if waiting:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.warning(
                    f"Failed, interrupted or still running: {waiting:,}. Their plans are stored, so nothing is lost."
                )
                st.button("Resume all", type="primary", on_click=_act, args=(space.recover,))


def show(space: Space, operation: Operation) -> None:
    meaning, id = STAGES[operation.stage], operation.id
    with st.container(border=True):
        title = " of ".join(filter(None, (KINDS[operation.kind], operation.document)))
        st.markdown(f"**{plain(title)}** &nbsp; :{meaning.colour}-badge[{meaning.word}] &nbsp; {meaning.sentence}")
        if operation.error:
            (st.error if operation.stage == "FAILED" else st.caption)(plain(operation.error))
        st.markdown(f"**The stored plan:** {plain(operation.summary)}")
        plan = space.operations.plan(id)
        lines = _described(plan) if plan else ["It was erased with its document."]
        if more := [line for line in lines if line not in operation.summary]:
            st.text("\n".join(more))
        with st.container(horizontal=True, vertical_alignment="center"):
            if operation.stage not in ("COMPLETED", "ABANDONED"):
                resume = (lambda: [space.operations.resume(id)],)
                st.button("Resume", key=f"resume:{id}", on_click=_act, args=resume, help="No model is called.")
            if operation.stage == "FAILED":
                with st.popover("Abandon"):
                    st.write("The stored plan is given up for good, and what it wrote is put back.")
                    st.button("Abandon it", key=f"abandon:{id}", on_click=_act, args=(lambda: _abandon(space, id),))
            if operation.document and space.stores.ledger.documents([operation.document]):
                link("history", "The document's history", document=operation.document)
            st.caption(plain(f"Operation {id} · {meaning.word.lower()} since {when(operation.updated_at)}"))


def _described(plan: Plan) -> list[str]:
    lines = [plan.note] if plan.note else []
    if plan.document:
        lines.append(
            f"Made at {when(plan.made_at)}, " + (f"on revision {plan.base}." if plan.base else "for a new document.")
        )
    if extraction := plan.extraction:
        stale = "stays, marked stale" if plan.request.stale == "keep" else "is removed"
        lines.append(
            f"Read by {extraction.model}. Entities: {len(extraction.identities)}. Relations: {len(extraction.triples)}."
        )
        lines += [f"An edge that loses its last source {stale}."] if plan.base else []
    if plan.reviewer:
        lines.append(f"Accepted in review by {plan.reviewer}.")
    decisions = [*plan.decisions, *plan.rulings]
    lines += map(str, decisions[:_LISTED])
    return lines + ([f"And {len(decisions) - _LISTED:,} more decisions."] if len(decisions) > _LISTED else [])


def _abandon(space: Space, id: str) -> list[Result]:
    return [Result(space.operations.abandon(id).document, "skipped", "Abandoned. What it had written was put back.")]


def _act(action: Callable[[], Sequence[Result]]) -> None:
    try:
        st.session_state[_OUTCOME] = action()
    except CuratorError as error:
        st.session_state[_OUTCOME] = [Result.failure(None, error)]
