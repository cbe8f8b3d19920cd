"""Draws values in Jupyter, offline. Beside each graph stands a table, which also shows where scripts cannot run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import singledispatch
from html import escape

from .exports.html import evidence
from .exports.snapshot import sources_of
from .lifecycle.conflicts import conflicts
from .model.candidates import Candidate, Issue
from .model.extraction import Extraction
from .model.graph import Edge, EdgeKey, Node
from .model.plan import Plan, Preview, Result, Results
from .model.review import OPEN, Task
from .space import Space
from .views.highlight import Quote
from .views.page import frame, page
from .views.picture import Picture, diff_picture, graph_picture
from .views.tables import change_rows, html_table

# A drawing is saved in the notebook, so it must stay small whatever the size of the space.
MOST_NODES = 80
MOST_QUOTES = 5
_CHANGES = ("change", "source", "type", "target", "values")


def draw(value: object) -> str:
    """The HTML for an extraction, a plan, a result, a list of results, a task or a space."""
    # The classes keep MathJax from taking the text between two dollar signs for a formula.
    return f'<div class="mathjax_ignore tex2jax_ignore">{_body(value)}</div>'


@singledispatch
def _body(value: object) -> str:
    return _line(repr(value))


@_body.register
def _extraction(extraction: Extraction) -> str:
    document, statements = extraction.document.id, extraction.statements
    nodes = [Node(one.key, one.type, one.name, one.aliases, {}) for one in extraction.identities]
    edges = [Edge(s.source, s.type, s.target, s.rank, "supported", s.properties, (document,)) for s in statements]
    picture = graph_picture(
        nodes, edges, words={"supported": "Found"}, banner="Candidates: in no graph yet", limit=MOST_NODES
    )
    quotes = _quotes(extraction, {node.id: node.id for node in nodes}, [edge.key for edge in edges])
    rows = [row for row in extraction.candidate_rows() if row["kind"] == "relation" or row["verdict"] == "dropped"]
    dropped = sum(row["verdict"] == "dropped" for row in rows)
    return (
        _line(f"Extraction of {document}", f"entities: {len(nodes)}, relations: {len(edges)}, left out: {dropped}")
        + _errors(extraction.errors)
        + _graph(picture, quotes, document)
        + html_table(rows, ("verdict", "name", "source", "type", "target", "properties", "quote", "reason"))
    )


@_body.register
def _plan(plan: Plan) -> str:
    return _line(f"Plan for {plan.document or plan.note}", plan.summary) + _preview(plan)


@_body.register
def _task(task: Task) -> str:
    status = task.status.replace("_", " ").lower()
    head = _line(f"Task {task.id}, version {task.version}: {status}", task.plan.summary)
    events = [event._asdict() | {"at": f"{event.at.astimezone():%Y-%m-%d %H:%M}"} for event in reversed(task.events)]
    banner = "" if task.status in OPEN else f"The plan as it was reviewed. The task is {status}."
    return head + _preview(task.plan, banner) + html_table(events, ("version", "action", "by", "reason", "at"))


@_body.register
def _result(result: Result) -> str:
    title = result.document or "Upkeep"
    head = _line(f"{title}: {result.outcome.replace('_', ' ')}", " ".join([result.message, *result.surprises]))
    waiting = "Preview: waiting for review" if result.outcome == "in_review" else ""
    picture = diff_picture(result.diff, pending=False, banner=waiting, limit=MOST_NODES)
    return head + _errors(result.issues) + _graph(picture, {}, title) + html_table(change_rows(result.diff), _CHANGES)


@_body.register
def _results(results: Results) -> str:
    if len(results) == 1:
        return _result(results[0])
    counts = Counter(result.outcome.replace("_", " ") for result in results)
    rows = [result._asdict() for result in sorted(results, key=lambda result: result.ok)]
    head = _line("Results", ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items()) or "none")
    return head + html_table(rows, ("document", "outcome", "revision", "message", "task"))


@_body.register
def _space(space: Space) -> str:
    counts, stores = space.graph.counts(), space.stores
    totals = {"documents": "documents", "nodes": "nodes", "edges": "supported", "stale edges": "stale"}
    head = _line(f"Space {space.name}", ", ".join(f"{word}: {counts[name]:,}" for word, name in totals.items()))
    if not counts["nodes"]:
        return head + f"<p>It is empty. Next: <code>space.{'ingest' if space.schema else 'set_schema'}(…)</code></p>"
    if counts["nodes"] <= MOST_NODES:
        nodes, edges = space.graph.whole(all=True)
    else:
        hubs = [id for id, _ in stores.graph.hubs(space.name, MOST_NODES // 8)]
        edges = space.graph.edges(hubs)
        nodes = list(space.graph.nodes({end for edge in edges for end in (edge.source, edge.target)}).values())
    # A conflict shows only among all edges of a source, and those of the nodes at the rim are not yet loaded.
    shown = graph_picture(nodes, edges, limit=MOST_NODES).ids
    nodes = [node for node in nodes if node.id in shown]
    edges = space.graph.edges([node.id for node in nodes])
    disputed = [edge.key for conflict in conflicts(edges, space.schema) for edge in conflict.edges]
    picture = graph_picture(nodes, edges, disputed=disputed, types=space.schema.entities if space.schema else ())
    if len(nodes) < counts["nodes"]:
        picture = picture._replace(left_out=f"Showing {len(nodes)} well-connected nodes of {counts['nodes']:,}.")
    shown = picture.ids
    edges = [edge for edge in edges if edge.key.id in shown]
    sources = sources_of(stores, [*(node.id for node in nodes), *(edge.key for edge in edges)])
    table = html_table(space.graph.as_rows(nodes, edges), ("source", "type", "target", "status", "documents"), 10)
    return head + _graph(picture, evidence(sources, MOST_QUOTES), space.name) + table


def _preview(plan: Plan, banner: str = "") -> str:
    preview = plan.preview or Preview()
    disputed = [edge.key for conflict in preview.conflicts for edge in conflict.edges]
    picture = diff_picture(plan.diff, disputed=disputed, banner=banner, limit=MOST_NODES)
    quotes = _quotes(plan.extraction, preview.nodes, preview.edges) if plan.extraction else {}
    for claim, _, _ in preview.withdrawn:
        if claim.key:
            note = f"revision {claim.revision}, withdrawn by this plan"
            quotes.setdefault(claim.key.id, []).append(Quote(claim.document, claim.quote or "", note=note))
    clashes = [
        _line("Conflict", f"{preview.names[source]} {type} {' or '.join(preview.names[e.target] for e in edges)}")
        for source, type, edges in preview.conflicts[:MOST_QUOTES]
    ]
    graph = _graph(picture, quotes, plan.document or "Upkeep")
    return _errors(plan.issues) + "".join(clashes) + graph + html_table(change_rows(plan.diff), _CHANGES)


def _quotes(
    extraction: Extraction, nodes: Mapping[str, str], edges: Sequence[EdgeKey | None]
) -> dict[str, list[Quote]]:
    """`nodes` and `edges` say what each identity and statement is drawn as."""
    found: list[tuple[str | None, Candidate]] = [
        (nodes.get(identity.key), extraction.all_entities[key])
        for identity in extraction.identities
        for key in identity.candidates
    ]
    found += [(key and key.id, relation) for key, relation in zip(edges, extraction.relations, strict=False)]
    quotes: defaultdict[str, list[Quote]] = defaultdict(list)
    document = extraction.document
    for id, candidate in found:
        if id and candidate.evidence and len(quotes[id]) < MOST_QUOTES:
            quote = Quote.within(document.id, document.text, *candidate.evidence.span, around=80)
            quotes[id] += [quote] if quote not in quotes[id] else []
    return quotes


def _graph(picture: Picture, quotes: Mapping[str, Sequence[Quote]], title: str) -> str:
    return frame(page(picture, quotes, title), 460) if picture.nodes else ""


def _errors(issues: Iterable[Issue]) -> str:
    rows = [{"error": i.code, "chunk": i.chunk, "message": i.message} for i in issues if i.severity == "ERROR"]
    return html_table(rows, ("error", "chunk", "message"), 5)


def _line(title: str, text: str = "") -> str:
    return f"<p><b>{escape(title)}</b> &ensp;{escape(text)}</p>"
