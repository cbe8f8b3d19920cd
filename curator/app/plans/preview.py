"""The one preview of a plan, whether it adds, retracts, reverts or tidies. Each page brings its own buttons."""

from collections import Counter

import streamlit as st

from curator.app.canvas import canvas
from curator.app.components import component
from curator.app.history.textdiff import diff_html
from curator.app.session import remembered
from curator.app.text import plain
from curator.model.extraction import Extraction
from curator.model.plan import Plan, Preview
from curator.space import Space
from curator.views.picture import MAX_NODES, Picture, diff_picture
from curator.views.tables import cell

from . import evidence, factless

_TABLES = (("relation", "Relations", ("source", "type", "target")), ("entity", "Entities", ("name", "type")))
_LISTED = 5


def show(space: Space, plan: Plan, *, key: str = "plan") -> None:
    subject = f"**{plain(plan.document)}**:" if plan.document and not plan.note else f"**{plain(plan.note)}**"
    if plan.preview is None or plan.preview.idle:
        st.markdown(f"**{plain(plan.document)}**: " * bool(plan.document) + plain(plan.summary))
        return
    st.markdown(f"{subject} {plain(plan.summary)} :gray[Nothing has changed yet.]")
    _warnings(space, plan, plan.preview)
    if plan.document is None:
        return _upkeep(space, plan, key)
    view = "Plan"
    if extraction := plan.extraction:
        views = ["Plan", *["Text changes"] * bool(plan.base), "Candidates"]
        view = st.segmented_control("Preview", views, default=view, required=True, label_visibility="collapsed")
        if view == "Candidates":
            return _candidates(extraction)
        if view == "Text changes":
            return _text_changes(space, plan, extraction)
    texts = [evidence.planned(plan)] if extraction else []
    if plan.base:
        texts.append(remembered("quotes", lambda: evidence.in_force(space, str(plan.document)), plan.document))
    return evidence.show(picture(space, plan), texts, key=key)


def picture(space: Space, plan: Plan, *, limit: int = MAX_NODES, pending: bool = True, banner: str = "") -> Picture:
    disputed = [edge.key for conflict in (plan.preview.conflicts if plan.preview else ()) for edge in conflict.edges]
    types = space.schema.entities if space.schema else ()
    return diff_picture(plan.diff, pending=pending, banner=banner, disputed=disputed, types=types, limit=limit)


def _warnings(space: Space, plan: Plan, preview: Preview) -> None:
    if not plan.replay and (reason := factless.why(space, plan)):
        factless.advise(reason, "Then send this plan to Review, and read it again there.")
    if plan.extraction and space.stores.tasks.open_for([str(plan.document)]):
        st.info("Another change to this document waits in Review. Executing this plan leaves that one outdated.")
    for issue in plan.errors[:_LISTED]:
        st.warning(f"Left out: {plain(issue.message)}")
    for conflict in preview.conflicts[:_LISTED]:
        targets = " and ".join(preview.names[edge.target] for edge in conflict.edges)
        said = plain(f"{preview.names[conflict.source]} {conflict.type} {targets}")
        st.warning(f"Sources would disagree: {said}. The schema allows one, so you would settle it in Upkeep.")
    if (more := len(preview.conflicts) - _LISTED) > 0:
        st.caption(f"More conflicts: {more:,}.")


def _upkeep(space: Space, plan: Plan, key: str) -> None:
    if plan.diff.nodes:
        drawn = picture(space, plan, limit=80)
        canvas(drawn, key=key, height=360)
        for dot in [dot for dot in drawn.nodes if dot.kind == "changed" and dot.details][:_LISTED]:
            st.caption(f"**{plain(dot.label)}**: {plain('; '.join(dot.details))}")
    if len(plan.rulings) > 1:
        more = [f"and {len(plan.rulings) - _LISTED:,} more"] if len(plan.rulings) > _LISTED else []
        st.caption(plain("; ".join([*map(str, plan.rulings[:_LISTED]), *more])))


def _text_changes(space: Space, plan: Plan, extraction: Extraction) -> None:
    old, new = space.history.revision(extraction.document.id, plan.base).text or "", extraction.document.text
    if old == new:
        st.info("The text stays the same.")
        return
    html = remembered("plan:text", lambda: diff_html(old, new), plan.id)
    component("text")(key="plan-text-changes", data={"html": html, "height": evidence.HEIGHT})


def _candidates(extraction: Extraction) -> None:
    found = sorted(extraction.candidate_rows(), key=lambda row: row["verdict"] != "dropped")
    st.caption("Candidates are all that the extractor proposed. Only the valid ones enter the plan.")
    for kind, title, own in _TABLES:
        columns = ("verdict", *own, "reason", "confidence", "properties", "quote")
        rows = [{name.title(): cell(row[name]) for name in columns} for row in found if row["kind"] == kind]
        counts = Counter(row["Verdict"] for row in rows)
        st.markdown(f"**{title}**: {counts['valid']} valid, {counts['dropped']} dropped")
        if rows:
            st.dataframe(rows, hide_index=True)
    for issue in [issue for issue in extraction.issues if issue.candidate is None][:20]:
        st.caption(plain(issue.message))
