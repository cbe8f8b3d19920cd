"""Finding one's way in a graph: neighbourhoods, paths, the most connected entities, and the sources of each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from itertools import islice, pairwise, takewhile
from typing import Literal, NamedTuple

from curator.lifecycle.changes import ends
from curator.lifecycle.draft import lineage_at
from curator.lifecycle.history import History
from curator.lifecycle.lineage import Subject
from curator.model.errors import InputError, NotFoundError
from curator.model.graph import Diff, Edge, EdgeKey, Node
from curator.model.ledger import Claim
from curator.model.names import normalise
from curator.model.plan import Operation
from curator.model.value import to_moment
from curator.storage.stores import Stores

from .graph import GraphQueries, Row
from .scope import Filter, Past, Present, Scope, Snapshot

When = datetime | str | None
_SUPPORTED = Filter()
# Betweenness is exact up to this many nodes. Past it, the paths from this many sampled nodes stand for all.
_EXACT, _SAMPLE = 500, 40


class View(NamedTuple):
    """A part of the graph. `nodes` holds both ends of every edge."""

    nodes: dict[str, Node]
    edges: list[Edge]
    disputed: frozenset[EdgeKey]
    left_out: dict[str, int]
    """For each node with more neighbours than were asked for, how many are missing."""


class Path(NamedTuple):
    """`edges` holds every edge between consecutive nodes, in either direction."""

    nodes: tuple[Node, ...]
    edges: tuple[Edge, ...]

    def __str__(self) -> str:
        words = [self.nodes[0].name]
        for one, other in pairwise(self.nodes):
            edge = next(edge for edge in self.edges if {edge.source, edge.target} == {one.id, other.id})
            words += [f"-{edge.type}->" if edge.source == one.id else f"<-{edge.type}-", other.name]
        return " ".join(words)


class Hub(NamedTuple):
    node: Node
    edges: int
    score: float
    """Its number of edges, or its betweenness from 0 to 1."""


class Evidence(NamedTuple):
    """Newest first. A past claim is one whose words no longer back the node or edge."""

    current: list[Claim]
    past: list[Claim]


class Explorer:
    """Nodes go by name, alias or id. `only` filters what is followed, and `as_of` asks about an earlier moment."""

    def __init__(self, stores: Stores, graph: GraphQueries, history: History) -> None:
        self._stores, self._graph, self._history = stores, graph, history
        self._past: tuple[tuple[int, int], Past] | None = None

    def search(self, text: str, *, limit: int = 20, as_of: When = None) -> list[Node]:
        """The nodes with the text in a name or alias, closest first."""
        if as_of is None or not (key := normalise(text)):
            return self._graph.search(text, limit=limit)
        hits = [
            (min(lengths), node.name, node)
            for node in self._snapshot(as_of).nodes(None)
            if (lengths := [len(name) for name in map(normalise, (node.name, *node.aliases)) if key in name])
        ]
        return [node for *_, node in sorted(hits, key=lambda hit: hit[:2])[:limit]]

    def locate(self, ids: Iterable[str], *, as_of: When = None) -> list[Node]:
        """The nodes that these ids stand for, after any merges. Ids that stand for none are passed over."""
        lineage = lineage_at(self._stores, self._commit(as_of))
        wanted = list(dict.fromkeys(map(lineage.node, ids)))
        found = {node.id: node for node in self._snapshot(as_of).nodes(wanted)}
        return [found[id] for id in wanted if id in found]

    def whole(self, *, only: Filter = _SUPPORTED, as_of: When = None) -> View:
        """All that passes the filter. A node with no such edge is included only if no edge is filtered out."""
        with self._stores.database.read():
            scope = self._scope(only, as_of)
            if only.documents:
                commit = self._commit(as_of)
                lineage = lineage_at(self._stores, commit)
                claims = self._stores.ledger.claims_by(self._documents(only), "in_force", commit)
                nodes = scope.nodes({lineage.node(claim.source, claim.document) for claim in claims})
                edges = scope.edges(nodes)
            else:
                nodes, edges = scope.nodes(None), scope.edges(None)
            connected = ends(edges)
            narrow = only.confidence > 0 or len(only.types) > len(scope.entity_types)

            def stands_alone(node: Node) -> bool:
                status = {"supported" if node.supported else "stale", "disputed" if node.disputed else ""}
                wanted = not only.statuses or not status.isdisjoint(only.statuses)
                return wanted and not narrow and (not scope.entity_types or node.type in scope.entity_types)

            nodes = {id: node for id, node in nodes.items() if id in connected or stands_alone(node)}
            return View(nodes, edges, scope.disputed(edges), {})

    def neighbourhood(
        self,
        nodes: str | Iterable[str],
        depth: int = 1,
        *,
        only: Filter = _SUPPORTED,
        limit: int | None = None,
        as_of: When = None,
    ) -> View:
        """The edges within `depth` steps, in either direction. `limit` caps each node's new neighbours."""
        with self._stores.database.read():
            scope = self._scope(only, as_of)
            centres = [self._one(name, as_of).id for name in ([nodes] if isinstance(nodes, str) else nodes)]
            chosen, frontier = set(centres), centres
            edges: dict[tuple[str, str, str, int], Edge] = {}
            around: dict[str, list[str]] = {}
            for _ in range(depth):
                found = scope.edges(frontier, centres)
                edges |= {edge[:4]: edge for edge in found}
                around |= _neighbours(frontier, found)
                reached = [other for id in frontier for other in around[id][:limit]]
                frontier = [id for id in dict.fromkeys(reached) if id not in chosen]
                chosen.update(frontier)
            shown = [edge for edge in edges.values() if edge.source in chosen and edge.target in chosen]
            missing = {id: number for id, others in around.items() if (number := len({*others} - chosen))}
            return View(scope.nodes(chosen), shown, scope.disputed(shown), missing)

    def paths(
        self,
        source: str,
        target: str,
        *,
        limit: int = 5,
        max_length: int = 6,
        only: Filter = _SUPPORTED,
        as_of: When = None,
    ) -> list[Path]:
        """The shortest ways between two nodes, following edges in either direction."""
        import networkx

        with self._stores.database.read():
            scope = self._scope(only, as_of)
            pair = self._one(source, as_of).id, self._one(target, as_of).id
            if pair[0] == pair[1]:
                raise InputError(f"{source!r} and {target!r} are the same node. Name two different ones.")
            graph: networkx.Graph[str] = networkx.Graph()
            graph.add_nodes_from(pair)
            between: dict[frozenset[str], dict[EdgeKey, Edge]] = defaultdict(dict)
            seen, frontiers = [{pair[0]}, {pair[1]}], [{pair[0]}, {pair[1]}]
            routes: list[list[str]] = []
            # The two ends grow towards each other. After n steps every path of length n has been read.
            for steps in range(1, max_length + 1):
                side = len(frontiers[1]) < len(frontiers[0])
                found = sorted(scope.edges(frontiers[side], pair), key=lambda edge: edge[:4])
                for edge in found:
                    graph.add_edge(edge.source, edge.target)
                    between[frozenset((edge.source, edge.target))][edge.key] = edge
                frontiers[side] = ends(found) - seen[side]
                seen[side] |= frontiers[side]
                if not seen[0].isdisjoint(seen[1]):
                    ways = islice(networkx.shortest_simple_paths(graph, *pair), limit)
                    routes = _no_longer(ways, steps if frontiers[side] else max_length)
                if len(routes) == limit or not frontiers[side]:
                    break
            nodes = scope.nodes({id for route in routes for id in route})
        return [
            Path(
                tuple(nodes[id] for id in route),
                tuple(edge for step in pairwise(route) for edge in between[frozenset(step)].values()),
            )
            for route in routes
        ]

    def along(self, paths: Iterable[Path], *, as_of: When = None) -> View:
        """Paths as one view."""
        paths = list(paths)
        edges = list({edge.key: edge for path in paths for edge in path.edges}.values())
        nodes = {node.id: node for path in paths for node in path.nodes}
        return View(nodes, edges, self._scope(_SUPPORTED, as_of).disputed(edges), {})

    def hubs(
        self,
        limit: int = 10,
        *,
        by: Literal["degree", "betweenness"] = "degree",
        only: Filter = _SUPPORTED,
        as_of: When = None,
    ) -> list[Hub]:
        """The nodes with the most edges, or those that the most shortest paths run through.

        Entity types in the filter choose which nodes are ranked, not which edges count.
        """
        if by not in ("degree", "betweenness"):
            raise InputError(f"Nodes can be ranked by degree or betweenness, not by {by!r}.")
        with self._stores.database.read():
            scope = self._scope(only, as_of)
            if (by, only, as_of) == ("degree", _SUPPORTED, None):
                degrees = dict(self._stores.graph.hubs(self._stores.space, limit))
                scores: dict[str, float] = dict(degrees)
            else:
                types, scope.entity_types = scope.entity_types, set()
                edges = scope.edges(None)
                degrees = Counter(end for edge in edges for end in (edge.source, edge.target))
                scores = dict(degrees) if by == "degree" else _betweenness(edges)
                if types:
                    scores = {id: scores[id] for id, node in scope.nodes(scores).items() if node.type in types}
            best = sorted(scores, key=lambda id: (-scores[id], id))[:limit]
            nodes = scope.nodes(best)
        return [Hub(nodes[id], degrees[id], scores[id]) for id in best if id in nodes]

    def difference(self, since: datetime | str, until: When = None, *, only: Filter = _SUPPORTED) -> Diff:
        """What changed between two moments. The filter's statuses do not apply."""
        diff = self._history.diff(since, until)
        if only[:3] == _SUPPORTED[:3]:
            return diff
        scope = self._scope(only._replace(statuses=()), None)
        types = scope.entity_types
        fitting = {change.node.id for change in diff.nodes if not types or change.node.type in types}
        edges = [c for c in diff.edges if any(map(scope.admits, filter(None, c[1:]))) and ends([c.edge]) <= fitting]
        needed = ends(change.edge for change in edges)
        return Diff(tuple(change for change in diff.nodes if change.node.id in needed), tuple(edges))

    def evidence(self, subject: Subject, *, as_of: When = None) -> Evidence:
        """The claims on a node id or an edge key."""
        with self._stores.database.read():
            commit = self._commit(as_of)
            lineage = lineage_at(self._stores, commit)
            found = self._stores.ledger.claims_on(set(lineage.stored_as(subject)), "history", commit)
        claims = [claim for claim in found if lineage.subject(claim) == subject]
        claims.sort(key=lambda claim: (-claim.added, claim.number))
        current = [claim for claim in claims if claim.ended is None]
        # A claim that a later revision found again is the same source, and is listed once.
        listed = {(claim.document, claim.quote) for claim in current}
        past = []
        for claim in claims:
            if (claim.document, claim.quote) not in listed:
                listed.add((claim.document, claim.quote))
                past.append(claim)
        return Evidence(current, past)

    def change(self, number: int) -> Operation | None:
        """The operation behind a space's first, second, ... commit."""
        return self._stores.journal.committed(number)

    def rows(self, view: View) -> list[Row]:
        """The view's edges with the columns of `edges`."""
        rows = self._graph.as_rows(view.nodes.values(), view.edges)
        keys = ((row["source_id"], row["type"], row["target_id"], row["rank"]) for row in rows)
        return [row | {"disputed": key in view.disputed} for row, key in zip(rows, keys, strict=True)]

    def _scope(self, only: Filter, as_of: When) -> Scope:
        self._documents(only)
        return Scope(self._snapshot(as_of), self._stores.schemas.current(), only)

    def _documents(self, only: Filter) -> Sequence[str]:
        ids = [only.documents] if isinstance(only.documents, str) else only.documents
        if unknown := set(ids) - self._stores.ledger.documents(ids).keys():
            raise NotFoundError(f"There is no document {min(unknown)!r}. `curator documents` lists the ids.")
        return ids

    def _commit(self, as_of: When) -> int | None:
        return None if as_of is None else self._stores.ledger.commit_at(to_moment(as_of))

    def _snapshot(self, as_of: When) -> Snapshot:
        commit, head = self._commit(as_of), self._stores.ledger.head()
        if commit is None or commit == head:
            return Present(self._stores)
        # A past graph is projected from the whole ledger, so the last one is kept. A purge moves the head.
        if (kept := self._past) is None or kept[0] != (commit, head):
            self._past = kept = (commit, head), Past(*self._history.graph(as_of))
        return kept[1]

    def _one(self, name: str, as_of: When) -> Node:
        if as_of is None:
            return self._graph.one(name)
        if found := self.locate([name], as_of=as_of):
            return found[0]
        key, near = normalise(name), self.search(name, limit=1000, as_of=as_of)
        found = [n for n in near if normalise(n.name) == key] or [n for n in near if key in map(normalise, n.aliases)]
        if len(found) != 1:
            ids = f" Give one of their ids: {', '.join(node.id for node in found)}" if found else ""
            raise NotFoundError(f"At that moment {len(found) or 'no'} nodes were called {name!r}.{ids}")
        return found[0]


def _neighbours(ids: Collection[str], edges: Iterable[Edge]) -> dict[str, list[str]]:
    """Each node's neighbours, taking turns among its kinds of edge so that a rare kind is not crowded out."""
    kinds: dict[str, dict[tuple[str, bool], list[str]]] = {id: defaultdict(list) for id in ids}
    for edge in sorted(edges, key=lambda edge: (-len(edge.documents), -edge.confidence, edge[:4])):
        if edge.source in kinds:
            kinds[edge.source][edge.type, True].append(edge.target)
        if edge.target in kinds:
            kinds[edge.target][edge.type, False].append(edge.source)
    turns = {id: sorted(turn for ids in groups.values() for turn in enumerate(ids)) for id, groups in kinds.items()}
    return {id: list(dict.fromkeys(other for _, other in ranked if other != id)) for id, ranked in turns.items()}


def _no_longer(routes: Iterable[list[str]], edges: int) -> list[list[str]]:
    return list(takewhile(lambda route: len(route) <= edges + 1, routes))


def _betweenness(edges: Iterable[Edge]) -> dict[str, float]:
    import networkx

    graph: networkx.Graph[str] = networkx.Graph()
    graph.add_edges_from(sorted((edge.source, edge.target) for edge in edges))
    return dict(networkx.betweenness_centrality(graph, k=None if len(graph) <= _EXACT else _SAMPLE, seed=0))
