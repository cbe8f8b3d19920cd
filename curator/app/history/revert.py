"""The way back to an earlier revision: first the preview, then the change."""

import streamlit as st

from curator.model.errors import CuratorError
from curator.model.ledger import Revision
from curator.model.plan import Plan, Result
from curator.space import Space

from ..documents.options import stale_policy
from ..navigation import go
from ..plans import preview
from ..session import remembered
from ..text import plain

_DONE = "history:reverted"


def show(space: Space, wanted: Revision, current: Revision) -> None:
    if wanted.number == current.number:
        st.info("This is the current revision. Choose an earlier one to return to it.")
        return
    stale = "keep" if "RETRACTED" in (wanted.status, current.status) else stale_policy()
    inputs = wanted.document, wanted.number, stale
    plan = remembered("history:plan", lambda: space.revert(wanted.document, wanted.number, stale=stale), *inputs)
    if plan.preview is None or plan.preview.idle:
        st.info(f"There is nothing to revert. {plain(plan.summary)}")
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        # The buttons hold the plan that was shown, so a document that has moved on since is refused.
        st.button(f"Revert to revision {wanted.number}", type="primary", on_click=_deliver, args=(space, plan, False))
        st.button("Send to Review", on_click=_deliver, args=(space, plan, True))
        st.caption(f"Reverting writes revision {current.number + 1}, and the history keeps the others.")
    preview.show(space, plan)


def outcome() -> None:
    """Says what became of the last click."""
    result: Result | None = st.session_state.pop(_DONE, None)
    with st.container():
        if result and result.task:
            go("review", task=result.task)
        elif result and result.ok:
            st.success(plain(" ".join([f"Revision {result.revision} is in force.", result.message, *result.surprises])))
        elif result:
            st.error(plain(result.message))


def _deliver(space: Space, plan: Plan, review: bool) -> None:
    try:
        [result] = space.importer.deliver([plan], review=review)
    except CuratorError as error:
        result = Result.failure(plan.document, error)
    st.session_state[_DONE] = result
    if result.ok:
        st.query_params.pop("revision", None)
