"""Choosing a document and one of its revisions, and what that revision said."""

from collections.abc import Sequence

import streamlit as st

from curator.model.ledger import Revision
from curator.space import Space
from curator.views.highlight import Span
from curator.views.tables import cell

from ..navigation import link
from ..session import remembered
from ..text import marked_text, plain, when
from . import changes, revert

_VIEWS = ("Changes", "Text and facts", "Revert")


def choose_document(space: Space) -> str | None:
    """The one in the address, or else the one that changed last."""
    ledger = space.stores.ledger
    ids = remembered("history:documents", lambda: sorted([*ledger.ids(), *ledger.ids("RETRACTED")]))
    if not ids:
        st.info("Each version of a document is kept here, to compare and to return to. This space has none yet.")
        link("documents", "Add documents")
        return None
    if (wanted := st.query_params.get("document")) not in ids:
        if wanted:
            st.warning(f"This space has no document called {plain(wanted)}. Choose another.")
        recent = (operation.document for operation in space.operations.query(["COMPLETED"], limit=20))
        wanted = next((id for id in recent if id in ids), ids[0])
        _open(document=wanted)
    st.session_state["history:document"] = wanted
    with st.container(horizontal=True, vertical_alignment="bottom"):
        document = st.selectbox(
            "Document",
            ids,
            key="history:document",
            on_change=lambda: _open(document=st.session_state["history:document"]),
        )
        link("documents", "Open in Documents", document=document)
    return document


def show(space: Space, document: str) -> None:
    revert.outcome()
    revisions = {revision.number: revision for revision in reversed(space.history.revisions(document))}
    current = revisions[max(revisions)]
    st.dataframe(_rows(list(revisions.values())), hide_index=True, height="content" if len(revisions) < 5 else 180)
    st.session_state["history:revision"] = {str(n): n for n in revisions}.get(
        st.query_params.get("revision", ""), current.number
    )
    with st.container(horizontal=True, vertical_alignment="bottom"):
        number = st.selectbox(
            "Revision",
            list(revisions),
            key="history:revision",
            on_change=lambda: _open(document=document, revision=str(st.session_state["history:revision"])),
            width=160,
        )
        key = f"history:view:{current.number}"
        first = "Changes" if len(revisions) > 1 else "Text and facts"
        view = st.segmented_control("Show", _VIEWS, default=first, required=True, key=key)
        old = number - 1
        if view == "Changes":
            others = [other for other in (*revisions, 0) if other != number]
            old = st.selectbox(
                "Compared with",
                others,
                index=others.index(old),
                format_func=lambda other: f"Revision {other}" if other else "Nothing",
                key=f"history:against:{document}:{number}",
                width=200,
            )
    if view == "Changes":
        changes.compare(space, document, old, number)
    elif view == "Revert":
        revert.show(space, revisions[number], current)
    else:
        _facts(space, space.history.revision(document, number))


def _open(**wanted: str) -> None:
    st.query_params.pop("revision", None)
    st.query_params.update(wanted)


def _rows(newest_first: Sequence[Revision]) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = [
        {
            "Revision": str(revision.number),
            "State": _state(revision, revision is newest_first[0]),
            "Committed": revision.committed_at and when(revision.committed_at),
            "Edges withdrawn": str(len(revision.replaced)),
            "Read by": revision.model or "",
            "Source time": when(revision.source_time) if revision.source_time else "",
            "Version": revision.version or "",
            "Batch": revision.batch or "",
        }
        for revision in newest_first
    ]
    used = [name for name in rows[0] if any(row[name] for row in rows)]
    return [{name: row[name] for name in used} for row in rows]


def _state(revision: Revision, current: bool) -> str:
    if revision.status == "RETRACTED":
        return "Retracted"
    return ("In force" if current else "Replaced") + (", partly read" if revision.gaps else "")


def _facts(space: Space, revision: Revision) -> None:
    if revision.text is None:
        reason = "retracted the document" if revision.status == "RETRACTED" else "was purged"
        st.info(f"This revision {reason}, so it has no text and no facts.")
        return
    claims = [c for c in space.stores.ledger.claims_by([revision.document], "in_force", revision.commit) if c.target]
    # A partial revision leaves older claims in force, whose places are in an older text.
    spans = [Span(c.start, c.end) for c in claims if c.revision == revision.number and c.start is not None and c.end]
    left, right = st.columns(2)
    with left:
        marked_text(revision.text, spans, key="history:facts")
    rows = [
        {"Source": row["source"], "Relation": row["type"], "Target": row["target"], "Quote": row["quote"] or ""}
        | {"Properties": cell(row["properties"]), "Revision": row["revision"]}
        for row in space.sources.rows(claims)
    ]
    if rows:
        right.dataframe(rows, hide_index=True)
    else:
        right.info("No relation was found in this revision.")
