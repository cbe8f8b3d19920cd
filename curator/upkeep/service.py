"""Keeps a graph clean. Every method that returns a plan changes nothing until it is executed, and can be undone."""

import math
import uuid
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from curator.extraction.reader import Reader
from curator.lifecycle.binding import free_id
from curator.lifecycle.draft import Draft
from curator.lifecycle.execution import Executor
from curator.lifecycle.lineage import Subject
from curator.lifecycle.planning import Planner
from curator.model.decisions import GraphDecision
from curator.model.errors import InputError, NotFoundError, PatchError, RefusedError, suggest
from curator.model.graph import Edge, EdgeKey, Node
from curator.model.names import MAX_ID, MAX_NAME, normalise
from curator.model.plan import Plan, Result
from curator.model.progress import Progress
from curator.model.properties import Violation, conform
from curator.model.value import now
from curator.queries.graph import GraphQueries
from curator.queries.sources import SourceQueries
from curator.storage.stores import Stores

from . import disputes, outdated, purge, wording
from .disputes import POLICIES, Dispute, Policy
from .findings import Findings
from .purge import Purged
from .wording import counted


class Upkeep(Findings):
    """Nodes go by name, alias or id, and edges by their key. A `reason` is kept with the decision."""

    def __init__(
        self,
        stores: Stores,
        planner: Planner,
        executor: Executor,
        graph: GraphQueries,
        sources: SourceQueries,
        reader: Callable[..., Reader],
    ) -> None:
        super().__init__(stores, graph, sources, reader)
        self._planner, self._executor = planner, executor

    # Identity

    def merge(self, node: str, into: str, *, reason: str = "") -> Plan:
        """`into` keeps its id and name, and gains the other's names, properties and edges."""
        one, other = self._pair(node, into)
        if one.type != other.type:
            raise RefusedError(
                f"{one.name!r} is of type {one.type} and {other.name!r} of type {other.type}. Only nodes of one type "
                "can be merged. To change a type, amend the document that gave it."
            )
        label = f"Merge {one.name} into {other.name}"
        return self._plan(GraphDecision(kind="merge", node=one.id, other=other.id, label=label, reason=reason))

    def distinct(self, a: str, b: str, *, reason: str = "") -> Plan:
        """The two are never again suggested as duplicates."""
        one, other = self._pair(a, b)
        label = f"Mark {one.name} and {other.name} as different"
        return self._plan(GraphDecision(kind="distinct", node=one.id, other=other.id, label=label, reason=reason))

    def split(self, node: str, documents: str | Iterable[str], name: str | None = None, *, reason: str = "") -> Plan:
        """What these documents say about the node, now and in later versions, moves to a new node."""
        old, moving = self._node(node), self._documents(documents)
        mentioning = {claim.document for claim in self._sources.claims([old.id])}
        if silent := [document for document in moving if document not in mentioning]:
            raise InputError(f"{silent[0]} does not mention {old.name!r}. `curator why` lists the documents that do.")
        if mentioning <= set(moving):
            raise RefusedError(f"No other document mentions {old.name!r}, so nothing would stay. Rename it instead.")
        new = free_id(old.id[: MAX_ID - 8], Draft(self._stores))
        label = f"Split {old.name}: a namesake takes the claims of {_listed(moving)}"
        split = GraphDecision(kind="split", node=old.id, other=new, documents=moving, label=label, reason=reason)
        if not name or normalise(name) == normalise(old.name):
            return self._plan(split)
        name = self._free_name(name, old)
        named = GraphDecision(kind="rename", node=new, value=name, label=f"Call the namesake {name}", reason=reason)
        return self._plan(split, named, note=f"Split {name} from {old.name}, with the claims of {_listed(moving)}")

    def rename(self, node: str, name: str, *, reason: str = "") -> Plan:
        """The names that documents use stay as aliases, so later imports still find the node."""
        old = self._node(node)
        if (name := self._free_name(name, old)) == old.name:
            raise InputError(f"It is already called {name!r}.")
        label = f"Rename {old.name} to {name}"
        return self._plan(GraphDecision(kind="rename", node=old.id, value=name, label=label, reason=reason))

    # Facts

    def set_property(self, subject: str | EdgeKey, name: str, value: Any, *, reason: str = "") -> Plan:
        """The value holds whatever documents say. None, or an empty text, leaves the property out."""
        holder = self._node(subject) if isinstance(subject, str) else self._edge(subject)
        about: Subject = holder.id if isinstance(holder, Node) else holder.key
        label = wording.subject(about, self.names([about]))
        if not self._sources.claims([about]):
            raise RefusedError(f"No document supports {label}, so it can have no properties.")
        schema = self._stores.schemas.require()
        kind = (schema.entities if isinstance(holder, Node) else schema.relations).get(holder.type)
        if kind is None or name not in kind.properties:
            hint = suggest(name, kind.properties if kind else ()) or " Add it to the schema first."
            raise PatchError(f"The schema gives {holder.type} no property {name!r}.{hint}", name)
        if name in getattr(kind, "identity", ()):
            raise PatchError(f"{name!r} tells one {holder.type} from another. Amend the document to change it.", name)
        checked = conform({name: value}, {name: kind.properties[name]})
        if isinstance(checked, Violation):
            raise PatchError(checked.message, name)
        return self._plan(wording.setting(about, label, name, checked.get(name), reason))

    def overrule(self, edge: EdgeKey, *, reason: str = "") -> Plan:
        """Takes a wrong fact out of queries and exports, whichever documents state it. Its claims are kept."""
        found = self._edge(edge)
        label = wording.subject(found.key, self.names([found.key]))
        if found.status != "supported":
            raise RefusedError(f"{label} is already {found.status}.")
        return self._plan(GraphDecision(kind="overrule", edge=found.key, label=f"Overrule {label}", reason=reason))

    def set_authority(self, documents: str | Iterable[str], level: float, *, reason: str = "") -> Plan:
        """Where sources disagree on a name or property, the higher level wins. The default is 0."""
        ids = self._documents(documents)
        if isinstance(level, bool) or not isinstance(level, int | float) or not math.isfinite(level):
            raise InputError(f"An authority level must be a number, not {level!r}.")
        label = f"Set the authority of {_listed(ids)} to {level:g}"
        return self._plan(GraphDecision(kind="authority", documents=ids, value=level, label=label, reason=reason))

    def settle(
        self,
        conflict: Dispute | str | None = None,
        keep: object = None,
        *,
        policy: Policy | None = None,
        reason: str = "",
    ) -> Plan:
        """Settles one conflict for the answer to `keep`; or one, or all, by a policy, which leaves ties open."""
        if (keep is None) == (policy is None) or (policy is None and conflict is None):
            raise InputError("Give a conflict and the answer to keep, or a policy: authority or latest.")
        if policy is not None and policy not in POLICIES:
            raise InputError(f"There is no policy {policy!r}. Use authority or latest.")
        self._executor.catch_up()
        schema = self._stores.schemas.current()
        chosen = self.conflicts() if conflict is None else [self.conflict(getattr(conflict, "id", str(conflict)))]
        if policy is None:
            [dispute] = chosen
            side = dispute.side(keep)
            note = f"Settle {dispute.label} {dispute.field}: keep {side.label}"
            return self._plan(*disputes.in_favour(dispute, [side], schema, reason), note=note)
        basis = "source authority" if policy == "authority" else "latest source time"
        decided = [(dispute, won) for dispute in chosen if (won := disputes.winners(dispute, policy, schema))]
        if not decided:
            need = "Rank the documents first" if policy == "authority" else "Ingest them with --source-time"
            tied = f"No side leads on {basis}. {need}, or settle by hand."
            raise RefusedError(tied if chosen else "There are no conflicts to settle.")
        rulings = [r for dispute, won in decided for r in disputes.in_favour(dispute, won, schema, reason or basis)]
        left = f", leaving {len(chosen) - len(decided):,} tied" if len(decided) < len(chosen) else ""
        return self._plan(*rulings, note=f"Settle {counted(len(decided), 'conflict')} by {basis}{left}")

    # Clearing away

    def remove_stale(self, edges: Iterable[EdgeKey] | None = None, *, reason: str = "") -> Plan:
        """By default, all stale edges. A new claim brings an edge back."""
        self._executor.catch_up()
        stale = [edge.key for edge in self.stale()]
        keys = stale if edges is None else list(dict.fromkeys(EdgeKey(*key[:4]) for key in edges))
        if others := set(keys) - set(stale):
            key = self._edge(min(others)).key
            raise RefusedError(f"{wording.subject(key, self.names([key]))} is not stale. Overrule it if it is wrong.")
        if not keys:
            raise RefusedError("There are no stale edges to remove.")
        return self._plan(*self._removals(keys, reason), note=f"Remove {counted(len(keys), 'stale edge')}")

    def remove_orphans(self, nodes: Iterable[str] | None = None, *, reason: str = "") -> Plan:
        """By default, all orphans. The stale edges that end at them go too."""
        self._executor.catch_up()
        found = (
            self.orphans() if nodes is None else [self._node(n) for n in ([nodes] if isinstance(nodes, str) else nodes)]
        )
        for node in found:
            if node.supported:
                raise RefusedError(f"{node.name!r} is no orphan: a document mentions it. `curator why` shows which.")
        if not (ids := list(dict.fromkeys(node.id for node in found))):
            raise RefusedError("There are no orphans to remove.")
        keys = [edge.key for edge in self._graph.edges(ids)]
        note = f"Remove {counted(len(ids), 'orphan')}" + (f" and {counted(len(keys), 'stale edge')}" if keys else "")
        return self._plan(*self._removals([*ids, *keys], reason), note=note)

    def reread(self, documents: Iterable[str], *, progress: Progress | None = None) -> list[Plan | Result]:
        """Reads documents again from their stored text. One that fails has a result in place of its plan."""
        self._executor.catch_up()
        ids = list(dict.fromkeys([documents] if isinstance(documents, str) else documents))
        return outdated.read_again(self._stores, self._planner, self._reader(progress=progress), ids)

    def undo(self, operation_id: str) -> Plan:
        """Takes back what an upkeep operation decided. Undoing an undo makes its decisions anew."""
        self._executor.catch_up()
        operation, decisions = self._executor.operation(operation_id), self._stores.decisions
        if operation.kind != "UPKEEP":
            raise RefusedError(f"That operation changed {operation.document}. Revert the document to undo it.")
        if operation.committed_at is None:
            raise RefusedError(f"Operation {operation.id} is {operation.stage}, so there is nothing to undo.")
        plan = self._stores.journal.plan(operation.id)
        if plan and not plan.rulings and not plan.revoked:
            raise RefusedError("A purge cannot be undone. Only a backup from before it has the document.")
        revoked = [found.decision.id for found in decisions.find(operation=operation.id)]
        again = [old.replace(id=uuid.uuid4().hex[:16], made_at=now(), added=0) for old in self._taken_back(plan)]
        if not revoked and not again:
            raise RefusedError(f"Operation {operation.id} has already been undone.")
        what = plan.note if plan else operation.summary
        note = f"Redo: {what.removeprefix('Undo: ')}" if again else f"Undo: {what.removeprefix('Redo: ')}"
        return self._planner.upkeep(note, again, revoked)

    def purge(self, document: str) -> Purged:
        """Erases a retracted document, or one that never got past planning, at once. Nothing can undo it."""
        return purge.purge(self._stores, self._planner, self._executor, document)

    def _plan(self, *rulings: GraphDecision, note: str = "") -> Plan:
        return self._planner.upkeep(f"{note or rulings[0].label}.", rulings)

    def _removals(self, subjects: Sequence[Subject], reason: str) -> list[GraphDecision]:
        names = self.names(subjects)
        return [
            GraphDecision(
                kind="remove",
                node=about if isinstance(about, str) else None,
                edge=None if isinstance(about, str) else about,
                label=f"Remove {wording.subject(about, names)}",
                reason=reason,
            )
            for about in subjects
        ]

    def _node(self, name: str) -> Node:
        self._executor.catch_up()
        return self._graph.one(name)

    def _pair(self, a: str, b: str) -> tuple[Node, Node]:
        one, other = self._node(a), self._node(b)
        if one.id == other.id:
            raise RefusedError(f"{a!r} and {b!r} are already one node.")
        return one, other

    def _edge(self, key: EdgeKey) -> Edge:
        self._executor.catch_up()
        if edge := Draft(self._stores).edge(EdgeKey(*key[:4])):
            return edge
        raise NotFoundError("That edge is not in the graph. `curator edges --all` lists those that are.")

    def _documents(self, documents: str | Iterable[str]) -> tuple[str, ...]:
        self._executor.catch_up()
        ids = tuple(sorted({documents} if isinstance(documents, str) else set(documents)))
        if not ids:
            raise InputError("Name at least one document.")
        for id in set(ids) - self._stores.ledger.documents(ids).keys():
            self._planner.state(id)
        return ids

    def _free_name(self, name: str, node: Node) -> str:
        name = " ".join(name.split())
        if not name or max(len(name), len(normalise(name))) > MAX_NAME or not name.isprintable():
            raise InputError(f"A name must be 1 to {MAX_NAME} printable characters.")
        entries = [entry for entry in self._stores.names.find([normalise(name)]) if entry.type == node.type]
        if entries and all(entry.node != node.id for entry in entries):
            raise RefusedError(f"Another {node.type} goes by {name!r}. If they are the same, merge them instead.")
        return name


def _listed(documents: Sequence[str]) -> str:
    return ", ".join(documents) if len(documents) <= 3 else counted(len(documents), "document")
