"""A run on the page: its progress, then its plans or its results."""

from collections import Counter
from collections.abc import Sequence

import streamlit as st

from curator import configuration
from curator.app.navigation import go, link
from curator.app.plans import factless, preview
from curator.app.text import plain
from curator.model.document import Document
from curator.model.errors import OutdatedError
from curator.model.extraction import errors
from curator.model.plan import Plan, Result
from curator.space import Space

from . import runs

_OUTCOMES = {"ingested": "in the graph now", "in_review": "waiting in review"}
_MOST_LINES = 8


def begin(space: Space, work: runs.Work, documents: Sequence[Document] = ()) -> None:
    run = runs.start(space, work, documents)
    st.session_state["runs"] = st.session_state.get("runs", 0) + 1  # In their keys, it empties the inputs.
    # A quick run needs no progress bar.
    if run.finished(within=1.0):
        _arrive(space, run)
    st.rerun()


def show(space: Space) -> bool:
    """Draws the space's run, if it has one. True while that needs the page to itself."""
    if (run := runs.current(space)) is None:
        return False
    if not run.finished():
        _progress(space, run)
        return True
    if run.plans:
        _plans(space, run)
        return True
    # Streamlit forgets a widget's key once the person has been elsewhere, and good news need not wait for them.
    seen, place = st.session_state.get("run:seen", (None, None)), st.query_params.get("document")
    returned = seen[0] is run and (seen[1] != place or "run:dismiss" not in st.session_state)
    if returned and all(result.ok for result in run.results):
        runs.dismiss(space)
        return False
    st.session_state["run:seen"] = run, place
    with st.container(border=True):
        results(run.results, cancelled=run.progress.cancelled)
        if reason := _why_no_facts(space, run):
            waits = any(result.task for result in run.results)
            then = "select the documents in Review" if waits else "open Outdated documents in Upkeep"
            factless.advise(reason, f"Then {then}, and read them again.")
        with st.container(horizontal=True, vertical_alignment="center"):
            if run.failed:
                if st.button("Try the failed ones again"):
                    begin(space, run.work, run.failed)
                st.caption(plain(configuration.in_use(space.settings, space.variant).destination), width="content")
                link("settings", "Settings")
            if any(result.task for result in run.results):
                link("review", "Go to Review")
            if any(result.outcome == "ingested" for result in run.results):
                link("graph", "See the graph")
            st.button("Dismiss", key="run:dismiss", on_click=runs.dismiss, args=(space,), type="tertiary")
    return False


def results(found: Sequence[Result], *, cancelled: bool = False) -> None:
    counts = Counter(result.outcome for result in found)
    tally = ", ".join(f"{count:,} {_OUTCOMES.get(outcome, outcome)}" for outcome, count in counts.items())
    st.markdown(f"**{'Cancelled' if cancelled else 'Done'}: {tally or 'there was nothing to do'}.**")
    ordered = sorted(found, key=lambda result: (result.ok, result.outcome == "unchanged"))
    messages = [(result, " ".join([result.message, *result.surprises])) for result in ordered]
    if len(found) > _MOST_LINES:
        rows = [{"Document": r.document, "Outcome": r.outcome.replace("_", " "), "Message": m} for r, m in messages]
        st.dataframe(rows, hide_index=True)
        return
    for result, message in messages:
        named = result.document is None or message.startswith(result.document)
        line = plain(message) if named else f"**{plain(result.document)}**: {plain(message)}"
        if result.outcome == "in_review":
            line += " :gray[Not in effect until it is accepted.]"
        (st.markdown if result.ok else st.error)(line)


@st.fragment(run_every=0.7)
def _progress(space: Space, run: runs.Run) -> None:
    if run.finished():
        _arrive(space, run)
        st.rerun()
    progress = run.progress
    text = f"Read {progress.chunks_done:,} of {progress.chunks:,} chunks"
    if progress.documents_done:
        text += f" so far. {progress.documents_done:,} of {progress.documents:,} documents are done"
    with st.container(border=True):
        st.progress(min(1.0, progress.chunks_done / (progress.chunks or 1)), f"{text}.")
        if progress.cancelled:
            st.caption("Stopping, once the calls under way have answered.")
        else:
            st.caption("You can visit other pages meanwhile. If you cancel, a model's replies so far are kept.")
        st.button("Cancel", on_click=progress.cancel, disabled=progress.cancelled)


def _arrive(space: Space, run: runs.Run) -> None:
    """Leads whoever watched the run on to Review, unless there is something to read here first."""
    tasks = [result.task for result in run.results if result.task]
    smooth = all(result.outcome in ("in_review", "unchanged") for result in run.results)
    if tasks and smooth and not (run.plans or _why_no_facts(space, run)):
        runs.dismiss(space)
        if len(tasks) == 1:
            go("review", task=tasks[0])
        go("review")


def _why_no_facts(space: Space, run: runs.Run) -> str:
    """If no text that the run read gave any, the reason for the first."""
    read = [result for result in run.results if result.outcome in ("in_review", "ingested")]
    if not (run.progress.chunks and read) or any(result.diff.edges or errors(result.issues) for result in read):
        return ""
    first = read[0]
    plan = space.reviews.get(first.task).plan if first.task else space.operations.plan(str(first.operation))
    reason = factless.why(space, plan) if plan else ""
    return f"{first.document}: {reason} The others gave no facts either." if reason and len(read) > 1 else reason


def _plans(space: Space, run: runs.Run) -> None:
    plans = run.plans
    if run.results:
        with st.container(border=True):
            results(run.results, cancelled=run.progress.cancelled)
    with st.container(horizontal=True, vertical_alignment="center"):
        label = "Execute the plan" if len(plans) == 1 else f"Execute the {len(plans)} plans"
        execute = st.button(label, type="primary")
        review = st.button("Send to Review", help="There you can correct each fact before it enters the graph.")
        discard = st.button("Discard", type="tertiary")
    if discard:
        runs.dismiss(space)
        st.rerun()
    if execute or review:
        _deliver(space, run, review=review)
        _arrive(space, run)
        st.rerun()
    by_document = {str(plan.document): plan for plan in plans}
    chosen = st.selectbox("Document", by_document) if len(plans) > 1 else str(plans[0].document)
    preview.show(space, by_document[chosen])


def _deliver(space: Space, run: runs.Run, *, review: bool) -> None:
    """A plan that has become outdated is made anew, and stays to be looked at again."""
    results = {result.document: result for result in run.results}
    again: list[Plan] = []
    for plan, result in zip(run.plans, space.importer.deliver(run.plans, review=review), strict=True):
        if isinstance(result.error, OutdatedError) and plan.extraction:
            again.append(space.refresh(plan))
            note = "It changed meanwhile, so here is its plan as things now stand."
            result = Result(plan.document, "skipped", note)
        results[plan.document] = result
    run.plans, run.results = again, list(results.values())
