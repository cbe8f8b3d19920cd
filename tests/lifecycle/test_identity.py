import re

import pytest

import curator
from tests.kit import doc, edges, open_space, put


def companies(space):
    return {n["name"]: n["aliases"] for n in space.graph.node_rows() if n["type"] == "Company"}


def test_a_node_id_is_its_type_and_a_hash(space):
    put(space, "a", "Ada works for Orrin.")
    assert re.fullmatch(r"person:[0-9a-f]{24}", space.graph.one("Ada").id)


def test_a_withdrawn_alias_binds_nothing_new(space):
    put(space, "a", "Ada works for Orrin (aka Beacon).")
    put(space, "a", "Ada works for Orrin.")
    put(space, "b", "Bo works for Beacon.")
    assert companies(space) == {"Orrin": [], "Beacon": []}


def test_a_document_can_part_what_only_it_had_joined(space):
    put(space, "a", "Ada works for Orrin (aka Beacon).")
    put(space, "a", "Bo works for Beacon. Ada works for Orrin.")
    assert companies(space) == {"Orrin": [], "Beacon": []}


def test_an_id_that_is_another_nodes_gets_a_counter(space):
    put(space, "a", "Ada works for Orrin (aka Beacon).")
    put(space, "b", "Bo works for Beacon.")
    space.retract("a")
    put(space, "c", "Cy works for Orrin.")
    assert space.graph.one("Orrin").id == space.graph.one("Beacon").id + "-2"


def test_an_alias_that_names_another_node_is_dropped(space):
    put(space, "a", "Ada works for Orrin. Bo works for Beacon.")
    [issue] = put(space, "b", "Cy works for Orrin (aka Beacon).").issues
    assert (issue.code, companies(space)) == ("ALIAS_TAKEN", {"Orrin": [], "Beacon": []})


def test_generic_words_join_nothing(space):
    put(space, "a", "Ada works for Orrin (aka the Supplier). Bo works for Beacon (aka the Supplier). He mentors Bo.")
    assert companies(space) == {"Orrin": [], "Beacon": []}
    assert len(edges(space)) == 2


def test_an_ambiguous_name_is_an_error(space):
    put(space, "a", "Ada works for Orrin. Bo works for Beacon.")
    text = "Cy works for Cedar (aka Orrin). Di works for Cedar (aka Beacon)."
    with pytest.raises(curator.ExtractionError, match="may be any of 2"):
        space.plan(doc("b", text))
    assert not space.ingest(doc("b", text)).ok
    assert "Partial" in put(space, "b", text, partial=True).message
    assert len(edges(space)) == 2


def test_near_matches_are_only_suggested(space):
    put(space, "a", "Ada works for Orrin Labs.")
    space.plan(doc("warm", "Bo lives in Lund."))
    put(space, "b", "Cy works for Northern Rail Group.")
    plan = space.plan(doc("c", "Ada works for Orrin Labs Ltd. Di works for Northern Rail."))
    assert {match.node.name for match in plan.preview.near_matches} == {"Orrin Labs", "Northern Rail Group"}
    assert [len(conflict.edges) for conflict in plan.preview.conflicts] == [2]
    space.execute(plan)
    assert len(companies(space)) == 4
    assert sum(row["disputed"] for row in space.graph.edge_rows()) == 2


def test_ids_and_registry_matching_can_be_replaced():
    class Readable:
        def generate(self, type, name):
            return name.lower()

    class FirstWord:
        def match(self, identity, registry):
            return registry.find(identity.type, identity.name.split()[0])

    with open_space(pipeline=curator.Pipeline(ids=Readable(), registry_resolver=FirstWord())) as space:
        space.ingest([doc("a", "Ada works for Orrin."), doc("b", "Ada works for Orrin Labs.")])
        assert [node["id"] for node in space.graph.node_rows()] == ["orrin", "ada"]


def test_a_merge_holds_when_one_document_goes_on_using_both_names(space):
    text = "Ada works for Orrin. Bo works for Orrinco."
    put(space, "a", text)
    space.execute(space.upkeep.merge("Orrinco", "Orrin"))
    put(space, "a", f"So. {text}")
    space.retract("a")
    put(space, "a", text, restore=True)
    assert companies(space) == {"Orrin": ["Orrinco"]}
