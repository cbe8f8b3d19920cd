"""Keeping the graph clean."""

import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import output
from ..common import Extractor, Model, command, open_space

if TYPE_CHECKING:
    from curator.model.ledger import Claim

app = typer.Typer()
PANEL = "Keep clean"

Name = Annotated[str, typer.Argument(help="A node's name, alias or id.")]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Only show what would change.")]
Reason = Annotated[str, typer.Option(help="Kept with the decision.", show_default=False)]
Rank = Annotated[int | None, typer.Option(help="Which edge, if several of this type join the two.")]
Remove = Annotated[bool, typer.Option("--remove", help="Remove them all. It can be undone.")]


@command(app, panel=PANEL)
def duplicates(limit: Annotated[int, typer.Option(min=1, help="The most pairs.")] = 50) -> None:
    """List nodes that may be the same thing, best first."""
    with open_space() as space:
        found = space.upkeep.duplicates(limit=limit)
    rows = [
        {"node": d.node.name, "into": d.into.name, "type": d.node.type, "score": d.score, "reason": d.reason}
        | {"shared": d.shared, "node_id": d.node.id, "into_id": d.into.id}
        | {"node_quotes": _quotes(d.quotes[0]), "into_quotes": _quotes(d.quotes[1])}
        for d in found
    ]
    output.table(rows, ["node", "into", "score", "shared", "node_quotes", "into_quotes"], empty="None were found.")


@command(app, panel=PANEL)
def merge(node: Name, into: Name, reason: Reason = "", dry_run: DryRun = False) -> None:
    """Make two nodes one. The second keeps its name."""
    with open_space() as space:
        output.deliver(space, space.upkeep.merge(node, into, reason=reason), dry_run=dry_run)


@command(app, panel=PANEL)
def distinct(one: Name, other: Name, reason: Reason = "", dry_run: DryRun = False) -> None:
    """Mark two nodes as different, so that they are not suggested again."""
    with open_space() as space:
        output.deliver(space, space.upkeep.distinct(one, other, reason=reason), dry_run=dry_run)


@command(app, panel=PANEL)
def split(
    node: Name,
    documents: Annotated[list[str], typer.Argument(help="The documents that mean the namesake.")],
    name: Annotated[str | None, typer.Option(help="What to call the new node.")] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
) -> None:
    """Move what some documents say about a node to a new one."""
    with open_space() as space:
        output.deliver(space, space.upkeep.split(node, documents, name, reason=reason), dry_run=dry_run)


@command(app, panel=PANEL)
def rename(node: Name, name: str, reason: Reason = "", dry_run: DryRun = False) -> None:
    """Give a node another name. The old one stays as an alias."""
    with open_space() as space:
        output.deliver(space, space.upkeep.rename(node, name, reason=reason), dry_run=dry_run)


@command(app, "set", panel=PANEL)
def set_property(
    subject: Annotated[list[str], typer.Argument(metavar="NAME | SOURCE TYPE TARGET")],
    property: Annotated[str, typer.Option(help="The property's name.")],
    value: Annotated[list[str], typer.Option(help='"" leaves the property out. Repeat it for a list.')],
    rank: Rank = None,
    reason: Reason = "",
    dry_run: DryRun = False,
) -> None:
    """Set a property of a node or an edge, whatever documents say."""
    if len(subject) not in (1, 3):
        raise typer.BadParameter("Give one name for a node, or a source, a type and a target for an edge.")
    with open_space() as space:
        about = subject[0] if len(subject) == 1 else space.upkeep.edge(subject[0], subject[1], subject[2], rank)
        plan = space.upkeep.set_property(about, property, value[0] if len(value) == 1 else value, reason=reason)
        output.deliver(space, plan, dry_run=dry_run)


@command(app, panel=PANEL)
def overrule(
    source: Name, type: str, target: Name, rank: Rank = None, reason: Reason = "", dry_run: DryRun = False
) -> None:
    """Mark a fact as wrong. Its claims are kept."""
    with open_space() as space:
        plan = space.upkeep.overrule(space.upkeep.edge(source, type, target, rank), reason=reason)
        output.deliver(space, plan, dry_run=dry_run)


@command(app, panel=PANEL)
def authority(
    documents: Annotated[list[str] | None, typer.Argument(help="With none, the levels are listed.")] = None,
    level: Annotated[float | None, typer.Option(help="The higher wins. Every document starts at 0.")] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
) -> None:
    """Rank documents, for when they disagree."""
    if (level is None) != (not documents):
        raise typer.BadParameter("Give documents and --level, or neither to list the levels.")
    with open_space() as space:
        if documents and level is not None:
            return output.deliver(space, space.upkeep.set_authority(documents, level, reason=reason), dry_run=dry_run)
        rows = [{"document": id, "level": found} for id, found in space.upkeep.authorities().items()]
    output.table(rows, ["document", "level"], empty="Every document is at level 0.")


@command(app, panel=PANEL)
def conflicts() -> None:
    """List where sources disagree, a row for each answer."""
    with open_space() as space:
        found = space.upkeep.conflicts()
    rows = [
        {"conflict": dispute.id, "kind": dispute.kind, "subject": dispute.label, "field": dispute.field}
        | {"answer": side.label, "value": side.value, "authority": side.authority, "source_time": side.stated_at}
        | {"documents": sorted({claim.document for claim in side.claims}), "quotes": _quotes(side.claims)}
        for dispute in found
        for side in dispute.sides
    ]
    output.table(rows, ["conflict", "subject", "field", "answer", "source_time", "quotes"], empty="No conflicts.")


@command(app, panel=PANEL)
def settle(
    conflict: Annotated[str | None, typer.Argument(help="As `curator conflicts` lists it. By default, all.")] = None,
    keep: Annotated[str | None, typer.Option(help="The answer that is right.")] = None,
    policy: Annotated[Literal["authority", "latest"] | None, typer.Option(help="Ties stay open.")] = None,
    reason: Reason = "",
    dry_run: DryRun = False,
) -> None:
    """Settle a conflict by hand, or conflicts by a policy. The losing claims are kept."""
    with open_space() as space:
        output.deliver(space, space.upkeep.settle(conflict, keep, policy=policy, reason=reason), dry_run=dry_run)


@command(app, panel=PANEL)
def stale(remove: Remove = False, dry_run: DryRun = False) -> None:
    """List or remove the edges whose last source an update dropped."""
    with open_space() as space:
        edges = space.upkeep.stale()
        if remove and edges:
            return output.deliver(space, space.upkeep.remove_stale(), dry_run=dry_run)
        nodes = space.graph.nodes({end for edge in edges for end in (edge.source, edge.target)})
        rows = space.graph.as_rows(nodes.values(), edges)
    output.table(rows, ["source", "type", "target", "properties"], empty="No stale edges.")


@command(app, panel=PANEL)
def orphans(
    names: Annotated[list[str] | None, typer.Argument(help="With --remove, only these.")] = None,
    remove: Remove = False,
    dry_run: DryRun = False,
) -> None:
    """List or remove the nodes that no document mentions."""
    with open_space() as space:
        nodes = space.upkeep.orphans()
        if remove and (nodes or names):
            return output.deliver(space, space.upkeep.remove_orphans(names or None), dry_run=dry_run)
    rows = [{"id": node.id, "type": node.type, "name": node.name} for node in nodes]
    output.table(rows, ["name", "type", "id"], empty="No orphans.")


@command(app, panel=PANEL)
def outdated() -> None:
    """List the documents that were read with another schema, prompt or model."""
    with open_space() as space:
        rows = [found._asdict() for found in space.upkeep.outdated()]
    output.table(rows, ["document", "revision", "model", "reason"], empty="No outdated documents.")


@command(app, panel=PANEL)
def reread(
    documents: Annotated[list[str] | None, typer.Argument(help="By default, all that are outdated.")] = None,
    review: Annotated[bool, typer.Option("--review/--no-review", help="Submit the plans, or execute them.")] = True,
    model: Model = None,
    extractor: Extractor = None,
) -> None:
    """Read documents again from their stored text."""
    with open_space(model=model, extractor=extractor) as space, output.progress() as progress:
        results = space.reread(documents or None, review=review, progress=progress)
    output.results(results, empty="No outdated documents.")


@command(app, panel=PANEL)
def undo(
    operation: Annotated[str | None, typer.Argument(help="With none, the latest actions are listed.")] = None,
    dry_run: DryRun = False,
) -> None:
    """Take back a merge, split, correction or clean-up."""
    with open_space() as space:
        if operation:
            return output.deliver(space, space.upkeep.undo(operation), dry_run=dry_run)
        rows = [action._asdict() for action in space.upkeep.record(limit=100)]
    output.table(rows, ["operation", "at", "summary", "reason", "undone"], empty="No upkeep has been done.")


@command(app, panel=PANEL)
def purge(
    id: Annotated[str, typer.Argument(help="A retracted document, or one that was only planned or rejected.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Erase a document's text, quotes, replies and plans. This cannot be undone."""
    from curator.model.errors import RefusedError
    from curator.upkeep.purge import require_purgeable

    with open_space() as space:
        require_purgeable(space.stores, id)
        if not yes:
            print(f"Erase {id!r} from the space {space.name!r} for good? [y/N] ", end="", file=sys.stderr, flush=True)
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise RefusedError("Nothing was erased. Answer yes, or pass --yes.")
        done = space.upkeep.purge(id)
    output.emit(done._asdict() | {"orphans": [{"id": n.id, "name": n.name} for n in done.orphans]}, done.message)


def _quotes(claims: Sequence["Claim"]) -> list[str]:
    return [f"{claim.document}: {claim.quote}" if claim.quote else claim.document for claim in claims]
