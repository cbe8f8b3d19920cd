"""What there is to see after a step. All of it is read from the engine."""

from typing import Literal, NamedTuple

from curator.lifecycle.changes import edge_change, node_change
from curator.lifecycle.conflicts import conflicts
from curator.model.document import Document
from curator.model.graph import Diff, Edge, EdgeKey, Node
from curator.model.plan import Operation, Plan
from curator.space import Space
from curator.views.highlight import Span
from curator.views.picture import Kind, Picture, diff_picture

from .cast import ScriptedModel, Texts

Tone = Literal["quiet", "good", "waiting", "bad"]


class State(NamedTuple):
    """One of the four kinds of state: result, plan, operation or document."""

    kind: str
    value: str
    detail: str
    tone: Tone


class Drawn(NamedTuple):
    source: str
    type: str
    target: str
    kind: Kind
    note: str


class Step(NamedTuple):
    key: str
    title: str
    explanation: str
    document: str
    text: str
    marks: tuple[Span, ...]
    """The sentences that this version adds, and any that the model failed on."""
    states: tuple[State, ...]
    picture: Picture

    @property
    def edges(self) -> list[Drawn]:
        names = {dot.id: dot.label for dot in self.picture.nodes}
        return sorted(Drawn(names[e.source], e.label, names[e.target], e.kind, e.change) for e in self.picture.edges)


class Observer:
    """Remembers the last step, to show what the next one changes."""

    def __init__(self, space: Space, model: ScriptedModel, words: Texts) -> None:
        self._space, self._model, self._words, self._labels = space, model, words, words.labels
        self._codes = words.codes
        self._nodes: dict[str, Node] = {}
        self._edges: dict[EdgeKey, Edge] = {}
        self._committed: dict[str, str] = {}

    def see(self, key: str, document: Document, plan: Plan | None) -> Step:
        operation = self._space.stores.journal.find([plan.id]).get(plan.id) if plan else None
        title, explanation = self._words.steps[key]
        if operation and operation.stage != "COMPLETED":
            explanation += self._words.separator + self._words.crashes[operation.stage]
        states = (self._result(plan), self._plan(plan), self._operation(operation), self._document(document.id))
        marks = tuple(
            Span(chunk.start, chunk.end, kind="removed" if chunk.id == self._model.fails_on else "added")
            for chunk in document.chunks
            if chunk.id == self._model.fails_on or chunk.text not in self._committed.get(document.id, "")
        )
        if operation and operation.stage == "COMPLETED":
            self._committed[document.id] = document.text
        self._model.calls = self._model.failures = 0
        return Step(key, title, explanation, document.id, document.text, marks, states, self._picture(plan, operation))

    def _result(self, plan: Plan | None) -> State:
        labels, model = self._labels, self._model
        if model.failures:
            return State(
                "result", labels["incomplete"], labels["failed"].format(failed=model.failures, calls=model.calls), "bad"
            )
        if plan and plan.extraction:
            found = labels["found"].format(facts=len(plan.extraction.triples), calls=model.calls)
            return State("result", labels["complete"], found, "good")
        return State("result", labels["none"], labels["unread"], "quiet")

    def _plan(self, plan: Plan | None) -> State:
        if plan is None:
            return State("plan", self._labels["none"], self._labels["unplanned"], "quiet")
        counts = plan.diff.counts
        words = {**self._words.kinds, "kept": self._labels["unchanged"]}
        effect = " · ".join(f"{word} {counts[kind]}" for kind, word in words.items() if counts[kind])
        return State("plan", self._codes[plan.kind], effect or self._labels["idle"], "good" if effect else "quiet")

    def _operation(self, operation: Operation | None) -> State:
        if operation is None:
            return State("operation", self._labels["none"], self._labels["unstarted"], "quiet")
        stage = operation.stage
        return State(
            "operation", self._codes[stage], self._labels[stage], "good" if stage == "COMPLETED" else "waiting"
        )

    def _document(self, id: str) -> State:
        if (state := self._space.stores.ledger.documents([id]).get(id)) is None:
            return State("document", self._labels["none"], self._labels["unknown"].format(document=id), "quiet")
        detail = self._labels["partial" if state.gaps else "revision"].format(document=id, revision=state.revision)
        tone: Tone = "bad" if state.status == "RETRACTED" else "waiting" if state.gaps else "good"
        return State("document", self._codes[state.status], detail, tone)

    def _picture(self, plan: Plan | None, operation: Operation | None) -> Picture:
        diff, banner = self._changes(), ""
        if operation and operation.stage != "COMPLETED":
            banner = self._labels["half_done"]
        elif plan and plan.kind != "NO_OP" and operation is None:
            diff, banner = plan.diff, self._labels["preview"]
        disputed = [edge.key for found in conflicts(self._edges.values(), self._space.schema) for edge in found.edges]
        words, types = self._words.kinds, self._words.types.values()
        picture = diff_picture(diff, pending=False, disputed=disputed, types=types, words=words, banner=banner)
        shared = {
            key.id: self._labels["sources"].format(count=len(edge.documents))
            for key, edge in self._edges.items()
            if len(edge.documents) > 1
        }
        return picture._replace(edges=tuple(line._replace(change=shared.get(line.id, "")) for line in picture.edges))

    def _changes(self) -> Diff:
        """The whole graph, against what it was at the last step."""
        old_nodes, old_edges = self._nodes, self._edges
        nodes, edges = self._space.graph.whole(all=True)
        self._nodes, self._edges = {node.id: node for node in nodes}, {edge.key: edge for edge in edges}
        node_changes = [node_change(old_nodes.get(id), self._nodes.get(id)) for id in old_nodes | self._nodes]
        edge_changes = []
        for key in old_edges | self._edges:
            old, new = old_edges.get(key), self._edges.get(key)
            edge_changes.append(
                edge_change(old, new, withdrawn=bool(old and new and {*new.documents} < {*old.documents}))
            )
        # A node with no source is drawn as stale for as long as it has none, and not only when it loses the last.
        return Diff(
            tuple(
                change if change.node.supported else change._replace(kind="stale") for change in node_changes if change
            ),
            tuple(filter(None, edge_changes)),
        )
