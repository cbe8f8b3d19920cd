"""What every graph backend must do. The `space` fixture runs each test in every place."""

import pytest

from curator.model.graph import Edge, Mutation, Node

HERE = "default"


@pytest.fixture
def graph(space):
    return space.stores.graph


def node(id, type="Person", **more):
    return Node(id, type, id.title(), (), {})._replace(**more)


def edge(source, target, type="KNOWS", **more):
    return Edge(source, type, target, 0, "supported", {}, ("doc",))._replace(**more)


def held(graph, space=HERE):
    return sorted(graph.nodes(space), key=lambda n: n.id), sorted(graph.edges(space), key=lambda e: e.key)


def test_applying_twice_is_the_same_as_once(graph):
    nodes = [node("a", aliases=("A.", "阿")), node("b", supported=False, disputed=("born",))]
    edges = [edge("a", "a"), edge("a", "b"), edge("a", "b", rank=2**53 - 1, status="stale", confidence=0.1 + 0.2)]
    for _ in range(2):
        graph.apply(HERE, Mutation(nodes, edges))
        assert held(graph) == (nodes, edges)
    for _ in range(2):
        graph.apply(HERE, Mutation(removed_nodes=["b"], removed_edges=[e.key for e in edges[1:]]))
        assert held(graph) == (nodes[:1], edges[:1])


def test_a_write_replaces_the_whole_node_or_edge(graph):
    old = {"properties": {"x": 1, "y": 2, "z": [1]}, "disputed": ("x",)}
    graph.apply(HERE, Mutation([node("a", aliases=("A.",), **old)], [edge("a", "a", **old)]))
    for properties in ({"y": {"now": "nested"}, "z": 3}, {}):
        new = [node("a", "Robot", properties=properties)], [edge("a", "a", documents=(), properties=properties)]
        graph.apply(HERE, Mutation(*new))
        assert held(graph) == new


def test_nodes_and_edges_may_come_and_go_in_any_order(graph):
    graph.apply(HERE, Mutation(edges=[edge("a", "b")]))
    assert held(graph) == ([], [edge("a", "b")])
    graph.apply(HERE, Mutation([node("a"), node("b")]))
    graph.apply(HERE, Mutation(removed_nodes=["a"]))
    assert held(graph) == ([node("b")], [edge("a", "b")])
    assert graph.counts(HERE) == {"nodes": 1, "supported": 1}


def test_properties_come_back_exactly_whatever_they_are_called(graph):
    names = [
        "name",
        "aliases",
        "id",
        "_id",
        "_graph",
        "_type",
        "_rank",
        "_json",
        "_properties",
        "__name",
        "a`b",
        "生日",
    ]
    values = [1, 1.0, True, "1", "", "a\0b😀", 2**70, -(2**63), 1e-300, [], [1, 2], [1, 2.5], [1, True], [["x"]], None]
    properties = {name: f"my {name}" for name in names} | {f"v{n}": value for n, value in enumerate(values)}
    written = [node("a", name="\0\x01 ", properties=properties)], [edge("a", "a", properties=properties)]
    graph.apply(HERE, Mutation(*written))
    assert repr(held(graph)) == repr(written)


def test_types_are_any_text(graph):
    types = [
        "人物",
        "a`b",
        r"a\u0060b",
        "x`) DETACH DELETE n //",
        "it's $x",
        "Curator",
        "_Curator",
        "a",
        "A",
        "😀" * 64,
    ]
    nodes = [node(f"n{n}", type) for n, type in enumerate(types)]
    edges = [edge("n0", "n1", type) for type in sorted(types)]
    graph.apply(HERE, Mutation(nodes, edges))
    assert held(graph) == (nodes, edges)
    graph.apply(HERE, Mutation(renamed := [n._replace(type="Thing") for n in nodes]))
    assert held(graph) == (renamed, edges)
    graph.apply(HERE, Mutation((), (), [n.id for n in nodes], [e.key for e in edges]))
    assert held(graph) == ([], [])


def test_spaces_stay_apart(graph):
    graph.apply(HERE, Mutation([node("a")], [edge("a", "a")]))
    assert held(graph, "Default") == ([], [])
    assert graph.counts("Default") == {"nodes": 0}
    graph.apply("Default", Mutation([node("a", name="Other")], [edge("a", "a", status="stale")]))
    graph.apply("Default", Mutation((), (), ["a"], [edge("a", "a").key]))
    assert held(graph) == ([node("a")], [edge("a", "a")])


def test_queries(graph):
    nodes = [node("a"), node("b", disputed=("x",)), node("c"), node("d", supported=False)]
    ab, ac, bb = edge("a", "b"), edge("a", "c", disputed=("x",)), edge("b", "b")
    stale, overruled = edge("b", "d", status="stale"), edge("c", "a", status="overruled")
    graph.apply(HERE, Mutation(nodes, [ab, ac, bb, stale, overruled]))
    assert list(graph.nodes(HERE, ["c", "nobody"])) == [nodes[2]]
    assert list(graph.nodes(HERE, [])) == list(graph.edges(HERE, [])) == []
    assert sorted(graph.edges(HERE, ["b", "d"])) == [ab, bb, stale]
    assert graph.counts(HERE) == {"nodes": 4, "supported": 3, "stale": 1, "overruled": 1}
    assert graph.hubs(HERE, 2) == [("b", 3), ("a", 2)]
    assert sorted(graph.rivals(HERE, ["KNOWS"])) == [ab, ac]
    assert list(graph.rivals(HERE, ["OTHER"])) == list(graph.rivals(HERE, [])) == []
    assert [sorted(part) for part in graph.flagged(HERE)] == [[nodes[1], nodes[3]], [ac, stale]]


def test_a_mutation_larger_than_one_batch(graph):
    ids = [f"n{n:04}" for n in range(5100)]
    nodes, edges = [node(id) for id in ids], [edge(ids[0], id) for id in ids]
    graph.apply(HERE, Mutation(nodes, edges))
    assert held(graph) == (nodes, edges)
    assert len(list(graph.edges(HERE, ids))) == len(ids)
