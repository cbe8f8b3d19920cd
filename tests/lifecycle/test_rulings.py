"""Decisions on the graph, when documents and other decisions come before or after them."""

import pytest

from curator.model.errors import OutdatedError, RefusedError
from tests.kit import doc, edges, put


def do(space, plan):
    operation = space.execute(plan).operation
    assert space.check() == []
    return operation


def undo(space, operation):
    return do(space, space.upkeep.undo(operation))


def names(space, type):
    return sorted((n["name"], n["aliases"]) for n in space.graph.node_rows() if n["type"] == type)


def test_later_imports_follow_a_merge_and_return_when_it_is_undone(space):
    put(space, "a", "Ada works for Orrin. Bo works for Beacon.")
    merge = do(space, space.upkeep.merge("Beacon", "Orrin"))
    put(space, "b", "Cy works for Beacon.")
    assert (names(space, "Company"), edges(space)["Cy WORKS_FOR Orrin"]) == ([("Orrin", ["Beacon"])], "supported")
    undo(space, merge)
    assert sorted(edges(space)) == ["Ada WORKS_FOR Orrin", "Bo WORKS_FOR Beacon", "Cy WORKS_FOR Beacon"]


def test_a_merge_joins_equal_edges_and_rewrites_no_claim(space):
    put(space, "a", "Ada lives in Lund.")
    put(space, "b", "Adah lives in Lund.")
    claims = space.sources.claims(None, history=True)
    do(space, space.upkeep.merge("Adah", "Ada"))
    assert [row["documents"] for row in space.graph.edge_rows()] == [["a", "b"]]
    assert space.sources.claims(None, history=True) == claims
    space.retract("a")
    assert list(edges(space)) == ["Adah LIVES_IN Lund"]


def test_one_merge_of_a_chain_can_be_undone(space):
    put(space, "a", "Ada works for Oak. Bo works for Elm. Cy works for Ash.")
    first = do(space, space.upkeep.merge("Oak", "Elm"))
    do(space, space.upkeep.merge("Elm", "Ash"))
    undo(space, first)
    assert names(space, "Company") == [("Ash", ["Elm"]), ("Oak", [])]


def test_decisions_follow_a_merge(space):
    put(space, "a", "Ada lives in Lund. Adah lives in Oslo.")
    do(space, space.upkeep.overrule(space.upkeep.edge("Adah", "LIVES_IN", "Oslo")))
    do(space, space.upkeep.set_property("Adah", "born", 1980))
    do(space, space.upkeep.merge("Adah", "Ada"))
    assert edges(space) == {"Ada LIVES_IN Lund": "supported", "Ada LIVES_IN Oslo": "overruled"}
    assert space.graph.one("Ada").properties == {"born": 1980}


def test_a_new_version_follows_a_split_and_returns_when_it_is_undone(space):
    put(space, "a", "Ada works for Orrin.")
    put(space, "b", "Ada lives in Lund.")
    split = do(space, space.upkeep.split("Ada", "b"))
    put(space, "b", "Ada lives in Lund. Ada mentors Bo.")
    people = {row["type"]: row["source_id"] for row in space.graph.edge_rows(all=True)}
    assert people["LIVES_IN"] == people["MENTORS"] != people["WORKS_FOR"]
    assert not space.ingest(doc("c", "Ada mentors Cy.")).ok
    undo(space, split)
    assert (names(space, "Person"), set(edges(space).values())) == ([("Ada", []), ("Bo", [])], {"supported"})


def test_a_named_split_places_new_documents_by_name(space):
    put(space, "a", "Ada works for Orrin.")
    put(space, "b", "Ada lives in Lund.")
    do(space, space.upkeep.split("Ada", "b", "Ada Lund"))
    put(space, "b", "Ada lives in Oslo.", stale="delete")
    put(space, "c", "Ada mentors Bo. Ada Lund mentors Cy.")
    expected = {"Ada WORKS_FOR Orrin", "Ada MENTORS Bo", "Ada Lund LIVES_IN Oslo", "Ada Lund MENTORS Cy"}
    assert (set(edges(space)), space.check()) == (expected, [])


def test_undoing_a_named_split_leaves_no_second_node_of_the_old_name(space):
    put(space, "a", "Ada works for Orrin.")
    put(space, "b", "Ada lives in Lund.")
    split = do(space, space.upkeep.split("Ada", "b", "Ada Lund"))
    put(space, "b", "Ada lives in Oslo.", stale="delete")
    undo(space, split)
    assert names(space, "Person") == [("Ada", [])]


def test_a_split_and_a_merge_back_make_one_node_again(space):
    put(space, "a", "Ada works for Orrin.")
    put(space, "b", "Ada lives in Lund.")
    old = space.graph.one("Ada").id
    do(space, space.upkeep.split("Ada", "b"))
    do(space, space.upkeep.merge(f"{old}-2", old))
    put(space, "b", "Ada lives in Lund. Ada mentors Bo.")
    assert ({row["source_id"] for row in space.graph.edge_rows(all=True)}, space.check()) == ({old}, [])


def test_a_renamed_node_is_found_under_both_names(space):
    put(space, "a", "Ada works for Orrin.")
    do(space, space.upkeep.rename("Orrin", "Orrin Labs"))
    put(space, "b", "Bo works for Orrin. Cy works for Orrin Labs.")
    assert names(space, "Company") == [("Orrin Labs", ["Orrin"])]


def test_a_removed_edge_and_node_come_back_with_a_new_claim(space):
    put(space, "a", "Ada lives in Lund.")
    put(space, "a", "Bo lives in Lund.")
    do(space, space.upkeep.remove_orphans())
    assert list(edges(space)) == ["Bo LIVES_IN Lund"]
    put(space, "b", "Ada lives in Lund.")
    put(space, "b", "Bo lives in Lund.")
    assert (edges(space)["Ada LIVES_IN Lund"], space.check()) == ("stale", [])


def test_an_undo_cannot_leave_an_edge_without_its_end(space):
    put(space, "a", "Ada lives in Lund.")
    put(space, "a", "Bo lives in Lund.")
    edge = do(space, space.upkeep.remove_stale())
    node = do(space, space.upkeep.remove_orphans())
    with pytest.raises(RefusedError, match="undo the removal of the node"):
        space.upkeep.undo(edge)
    undo(space, node)
    undo(space, edge)
    assert edges(space)["Ada LIVES_IN Lund"] == "stale"


def test_removing_an_orphan_does_not_outlast_a_merge_into_it(space):
    put(space, "a", "Ada lives in Lund. Bo lives in Lund.")
    space.retract("a")
    merge = do(space, space.upkeep.merge("Bo", "Ada"))
    do(space, space.upkeep.remove_orphans(["Ada"]))
    undo(space, merge)
    assert names(space, "Person") == [("Bo", [])]


def test_of_two_waiting_plans_the_second_is_checked_again(space):
    put(space, "a", "Ada works for Oak. Bo works for Elm.")
    put(space, "b", "Ada lives in Lund.")
    put(space, "c", "Ada lives in Oslo.")
    for plans in (
        (space.upkeep.merge("Oak", "Elm"), space.upkeep.merge("Elm", "Oak")),
        (space.upkeep.split("Ada", "b"), space.upkeep.split("Ada", "c")),
    ):
        first, second = space.execute(plans)
        assert (first.ok, type(second.error), space.check()) == (True, OutdatedError, [])


def test_a_waiting_split_is_refused_once_it_would_move_nothing(space):
    put(space, "a", "Ada works for Orrin.")
    put(space, "b", "Ada lives in Lund.")
    plan = space.upkeep.split("Ada", "b")
    space.retract("b")
    with pytest.raises(OutdatedError, match="no longer"):
        space.execute(plan)


def test_a_merge_is_not_redone_onto_a_node_that_has_gone(space):
    put(space, "a", "Ada works for Oak. Bo works for Elm.")
    undone = undo(space, do(space, space.upkeep.merge("Oak", "Elm")))
    do(space, space.upkeep.merge("Elm", "Oak"))
    with pytest.raises(OutdatedError, match="no longer in the graph"):
        space.upkeep.undo(undone)


def test_the_past_keeps_the_decisions_of_its_time(space):
    put(space, "a", "Ada works for Oak. Bo works for Elm.")
    merge = do(space, space.upkeep.merge("Oak", "Elm"))
    undo(space, merge)
    assert "Ada WORKS_FOR Elm" in edges(space, as_of=space.operations.get(merge).committed_at)
    assert "Ada WORKS_FOR Oak" in edges(space)
