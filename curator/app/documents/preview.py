"""A plan before it is executed: its difference as a graph, and the candidates that it came from."""

from collections import Counter

import streamlit as st

from curator import configuration
from curator.app.navigation import link
from curator.app.session import remembered
from curator.app.text import plain
from curator.model.extraction import Extraction
from curator.model.plan import Plan
from curator.space import Space
from curator.views.picture import diff_picture
from curator.views.tables import cell

from . import evidence

_TABLES = (("relation", "Relations", ("source", "type", "target")), ("entity", "Entities", ("name", "type")))


def show(space: Space, plan: Plan) -> None:
    st.markdown(f"**{plain(plan.document)}**: {plain(plan.summary)}")
    if plan.preview is None or plan.preview.idle:
        return
    if plan.extraction and not plan.extraction.statements and not plan.errors:
        nothing_found(space)
    if plan.extraction and space.stores.tasks.open_for([str(plan.document)]):
        st.info("Another change to this document waits in Review. Executing this plan leaves that one outdated.")
    for issue in plan.errors[:5]:
        st.warning(f"Left out: {plain(issue.message)}")
    names = plan.preview.names
    for conflict in plan.preview.conflicts[:5]:
        targets = " and ".join(names[edge.target] for edge in conflict.edges)
        said = plain(f"{names[conflict.source]} {conflict.type} {targets}")
        st.warning(f"Sources would disagree: {said}. The schema allows one, so you would settle it in Upkeep.")
    view = "Plan"
    if plan.extraction:
        views = ["Plan", "Candidates"]
        view = st.segmented_control("Show", views, default=view, required=True, label_visibility="collapsed")
    if view == "Candidates" and plan.extraction:
        _candidates(plan.extraction)
        return
    schema = space.schema
    disputed = [edge.key for conflict in plan.preview.conflicts for edge in conflict.edges]
    picture = diff_picture(plan.diff, disputed=disputed, types=schema.entities if schema else ())
    texts = [evidence.planned(plan)] if plan.extraction else []
    if plan.base:
        texts.append(remembered("quotes", lambda: evidence.in_force(space, str(plan.document)), plan.document))
    evidence.show(picture, texts, key="plan")


def nothing_found(space: Space) -> None:
    offline = configuration.in_use(space.settings, space.variant).kind == "rules"
    why = " The built-in extractor finds one only where a sentence uses the schema's phrases." if offline else ""
    st.info(f"No relation of this space's schema was found.{why}")
    with st.container(horizontal=True):
        link("schema", "Fit the schema to your text")
        if offline:
            link("settings", "Connect a language model")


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
