from curator.model.graph import Edge, Node
from curator.upkeep.duplicates import suggest
from tests.kit import put


def pairs(space):
    return [(found.node.name, found.into.name) for found in space.upkeep.duplicates()]


def test_a_pair_comes_with_shared_neighbours_and_both_sides_quotes(space):
    put(space, "a", "Orrin Labs is based in Lund. Ada works for Orrin Labs.")
    put(space, "b", "Orrin Labs Ltd is based in Lund.")
    [found] = space.upkeep.duplicates()
    assert (found.into.name, found.shared) == ("Orrin Labs", ("Lund",))
    assert [[claim.quote for claim in side] for side in found.quotes] == [
        ["Orrin Labs Ltd is based in Lund."],
        ["Orrin Labs is based in Lund."],
    ]


def test_a_pair_marked_distinct_stays_away_through_merges_until_it_is_undone(space):
    put(space, "a", "Ada works for Orrin Labs. Bo works for Orrin Labs Ltd. Cy works for Beacon.")
    marked = space.execute(space.upkeep.distinct("Orrin Labs", "Orrin Labs Ltd"))
    space.execute(space.upkeep.merge("Orrin Labs", "Beacon"))
    assert pairs(space) == []
    space.execute(space.upkeep.undo(marked.operation))
    assert pairs(space) == [("Orrin Labs Ltd", "Beacon")]


def test_namesakes_that_were_split_or_are_linked_are_not_suggested(space):
    put(space, "a", "Ada lives in Lund. Orrin Holdings invested in Orrin in round A.")
    put(space, "b", "Ada lives in Oslo.")
    space.execute(space.upkeep.split("Ada", "b"))
    assert pairs(space) == []


def test_a_surname_goes_with_the_one_person_that_it_fits_best(space):
    put(space, "a", "Ada Marsh lives in Lund.")
    put(space, "b", "Bo Marsh lives in Oslo.")
    put(space, "c", "Marsh works for Fern.")
    assert pairs(space) == []
    put(space, "c", "Marsh lives in Oslo.")
    assert pairs(space) == [("Marsh", "Bo Marsh")]


def test_unlike_names_need_nearly_the_same_neighbours(space):
    put(space, "a", "Ada works for Orrin. Bo works for Orrin. Orrin is based in Lund.")
    put(space, "b", "Ada works for Beacon. Bo works for Beacon.")
    assert pairs(space) == []
    put(space, "c", "Beacon is based in Lund.")
    assert pairs(space) == [("Orrin", "Beacon")]


def test_a_chinese_abbreviation_needs_a_shared_neighbour():
    nodes = [Node(name, "机构", name, (), {}) for name in ("北大", "北京大学", "北方大学")]
    edges = [Edge("张三", "任职", name, 0, "supported", {}, ()) for name in ("北大", "北京大学")]
    found = suggest(nodes, edges, lambda ids: {id: {id} for id in ids})
    assert [(pair.node.name, pair.into.name) for pair in found] == [("北大", "北京大学")]
