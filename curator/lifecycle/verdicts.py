"""Decides what a list of document plans does to the ledger as it now stands. Preview and execution both ask here."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from curator.extraction.mentions import acceptances
from curator.extraction.pipeline import Pipeline
from curator.extraction.reader import unread
from curator.model.candidates import Issue
from curator.model.decisions import DocumentDecision
from curator.model.document import Document, place
from curator.model.errors import CuratorError, OutdatedError, SchemaError
from curator.model.extraction import Extraction, errors
from curator.model.graph import Diff, EdgeChange, EdgeKey, NodeChange
from curator.model.ledger import Claim, DocumentState, Ending, Entry, Name, Revision
from curator.model.plan import Outcome, Plan
from curator.model.value import now
from curator.storage.stores import Stores

from . import changes, claims, rules
from .binding import Binding, bind
from .draft import Draft
from .lineage import Subject
from .objections import objected
from .projection import agrees

Moves = dict[Subject, tuple[list[Claim], list[tuple[Claim, Ending]]]]


@dataclass
class Verdict:
    plan: Plan
    outcome: Outcome = "failed"
    note: str = ""
    error: CuratorError | None = None
    entry: Entry | None = None
    """None when nothing is to be written."""
    diff: Diff = field(default_factory=Diff)
    issues: Sequence[Issue] = ()
    bindings: Mapping[str, Binding] = field(default_factory=dict)
    old: Sequence[Claim] = ()
    """The document's claims in force before the plan."""
    moves: Moves = field(default_factory=dict)
    """For each node and edge that the plan touches, the claims that come and those that go."""

    @cached_property
    def message(self) -> str:
        if self.outcome in ("unchanged", "skipped"):
            return self.note
        parts = [self.note, self.diff.summary] if self.outcome == "applied" else [self.diff.summary, self.note]
        return " ".join(filter(None, parts))


class Judge:
    """Decides plans for distinct documents, in order, with a few queries for the whole list."""

    def __init__(self, stores: Stores, pipeline: Pipeline, plans: Sequence[Plan], *, previewing: bool = False) -> None:
        self._stores, self._plans, self._pipeline, self._previewing = stores, plans, pipeline, previewing
        ids = [str(plan.document) for plan in plans]
        self.draft = Draft(stores)
        self._commit = stores.ledger.head()
        self._schema = stores.schemas.current()
        self._states = stores.ledger.documents(ids)
        changing = [p.document for p in plans if p.kind != "NO_OP" and p.document and p.document in self._states]
        self._decisions = stores.decisions.of_documents(changing)
        self._claims: dict[str | None, list[Claim]] = defaultdict(list)
        for claim in stores.ledger.claims_by(changing, "projected"):
            self._claims[claim.document].append(claim)

    def decide(self) -> list[Verdict]:
        # Nodes first, for all plans: until they are settled, the keys of the edges are not known.
        self._load_nodes()
        verdicts = []
        for plan in self._plans:
            try:
                verdicts.append(self._decide(plan))
            except CuratorError as error:
                verdicts.append(Verdict(plan, error=error))
        self.draft.load(key for verdict in verdicts for key in verdict.moves if not isinstance(key, str))
        for verdict in verdicts:
            self._decide_edges(verdict)
        return verdicts

    def _load_nodes(self) -> None:
        """Fetches at once the claims on the nodes that may change. A node that it misses is fetched when needed."""
        draft = self.draft
        identities = (identity for plan in self._plans if plan.extraction for identity in plan.extraction.identities)
        draft.names.load(name for identity in identities for name in (identity.name, *identity.aliases))
        wanted: set[Subject] = set()
        for plan in self._plans:
            repeated, others = self._likely_nodes(plan.extraction) if plan.extraction else (set(), set())
            old = {draft.lineage.subject(claim) for claim in self._claims[plan.document] if claim.target is None}
            wanted |= others | (old - repeated)
        draft.load(wanted)

    def _likely_nodes(self, extraction: Extraction) -> tuple[set[str], set[str]]:
        """Those of which the document seems to say nothing new, and the others."""
        names, entities = self.draft.names, extraction.all_entities
        repeated, others = set(), set()
        for _, type, name, aliases, keys, _, _ in extraction.identities:
            for id in names.find(type, name) or [self._pipeline.ids.generate(type, name)]:
                node = entry.state if (entry := names.primary.get(id)) else None
                if node and agrees(node, name, aliases, entities[keys[0]].properties):
                    repeated.add(id)
                else:
                    others.add(id)
        return repeated, others

    def _decide(self, plan: Plan) -> Verdict:
        state = self._states.get(str(plan.document))
        rules.require_base(state, plan)
        if plan.skip:
            return self._no_revision(plan, state, "skipped", plan.note)
        request = plan.request.replace(source_time=None) if plan.replay else plan.request
        if reason := rules.late(state, request, retracting=plan.kind == "RETRACTION"):
            return self._no_revision(plan, state, "skipped", reason)
        if plan.kind == "RETRACTION":
            if state and state.status == "RETRACTED":
                return self._no_revision(plan, state, "unchanged", "It is already retracted.")
            return self._retraction(plan, state)
        if plan.extraction is None:
            if not rules.is_current(state, plan):
                raise OutdatedError(f"{plan.document} has changed since this plan was made. Plan it again.")
            return self._no_revision(plan, state, "unchanged", "Nothing has changed.")
        return self._ingestion(plan, plan.extraction, state)

    def _no_revision(self, plan: Plan, state: DocumentState | None, outcome: Outcome, note: str) -> Verdict:
        """Even then the document learns the greatest source time, and where its file has moved."""
        verdict = Verdict(plan, outcome, note)
        if state:
            path = (plan.path if outcome == "unchanged" else None) or state.path
            new = state._replace(source_time=rules.latest(state.source_time, plan.request.source_time), path=path)
            if new != state:
                self._commit += 1
                verdict.entry = Entry(plan.id, self._commit, new)
        return verdict

    def _retraction(self, plan: Plan, state: DocumentState | None) -> Verdict:
        known = self._claims[plan.document]
        verdict = Verdict(plan, "retracted", old=[claim for claim in known if claim.ended is None])
        # Its own stale edges go too.
        for claim in known:
            if claim.ending == "keep" and claim.target:
                verdict.moves[self.draft.lineage.subject(claim)] = ([], [])
        self._write(verdict, state, [], [(claim, "retracted") for claim in verdict.old], ())
        return verdict

    def _ingestion(self, plan: Plan, extraction: Extraction, state: DocumentState | None) -> Verdict:
        if (schema := self._schema) is None:
            raise SchemaError("The space has no schema. Set one, and plan again.")
        if [d.id for d in self._decisions.get(extraction.document.id, ())] != [d.id for d in plan.remembered]:
            raise OutdatedError(f"The decisions on {plan.document} have changed since the plan was made. Refresh it.")
        if schema.fingerprint != plan.schema_fingerprint:
            again = self._pipeline.reassemble(extraction, schema, plan.options, plan.in_force)
            if (again.entities, again.statements) != (extraction.entities, extraction.statements):
                raise OutdatedError("The schema has changed in a way that bears on this plan. Refresh the plan.")
        old = [claim for claim in self._claims[plan.document] if claim.ended is None]
        mentioned = {self.draft.lineage.node(claim.source, claim.document) for claim in old}
        bindings, issues = bind(extraction.identities, extraction.document.id, mentioned, self.draft, self._pipeline)
        faults = [*extraction.errors, *errors(issues)]
        if faults and not (plan.options.allow_errors or self._previewing):
            raise unread(extraction.document.id, faults)
        gaps = tuple(dict.fromkeys(issue.chunk or issue.message for issue in faults))
        edited = plan.decisions or plan.revoked
        if state and rules.is_current(state, plan) and not edited and set(state.gaps) <= set(gaps):
            note = "What failed before has failed again." if state.gaps else "Nothing has changed."
            return self._no_revision(plan, state, "unchanged", note)
        new = claims.new_claims(plan, extraction, bindings, old, schema, self._commit + 1)
        holding = bool(gaps) and not plan.options.partial_withdraws
        unchecked = {claim.fact for claim in old} if holding else self._in_unread_places(extraction.document, old)
        kept = {d.claim for d in plan.in_force if d.kind == "keep"}
        kept |= unchecked - objected(plan, old) if unchecked else set()
        ended = claims.endings(old, new, plan.request.stale, kept)
        verdict = Verdict(plan, "ingested", issues=issues, bindings=bindings, old=old)
        if gaps:
            verdict.note = f"Partial: {len(gaps)} not read." + (" Nothing was withdrawn." * holding)
        elif unchecked - {claim.fact for claim, _ in ended}:
            verdict.note = "What an earlier version said where this one cannot be read stays in force."
        self._write(verdict, state, new, ended, gaps)
        return verdict

    def _in_unread_places(self, document: Document, old: Sequence[Claim]) -> set[str]:
        """A scanned page is no gap, since no retry would read it. But neither does it take back what it said."""
        if not (document.unread and old):
            return set()
        sections = {r.number: r.sections for r in self._stores.ledger.revisions([document.id], text=False)}
        return {claim.fact for claim in old if place(sections[claim.revision], claim.start) in document.unread}

    def _write(
        self,
        verdict: Verdict,
        state: DocumentState | None,
        new: Sequence[Claim],
        ended: Sequence[tuple[Claim, Ending]],
        gaps: tuple[str, ...],
    ) -> None:
        """Applies the claims on nodes to the draft. Nothing from here on can refuse the plan."""
        self._commit = commit = self._commit + 1
        plan, draft, moves = verdict.plan, self.draft, verdict.moves
        for claim in new:
            moves.setdefault(draft.lineage.subject(claim), ([], []))[0].append(claim)
        for claim, ending in ended:
            moves.setdefault(draft.lineage.subject(claim), ([], []))[1].append((claim, ending))
        for end in changes.ends(subject for subject in moves if not isinstance(subject, str)):
            moves.setdefault(end, ([], []))
        if len(ended) < len(verdict.old):
            draft.load(subject for subject in moves if isinstance(subject, str))
        nodes, renamed = self._change_nodes(moves, commit)
        verdict.diff = Diff(nodes)
        revision = _revision(plan, commit, state, gaps)
        verdict.entry = Entry(
            plan.id,
            commit,
            _state(plan, revision, state, now()),
            revision,
            tuple(new),
            tuple([(claim.added, claim.number, ending) for claim, ending in ended]),
            (*_settled(verdict), *acceptances(plan)),
            plan.revoked if plan.extraction else (),
            tuple(renamed),
            tuple([name for names in renamed.values() for name in names]),
        )

    def _change_nodes(self, moves: Moves, commit: int) -> tuple[tuple[NodeChange, ...], dict[str, Sequence[Name]]]:
        """What becomes of each node, and the registry's new entries."""
        draft = self.draft
        kept = {id: draft.pass_over(id, *move, commit) for id, move in moves.items() if isinstance(id, str)}
        draft.load(id for id, node in kept.items() if node is None)
        nodes: list[NodeChange] = []
        renamed: dict[str, Sequence[Name]] = {}
        for id, node in kept.items():
            if node:
                nodes.append(NodeChange("kept", node, node))
                continue
            before, names = draft.named(id)
            draft.change(id, *moves[id], commit)
            after, new_names = draft.named(id)
            if change := changes.node_change(before, after):
                nodes.append(change)
            if new_names != names:
                renamed[id] = new_names
        return tuple(nodes), renamed

    def _decide_edges(self, verdict: Verdict) -> None:
        if (entry := verdict.entry) is None or entry.revision is None:
            return
        draft, document = self.draft, entry.revision.document
        moves = {key: move for key, move in verdict.moves.items() if not isinstance(key, str)}
        before = {key: draft.edge(key) for key in moves}
        if entry.revision.status == "RETRACTED":
            draft.tombstones[document] = entry.commit
        edges: list[EdgeChange] = []
        replaced: list[EdgeKey] = []
        for key, (added, gone) in moves.items():
            draft.change(key, added, gone, entry.commit)
            after = draft.edge(key)
            if withdrawn := bool(gone) and not (after and document in after.documents):
                replaced.append(key)
            change = changes.edge_change(before[key], after, withdrawn=withdrawn)
            if change and (added or gone or after != before[key]):
                edges.append(change)
        verdict.diff = Diff(verdict.diff.nodes, tuple(edges))
        revision = entry.revision._replace(replaced=tuple(replaced))
        verdict.entry = entry._replace(revision=revision, mutation=changes.mutation(verdict.diff))


def _settled(verdict: Verdict) -> Iterator[DocumentDecision]:
    """The patch as it is recorded. A namesake that was kept apart is, from now on, the node that it was given."""
    if (extraction := verdict.plan.extraction) is None:
        return
    for decision in verdict.plan.decisions:
        if decision.kind != "apart":
            yield decision
            continue
        for identity in extraction.identities:
            if any(decision.id in extraction.decided.get(key, ()) for key in identity.candidates):
                yield decision.replace(node=verdict.bindings[identity.key].node)
                break


def _revision(plan: Plan, commit: int, state: DocumentState | None, gaps: tuple[str, ...]) -> Revision:
    request, document = plan.request, plan.extraction.document if plan.extraction else None
    return Revision(
        document=str(plan.document),
        number=plan.base + 1,
        status="ACTIVE" if document else "RETRACTED",
        commit=commit,
        operation=plan.id,
        text=document.text if document else None,
        title=document.title if document else state.title if state else "",
        metadata=document.metadata if document else {},
        sections=document.sections if document else (),
        content_hash=plan.content_hash,
        schema_fingerprint=plan.schema_fingerprint,
        model=plan.extraction.model if plan.extraction else None,
        fingerprint=plan.fingerprint,
        version=request.version,
        schema_version=request.schema_version,
        batch=request.batch,
        source_time=request.source_time,
        stale=request.stale if document else "delete",
        gaps=gaps,
        replaced=(),
    )


def _state(plan: Plan, revision: Revision, old: DocumentState | None, moment: datetime) -> DocumentState:
    seen = rules.latest(old.source_time if old else None, revision.source_time)
    return DocumentState(
        id=revision.document,
        status=revision.status,
        revision=revision.number,
        title=revision.title,
        path=plan.path or (old.path if old else None),
        content_hash=revision.content_hash,
        fingerprint=revision.fingerprint,
        version=revision.version,
        schema_version=revision.schema_version,
        gaps=revision.gaps,
        source_time=seen,
        # A source's clock may be ahead of ours, and its last message must not undo the retraction by coming again.
        retracted_at=rules.latest(revision.source_time or moment, seen) if revision.status == "RETRACTED" else None,
    )
