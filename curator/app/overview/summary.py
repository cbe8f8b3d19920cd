"""A space at a glance: its size, its busiest part, what needs attention, and what it has cost."""

from collections.abc import Mapping

import streamlit as st

from curator import configuration
from curator.app import words
from curator.app.canvas import canvas
from curator.app.documents import listing, runs
from curator.app.navigation import link
from curator.app.session import remembered
from curator.app.text import plain
from curator.evaluation.quality import describe
from curator.lifecycle.conflicts import conflicts
from curator.space import Space
from curator.views.picture import Picture, graph_picture

_HUBS = 30
# The tab of the Upkeep page: the words for one, and for several.
_UPKEEP = {
    "conflicts": ("conflict between sources", "conflicts between sources"),
    "stale": ("stale edge, with no source now", "stale edges, with no source now"),
    "orphans": ("node that no document mentions", "nodes that no document mentions"),
    "outdated": ("document read with older settings", "documents read with older settings"),
}


def counts(found: Mapping[str, int], waiting: int) -> None:
    shown = {
        "Documents": found["documents"],
        "Nodes": found["nodes"],
        "Edges": found["supported"],
        "In review": waiting,
    }
    for column, (label, number) in zip(st.columns(len(shown)), shown.items(), strict=True):
        column.metric(label, f"{number:,}", border=True)


def graph(space: Space, nodes: int) -> None:
    picture = remembered("busiest", lambda: _busiest(space, nodes))
    if not picture.nodes:
        st.info("The graph has no edges. It gains them when a document that states facts is accepted.")
        link("documents", "Add documents")
        return
    selection = canvas(picture, key=f"overview-{space.name}", height=480)
    if selection is None:
        link("graph", "Explore the graph, and see where each fact comes from")
        return
    ends = {line.id: line.source for line in picture.edges}
    node = next(dot for dot in picture.nodes if dot.id == ends.get(selection.id, selection.id))
    link("graph", f"Open {plain(node.label)} in the graph, with its sources", node=node.id)


def _busiest(space: Space, total: int) -> Picture:
    ids = [id for id, _ in space.stores.graph.hubs(space.name, _HUBS)]
    nodes, schema = space.graph.nodes(ids), space.schema
    edges = [e for e in space.graph.edges(ids) if e.status == "supported"]
    disputed = [edge.key for conflict in conflicts(edges, schema) for edge in conflict.edges]
    picture = graph_picture(
        nodes.values(), edges, disputed=disputed, types=schema.entities if schema else (), limit=_HUBS
    )
    left_out = f"Showing the {len(nodes)} most connected of {total:,} nodes." if total > len(nodes) else ""
    return picture._replace(left_out=left_out)


def attention(space: Space, waiting: int) -> None:
    st.subheader("Needs attention")
    items: list[tuple[int, tuple[str, str], str, dict[str, str]]] = []
    if (run := runs.current(space)) and not run.finished():
        link("documents", "An extraction is running")
    elif run:
        items += [
            (len(run.plans), ("plan is ready to execute", "plans are ready to execute"), "documents", {}),
            (
                sum(not r.ok for r in run.results),
                ("failure in the last run", "failures in the last run"),
                "documents",
                {},
            ),
        ]
    task = {"task": space.reviews.query(limit=1)[0].id} if waiting == 1 else {}
    partial = sum(listing.status(entry.state) == "Partial" for entry in listing.entries(space))
    items += [
        (waiting, ("change waits in Review", "changes wait in Review"), "review", task),
        (len(space.operations.recoverable()), ("unfinished operation", "unfinished operations"), "operations", {}),
        (
            partial,
            ("document was read only in part", "documents were read only in part"),
            "documents",
            {"status": "partial"},
        ),
    ]
    upkeep = remembered("attention", space.upkeep.attention, space.variant, space.settings)
    items += [(upkeep.get(tab, 0), said, "upkeep", {"tab": tab}) for tab, said in _UPKEEP.items()]
    for number, said, page, query in items:
        if number:
            with st.container(border=True):
                link(page, f"**{number:,}** {said[number != 1]} →", **query)
    if not any(item[0] for item in items):
        st.markdown("Nothing at present.")
        link("documents", "Add documents")


def extractor(space: Space) -> None:
    used = configuration.in_use(space.settings, space.variant)
    st.subheader(f"Read by {plain(words.extractor(used))}")
    st.markdown(f"{plain(describe(used.kind))} {plain(used.destination)}")
    link("settings", f"{'Change the model' if used.kind == 'llm' else 'Choose a stronger extractor'}")


def measures(space: Space) -> None:
    totals = space.stores.measures.totals()
    issues = {name.removeprefix("issue:"): int(count) for name, count in totals.items() if name.startswith("issue:")}

    def total(name: str) -> str:
        return f"{totals.get(name, 0):,.0f}"

    reading = {
        "Chunks read": total("chunks_read"),
        "Chunks from the cache": total("chunks_cached"),
        "Model calls": total("model_calls"),
        "Model time": f"{totals.get('model_seconds', 0):,.1f} s",
        "Prompt tokens": total("prompt_tokens"),
        "Reply tokens": total("completion_tokens"),
    }
    cost = configuration.cost(space.settings, totals.get("prompt_tokens", 0), totals.get("completion_tokens", 0))
    if cost is not None:
        reading["Cost at your present prices"] = f"{cost:,.4f}"
    writing = {
        "Names matched to a known node": total("registry_hits"),
        "Names that made a new node": total("registry_misses"),
        "Names that fitted several nodes": f"{issues.get('AMBIGUOUS_NAME', 0):,}",
        "Documents sent again unchanged": total("no_ops"),
        "Waits for another writer": total("lock_conflicts"),
    }
    by_cause = {words.issue(code): f"{count:,}" for code, count in sorted(issues.items(), key=lambda item: -item[1])}
    st.subheader("Measures", help="Totals since the space was made. A chunk is a piece of text that is read at once.")
    groups = {"Reading": reading, "Writing": writing, "Left out or not read": by_cause or {"None": ""}}
    for column, (title, rows) in zip(st.container(key="measures").columns(3), groups.items(), strict=True):
        lines = "".join(f"\n| {plain(name)} | {value} |" for name, value in rows.items())
        column.markdown(f"| {title} | |\n|---|--:|{lines}")
