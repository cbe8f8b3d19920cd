"""A plan before it is executed: its difference as a graph, and the candidates that it came from."""

from collections import defaultdict

import streamlit as st

from curator import configuration
from curator.app.navigation import link
from curator.app.session import remembered
from curator.app.text import plain
from curator.model.candidates import Candidate
from curator.model.extraction import Extraction
from curator.model.plan import Plan
from curator.space import Space
from curator.views.picture import diff_picture

from . import evidence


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
    reasons = defaultdict(list)
    for issue in extraction.issues:
        reasons[issue.candidate].append(issue.message)
    valid = {candidate.key for candidate in (*extraction.entities, *extraction.relations)}
    names = {key: entity.name for key, entity in extraction.all_entities.items()}

    def row(candidate: Candidate, **own: object) -> dict[str, object]:
        why = " ".join(reasons[candidate.key])
        return {
            "Status": "valid" if candidate.key in valid else "dropped" if why else "repeat",
            **own,
            "Reason": why,
            "Confidence": candidate.confidence,
            "Properties": ", ".join(f"{name}: {value}" for name, value in candidate.properties.items()),
            "Quote": candidate.evidence.quote if candidate.evidence else candidate.quote,
        }

    relations = [
        row(r, Source=names.get(r.source, r.source), Relation=r.type, Target=names.get(r.target, r.target))
        for r in extraction.all_relations.values()
    ]
    entities = [row(e, Name=e.name, Type=e.type) for e in extraction.all_entities.values()]
    st.caption("Candidates are all that the extractor proposed. Only the valid ones enter the plan.")
    for title, rows in (("Relations", relations), ("Entities", entities)):
        counts = [sum(row["Status"] == status for row in rows) for status in ("valid", "dropped")]
        st.markdown(f"**{title}**: {counts[0]} valid, {counts[1]} dropped")
        if rows:
            st.dataframe(sorted(rows, key=lambda row: row["Status"] != "dropped"), hide_index=True, placeholder="")
    for message in reasons[None][:20]:
        st.caption(plain(message))
