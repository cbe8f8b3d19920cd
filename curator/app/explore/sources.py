"""Claims as quotes in their documents' text."""

from collections.abc import Sequence

import streamlit as st

from curator.model.document import place
from curator.model.ledger import Claim
from curator.queries.explore import Evidence
from curator.space import Space

from ..navigation import link
from ..text import plain, quote_in_text

_AT_ONCE = 3
_ENDINGS = {
    "replaced": "reworded by a later revision",
    "keep": "dropped by a later revision",
    "delete": "dropped by a later revision",
    "retracted": "document retracted",
}


def why(space: Space, evidence: Evidence, *, key: str) -> None:
    st.markdown("##### Why is this here?")
    if evidence.current:
        sources(space, evidence.current, key=f"{key}:current")
    else:
        st.caption("No document in force says so.")
    if evidence.past:
        title = f"Past sources ({len(evidence.past):,})"
        past = st.expander(title, expanded=not evidence.current, key=f"{key}:open", on_change="rerun")
        if past.open:
            with past:
                sources(space, evidence.past, key=f"{key}:past")


def sources(space: Space, claims: Sequence[Claim], *, key: str, at_once: int = _AT_ONCE) -> None:
    shown = st.session_state.get(f"{key}:shown", at_once)
    for number, claim in enumerate(claims[:shown]):
        source(space, claim, key=f"{key}:{number}")
    if len(claims) > shown:
        more = {f"{key}:shown": shown + 5}
        label = f"More sources ({len(claims) - shown:,})"
        st.button(label, key=f"{key}:more", type="tertiary", on_click=st.session_state.update, args=(more,))


def source(space: Space, claim: Claim, *, key: str) -> None:
    revision = space.history.revision(claim.document, claim.revision)
    notes = [f"revision {claim.revision}", place(revision.sections, claim.start), _ENDINGS.get(claim.ending or "")]
    if claim.confidence < 1:
        notes.append(f"confidence {claim.confidence:.2f}")
    if claim.assertion != "EXPLICIT":
        notes.append(claim.assertion.lower())
    with st.container(gap="xxsmall"):
        link("history", f"**{plain(claim.document)}**", document=claim.document, revision=str(claim.revision))
        st.caption(" · ".join(plain(note) for note in notes if note))
        if revision.text is None:
            st.caption("Its text was purged.")
        elif claim.start is None or claim.end is None:
            st.caption("It came with no quote.")
        else:
            quote_in_text(revision.text, claim.start, claim.end, key=key, height=130)
