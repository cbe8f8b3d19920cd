import itertools
import random

import networkx
import pytest

from curator.model.errors import InputError, NotFoundError
from curator.queries.scope import Filter
from tests.kit import put


@pytest.fixture
def explore(space):
    put(space, "a", "Ada works for Orrin (aka 星河科技). Orrin is based in Lund. Bo lives in Lund. Cy lives in Oslo.")
    put(space, "b", "Ada works for Fern. Ada mentors Bo.")
    put(space, "a", "Ada works for Orrin (aka 星河科技). Orrin is based in Lund. Bo lives in Lund.")
    return space.explore


def facts(view):
    return sorted(f"{view.nodes[edge.source].name}>{view.nodes[edge.target].name}" for edge in view.edges)


def after(explore, change):
    return explore.change(change).committed_at


def test_search_finds_parts_of_names_and_aliases_at_any_moment(explore):
    for moment in (None, after(explore, 2)):
        assert [node.name for node in explore.search("星河", as_of=moment)] == ["Orrin"]
        assert [node.name for node in explore.search("ＦＥ", as_of=moment)] == ["Fern"]
        assert explore.search("%", as_of=moment) == explore.search(" ", as_of=moment) == []
    assert explore.search("Fern", as_of=after(explore, 1)) == []


def test_a_neighbourhood_grows_with_depth(explore):
    assert facts(explore.neighbourhood("Fern")) == ["Ada>Fern"]
    assert facts(explore.neighbourhood("Fern", 2)) == ["Ada>Bo", "Ada>Fern", "Ada>Orrin"]
    assert facts(explore.neighbourhood("星河科技", 2, as_of=after(explore, 1))) == [
        "Ada>Orrin",
        "Bo>Lund",
        "Orrin>Lund",
    ]


def test_a_limit_keeps_each_kind_of_edge_and_counts_the_rest(explore):
    view = explore.neighbourhood("Ada", limit=2)
    assert (sorted(edge.type for edge in view.edges), [*view.left_out.values()]) == (["MENTORS", "WORKS_FOR"], [1])


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        (Filter(types=["mentors"]), ["Ada>Bo"]),
        (Filter(types=["Person", "City"]), ["Ada>Bo", "Bo>Lund"]),
        (Filter(documents=["b"]), ["Ada>Bo", "Ada>Fern"]),
        (Filter(confidence=0.95), []),
        (Filter(statuses=["stale"]), ["Cy>Oslo"]),
        (Filter(statuses=["disputed"]), ["Ada>Fern", "Ada>Orrin"]),
        (Filter(documents="b", statuses="disputed"), ["Ada>Fern"]),
    ],
)
def test_filters(explore, only, expected):
    assert facts(explore.whole(only=only)) == expected


def test_an_edge_is_disputed_although_its_rival_is_out_of_sight(explore):
    assert [row["disputed"] for row in explore.rows(explore.neighbourhood("Fern"))] == [True]


def test_a_mistyped_filter_is_refused(explore):
    with pytest.raises(InputError, match="Did you mean 'Person'"):
        explore.hubs(only=Filter(types=["Persn"]))
    with pytest.raises(NotFoundError, match="no document 'z'"):
        explore.whole(only=Filter(documents=["z"]))


def test_paths_go_either_way_and_come_shortest_first(explore):
    assert [str(path) for path in explore.paths("Orrin", "Fern")] == [
        "Orrin <-WORKS_FOR- Ada -WORKS_FOR-> Fern",
        "Orrin -BASED_IN-> Lund <-LIVES_IN- Bo <-MENTORS- Ada -WORKS_FOR-> Fern",
    ]
    assert len(explore.paths("Orrin", "Fern", max_length=3)) == 1
    assert explore.paths("Ada", "Oslo") == []
    assert len(explore.paths("Ada", "Bo", as_of=after(explore, 1))[0].edges) == 3


def test_paths_agree_with_a_search_of_the_whole_graph(space):
    chance = random.Random(1)
    pairs = [chance.sample("ABCDEFGHJKLMNP", 2) for _ in range(19)]
    put(space, "a", " ".join(f"{a}x mentors {b}x." for a, b in pairs))
    whole = networkx.Graph(pairs)
    for a, b in chance.sample(list(itertools.combinations(whole, 2)), 20):
        lengths = sorted(map(len, networkx.all_simple_paths(whole, a, b, 5)))[:4]
        assert [len(path.nodes) for path in space.explore.paths(f"{a}x", f"{b}x", limit=4, max_length=5)] == lengths


def test_hubs(explore):
    assert [(hub.node.name, hub.edges) for hub in explore.hubs(1)] == [("Ada", 3)]
    assert [(hub.node.name, hub.edges) for hub in explore.hubs(only=Filter(types=["Company"]))] == [
        ("Orrin", 2),
        ("Fern", 1),
    ]
    assert [(hub.node.name, round(hub.score, 2)) for hub in explore.hubs(1, by="betweenness")] == [("Ada", 0.58)]
    assert explore.hubs(1, as_of=after(explore, 1))[0].edges == 2


def test_evidence_parts_current_from_past_sources(space, explore):
    kept, dropped = space.upkeep.edge("Bo", "LIVES_IN", "Lund"), space.upkeep.edge("Cy", "LIVES_IN", "Oslo")
    assert [[claim.revision for claim in part] for part in explore.evidence(kept)] == [[2], []]
    assert [[claim.quote for claim in part] for part in explore.evidence(dropped)] == [[], ["Cy lives in Oslo."]]
    assert [len(part) for part in explore.evidence(dropped, as_of=after(explore, 2))] == [1, 0]


def test_a_difference_can_be_filtered(explore):
    assert explore.difference(after(explore, 1)).counts == {"added": 2, "stale": 1}
    assert explore.difference(after(explore, 1), only=Filter(documents=["a"])).counts == {"stale": 1}


def test_an_id_leads_to_its_node_after_a_merge(space, explore):
    old = space.graph.one("Fern").id
    space.execute(space.upkeep.merge("Fern", "Orrin"))
    assert [node.name for node in explore.locate([old, "nothing"])] == ["Orrin"]
    assert [node.name for node in explore.locate([old], as_of=after(explore, 3))] == ["Fern"]
