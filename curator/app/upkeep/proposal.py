"""An upkeep plan on its way: previewed in a dialog, executed, and then offered for undoing."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from curator.model.errors import CuratorError
from curator.model.plan import Plan, Result
from curator.space import Space

from ..plans import preview
from ..text import plain

_PLAN, _OUTCOME, _COUNT = "upkeep:plan", "upkeep:outcome", "upkeep:proposals"
_LISTED = 8


def propose(make: Callable[[], Plan]) -> None:
    """For a button's `on_click`. The run that follows shows the plan, or why there is none."""
    st.session_state[_COUNT] = proposals() + 1
    try:
        st.session_state[_PLAN] = make()
    except CuratorError as error:
        st.session_state[_OUTCOME] = Result.failure(None, error)


def proposals() -> int:
    """How many plans this session has asked for."""
    return int(st.session_state.get(_COUNT, 0))


def action(label: str, make: Callable[[], Plan], *, key: str, help: str | None = None, primary: bool = False) -> None:
    st.button(label, key=key, help=help, type="primary" if primary else "secondary", on_click=propose, args=(make,))


def show(space: Space) -> None:
    """Call this once a run, where the outcome of the last plan should stand."""
    # The container is there in every run, so that what follows it is not drawn anew.
    with st.container():
        if result := st.session_state.pop(_OUTCOME, None):
            _outcome(space, result)
    with st.container(key="upkeep-dialog"):
        if (plan := st.session_state.get(_PLAN)) and plan.space == space.name:
            _preview(space, plan)


def _outcome(space: Space, result: Result) -> None:
    if not result.ok:
        st.error(plain(result.message), icon=":material/error:")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.success(plain(" ".join([f"Done. {result.message}", *result.surprises[:_LISTED]])), icon=":material/check:")
        if result.operation:
            action("Undo", partial(space.upkeep.undo, result.operation), key="upkeep:undo-last")


def _discard() -> None:
    st.session_state.pop(_PLAN, None)


@st.dialog("Preview", width="large", on_dismiss=_discard)
def _preview(space: Space, plan: Plan) -> None:
    preview.show(space, plan, key=f"upkeep:preview:{plan.id}")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        reason = st.text_input("Reason (optional)", max_chars=500, key=f"reason:{plan.id}") if plan.rulings else ""
        executed, discarded = st.button("Execute the plan", type="primary"), st.button("Discard")
    if executed:
        rulings = tuple(ruling.replace(reason=reason.strip() or ruling.reason) for ruling in plan.rulings)
        try:
            [st.session_state[_OUTCOME]] = space.execute([plan.replace(rulings=rulings)])
        except CuratorError as error:
            st.session_state[_OUTCOME] = Result.failure(None, error)
    if executed or discarded:
        _discard()
        st.rerun()
