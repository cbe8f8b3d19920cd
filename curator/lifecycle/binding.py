"""Decides which node each entity of a document is."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from curator.extraction.pipeline import Pipeline
from curator.model.candidates import Issue
from curator.model.errors import InputError, OutdatedError
from curator.model.extraction import Identity
from curator.model.names import MAX_ID, normalise

from .draft import Draft


class Binding(NamedTuple):
    node: str
    origin: str
    """The id that its claims carry: the node that had the name before any merge."""
    aliases: tuple[str, ...]
    known: bool


def bind(
    identities: Sequence[Identity], document: str, mentioned: Collection[str], draft: Draft, pipeline: Pipeline
) -> tuple[dict[str, Binding], list[Issue]]:
    """`mentioned` are the nodes of the document's current revision. An ambiguous identity gets no binding."""
    matches = {identity.key: _match(identity, document, mentioned, draft, pipeline) for identity in identities}
    found = [node for nodes in matches.values() for node in nodes]
    if len(used := set(found)) < len(found):
        _part(identities, matches, document, draft)
    bindings: dict[str, Binding] = {}
    issues: list[Issue] = []
    for identity in identities:
        nodes = matches[identity.key]
        if len(nodes) > 1:
            message = f"{identity.name!r} may be any of {len(nodes)} nodes of type {identity.type}."
            issue = Issue(severity="ERROR", code="AMBIGUOUS_NAME", message=message, candidate=identity.key)
            issues.append(issue.replace(nodes=tuple(nodes)))
            continue
        node = nodes[0] if nodes else free_id(_generated(identity, pipeline), draft, used)
        used.add(node)
        aliases = _free_aliases(identity, node, draft, issues) if identity.aliases else ()
        bindings[identity.key] = Binding(node, _origin(identity, node, document, draft), aliases, bool(nodes))
    return bindings, issues


def free_id(wanted: str, draft: Draft, used: Collection[str] = ()) -> str:
    id, number = wanted, 1
    while id in used or draft.is_taken(id):
        id = f"{wanted}-{(number := number + 1)}"
    return id


def _generated(identity: Identity, pipeline: Pipeline) -> str:
    return _usable(pipeline.ids.generate(identity.type, identity.name))


def _usable(id: str) -> str:
    if not 0 < len(id) <= MAX_ID - 8 or "\0" in id:
        raise InputError(f"A node id must be 1 to {MAX_ID - 8} characters, not {id[:60]!r}.")
    return id


def _match(
    identity: Identity, document: str, mentioned: Collection[str], draft: Draft, pipeline: Pipeline
) -> list[str]:
    if identity.node:
        nodes = [draft.lineage.node(_usable(identity.node), document)]
    elif identity.apart:
        return []
    else:
        nodes = [draft.lineage.node(id, document) for id in pipeline.registry_resolver.match(identity, draft.names)]
    if len(nodes) > 1:
        # Among namesakes, a document goes on meaning the one that it meant before.
        nodes = sorted({id for id in nodes if id in mentioned} or set(nodes))
    if len(nodes) == 1 and (node := draft.node(nodes[0])) and node.type != identity.type:
        raise OutdatedError(f"{identity.name!r}, a {identity.type}, is bound to {node.name!r}, a {node.type}.")
    return nodes


def _part(identities: Sequence[Identity], matches: dict[str, list[str]], document: str, draft: Draft) -> None:
    """An alias that only this document gave, and that it now treats as another entity, binds nothing."""
    takers: dict[str, list[Identity]] = {}
    for identity in identities:
        if len(nodes := matches[identity.key]) == 1:
            takers.setdefault(nodes[0], []).append(identity)
    for id, group in takers.items():
        if len(group) > 1 and (node := draft.node(id)):
            others = [claim for claim in draft.claims(id) if claim.document != document]
            backed = {normalise(name or "") for claim in others for name in (claim.name, *claim.aliases)}
            backed.update(normalise(name) for name, _ in [(node.name, id), *draft.lineage.merged_names(id)])
            loose = [i for i in group if not i.node and backed.isdisjoint(map(normalise, (i.name, *i.aliases)))]
            for identity in loose[1:] if len(loose) == len(group) else loose:
                matches[identity.key] = []


def _free_aliases(identity: Identity, node: str, draft: Draft, issues: list[Issue]) -> tuple[str, ...]:
    free = []
    for alias in identity.aliases:
        owners = [entry.node for entry in draft.names.entries(identity.type, alias)]
        if owners and node not in owners:
            message = f"The alias {alias!r} of {identity.name!r} names another node. If they are the same, merge them."
            issues.append(Issue(code="ALIAS_TAKEN", message=message, candidate=identity.key, nodes=(node, *owners)))
        else:
            free.append(alias)
    return tuple(free)


def _origin(identity: Identity, node: str, document: str, draft: Draft) -> str:
    if draft.lineage.involves(node) and not identity.node:
        # Sorted, since a list of plans holds namesakes in another order than the store does.
        for entry in sorted(draft.names.entries(identity.type, identity.name), key=lambda e: (e.node != node, e.node)):
            if draft.lineage.node(entry.origin, document) == node:
                return entry.origin
    return node
