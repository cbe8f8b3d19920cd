"""Erases a retracted document for good. The graph stays exactly as it is; the past loses what the document said."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from curator.lifecycle.changes import ends
from curator.lifecycle.draft import Draft
from curator.lifecycle.execution import Executor
from curator.lifecycle.lineage import Subject
from curator.lifecycle.planning import Planner
from curator.lifecycle.projection import Grounds, project_edge, project_node
from curator.model.decisions import GraphDecision
from curator.model.errors import CuratorError, NotFoundError, RefusedError
from curator.model.graph import Node
from curator.model.ledger import Claim
from curator.model.names import normalise
from curator.model.plan import Plan, Results
from curator.storage.purge import Eraser
from curator.storage.stores import Stores

from . import wording

PURGED = "(purged)"


class Purged(NamedTuple):
    document: str
    erased: dict[str, int]
    """How many texts, claims, replies, plans, tasks, decisions and lab records went."""
    orphans: tuple[Node, ...]
    """The nodes that still have their names from it. Remove them and purge again to erase those too."""

    @property
    def message(self) -> str:
        names = ", ".join(node.name for node in self.orphans[:5]) + (", …" if len(self.orphans) > 5 else "")
        left = f" Orphan nodes keep their names from it: {names}. To erase those, remove the orphans and purge again."
        return f"Purged {self.document}." + (left if self.orphans else "")


def require_purgeable(stores: Stores, document: str) -> None:
    state = stores.ledger.documents([document]).get(document)
    if state and state.status == "ACTIVE":
        raise RefusedError(f"{document} is in force. Retract it first: only a retracted document can be purged.")


def purge(stores: Stores, planner: Planner, executor: Executor, document: str) -> Purged:
    eraser, note = Eraser(stores.database, stores.space), f"Purge {document}."
    unknown = NotFoundError(f"Nothing is stored for {document!r}. `curator documents` lists the ids.")
    if not stores.database.exists:
        raise unknown
    with executor.writing():
        require_purgeable(stores, document)
        failed = stores.journal.in_stages(["FAILED"])
        if others := [operation.id for operation in failed if operation.document != document]:
            raise RefusedError(f"Operation {others[0]} has failed, and may hold its names. Run `curator recover`.")
        for operation in failed:
            executor.abandon(operation.id)
        with stores.database.write():
            traces = _Traces(stores, document)
            reviewed = {found.decision.id for found in stores.decisions.find(document=document, revoked=True)}
            erased = eraser.document(document) | {"claims": len(traces.claims)}
            upkeep = stores.journal.query(kind="UPKEEP")
            again = stores.ledger.documents([document]) or any(done.summary.startswith(note) for done in upkeep)
            if not again and not any(erased.values()):
                raise unknown
            eraser.claims(document, traces.kept())
            gone = reviewed | _erase_decisions(stores, eraser, traces)
            plans = (plan for operation in upkeep if (plan := stores.journal.plan(operation.id)))
            eraser.plans([plan.id for plan in plans if traces.tells(plan, gone)], f"Upkeep {PURGED}.")
            _erase_previews(planner, eraser, traces, gone)
        # This puts the purge on record, and moves the head, by which every reader knows to look again.
        Results(executor.execute([Plan(space=stores.space, kind="UPKEEP", note=note)])).raise_for_failure()
        eraser.compact()
    return Purged(document, erased, traces.orphans)


class _Traces:
    """What a document's claims have left in the graph and in others' words."""

    def __init__(self, stores: Stores, document: str) -> None:
        self.claims = stores.ledger.claims_by([document], "history")
        self._draft = draft = Draft(stores)
        self.subjects = {draft.lineage.subject(claim) for claim in self.claims}
        draft.load(self.subjects)
        self.nodes = {s for s in self.subjects if isinstance(s, str)} | {claim.source for claim in self.claims}
        ids = {id for subject in self.subjects for id in draft.lineage.stored_as(subject)}
        others = [claim for claim in stores.ledger.claims_on(ids, "history") if claim.document != document]
        self._bearing = self._borne(others)
        self.orphans = tuple(n for s in sorted(self.nodes & self._bearing) if (n := draft.node(str(s))))
        known = {word for holder in [*others, *draft.nodes(), *draft.edges()] for word in _words(holder)}
        self._secrets = {word for claim in self.claims for word in _words(claim)} - known

    def kept(self) -> list[Claim]:
        """Bare claims that the graph needs: they name an orphan, or keep an older stale edge from coming back."""
        needed = self._bearing | ends(subject for subject in self._bearing if not isinstance(subject, str))
        bare: dict[str, Any] = {"aliases": (), "properties": {}, "since": {}, "decided": (), "identity": (), "fact": ""}
        bare |= dict.fromkeys(("quote", "start", "end", "chunk"))
        kept = []
        for claim in self.claims:
            if (subject := self._draft.lineage.subject(claim)) in needed:
                node = self._draft.node(subject) if isinstance(subject, str) else None
                kept.append(claim._replace(name=None if claim.target else node.name if node else PURGED, **bare))
        return kept

    def reveals(self, text: str) -> bool:
        """Whether the text has a name or value that only this document gave."""
        folded = normalise(text) if self._secrets else ""
        return any(secret in folded for secret in self._secrets)

    def quotes(self, decision: GraphDecision) -> bool:
        about = {decision.node, decision.other, *(ends([decision.edge]) if decision.edge else ())}
        words = decision.label, decision.reason, *decision.names.values()
        return not self.nodes.isdisjoint(about) and self.reveals("\n".join(words))

    def reworded(self, decision: GraphDecision) -> GraphDecision:
        names = {node: name for node, name in decision.names.items() if normalise(name) not in self._secrets}
        return decision.replace(label=f"{decision.kind.capitalize()} {PURGED}", reason="", names=names)

    def supplied(self, decision: GraphDecision) -> bool:
        """Whether it gives a name or value that only this document gave, and that the graph no longer shows."""
        if decision.kind not in ("set", "rename") or self._draft.lineage.subject_of(decision) not in self.subjects:
            return False
        return decision.value is not None and normalise(wording.value(decision.value)) in self._secrets

    def tells(self, plan: Plan, gone: Collection[str]) -> bool:
        return any(map(self.quotes, plan.rulings)) or any(id in gone for id in plan.revoked)

    def _borne(self, others: Sequence[Claim]) -> set[Subject]:
        draft = self._draft
        without = {subject: Grounds(decisions=draft.grounds[subject].decisions) for subject in self.subjects}
        for claim in others:
            if grounds := without.get(draft.lineage.subject(claim)):
                grounds.add(claim)
        # The draft may lack another's tombstone. That can only keep a bare claim too many.
        return {
            subject
            for subject, grounds in without.items()
            if (
                project_node(subject, grounds, draft.lineage) != draft.named(subject)
                if isinstance(subject, str)
                else project_edge(subject, grounds, draft.lineage, draft.tombstones) != draft.edge(subject)
            )
        }


def _words(holder: Any) -> Iterator[str]:
    """The names and values of a claim, node or edge."""
    names = [getattr(holder, "name", None), *getattr(holder, "aliases", ())]
    return (normalise(word) for word in [*names, *map(wording.value, holder.properties.values())] if word)


def _erase_decisions(stores: Stores, eraser: Eraser, traces: _Traces) -> set[str]:
    """Decisions on the graph stay in force, and lose their wording. Returns the ids of those that were touched."""
    kinds = ["merge", "distinct", "split", "rename", "set", "overrule", "remove"]
    found = [d for d, *_ in stores.decisions.find(kinds=kinds, revoked=True) if isinstance(d, GraphDecision)]
    dropped = {decision.id for decision in found if traces.supplied(decision)}
    reworded = [traces.reworded(decision) for decision in found if traces.quotes(decision)]
    eraser.decisions(reworded, dropped)
    return dropped | {decision.id for decision in reworded}


def _erase_previews(planner: Planner, eraser: Eraser, traces: _Traces, gone: Collection[str]) -> None:
    """The previews in other documents' tasks show nodes as they were while this one was in force."""
    marks = [*traces.nodes, *gone]
    plans = eraser.task_plans(lambda body: any(mark in body for mark in marks))
    eraser.tasks([id for id, plan in plans.items() if plan.kind == "UPKEEP" and traces.tells(plan, gone)])
    fresh = {}
    for id, plan in plans.items():
        if plan.preview and traces.reveals(plan.preview.model_dump_json()):
            fresh[id] = plan.replace(preview=None)
            with suppress(CuratorError):  # A task that is closed or outdated has nothing to preview.
                fresh[id] = plan.replace(preview=planner.preview(plan).preview)
    eraser.replace_task_plans(fresh)
