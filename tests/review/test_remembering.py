"""What a reviewer's decisions do, and do not do, to later versions."""

import json

import pytest

import curator
from tests.kit import SCHEMA, doc, edges, put

JOB, HOME = "Ada works for Orrin.", "Ada lives in Lund."
FILLER = "\n\nnothing much was said about anything else at all here.\n\n"
SMALL = curator.Options(chunk_size=60, overlap=0, context_size=0)


def decide(space, text, patch):
    task = put(space, "a", text, review=True).task
    space.reviews.patch(task, patch, 1)
    space.reviews.accept(task)


def scripted(schema, replies):
    """A space whose model gives each of these texts its entities and relations."""

    def chat(messages):
        entities, relations = replies[messages[-1]["content"].partition("<text>\n")[2].rpartition("\n</text>")[0]]
        return json.dumps({"entities": entities, "relations": relations})

    space = curator.open(":memory:", extractor=curator.LlmExtractor(chat, model="scripted"))
    space.set_schema(schema)
    return space


def entity(name, type="Person", **properties):
    return {"id": name, "type": type, "name": name, "properties": properties}


@pytest.mark.parametrize(
    "patch",
    [
        {"reject_relations": [0]},
        {"reject_entities": [1]},
        {"edit_entities": [{"entity": 1, "name": "Orrin Labs"}]},
        {"edit_relations": [{"relation": 0, "target": {"type": "Company", "name": "Fern"}}]},
    ],
)
def test_only_a_withdrawal_that_the_reviewer_did_not_cause_is_doubtful(space, model, patch):
    put(space, "a", f"{JOB} {HOME}")
    model.misses = HOME
    task = put(space, "a", f"{JOB} {HOME} More.", review=True).task
    plan = space.reviews.patch(task, patch, 1).plan
    assert {w.claim.quote: w.stands for w in plan.preview.withdrawn} == {JOB: False, HOME: True}
    assert plan.doubts == 1 + len(plan.preview.near_matches)


@pytest.mark.parametrize("patch", [{"reject_relations": [0]}, {"reject_entities": [1]}])
def test_a_rejection_holds_under_an_alias_that_only_another_document_gave(space, patch):
    put(space, "b", "Orrin (aka Tidal Works) is based in Oslo.")
    decide(space, JOB, patch)
    put(space, "a", f"Ada works for Tidal Works. {HOME}")
    assert set(edges(space)) == {"Orrin BASED_IN Oslo", "Ada LIVES_IN Lund"}


@pytest.mark.parametrize("patch", [{"reject_relations": [0]}, {"reject_entities": [1]}])
@pytest.mark.parametrize("more", ["", "Bo works for Orrin."], ids=["one name", "both names"])
def test_a_rejection_holds_under_a_merged_name(space, patch, more):
    put(space, "b", "Orrin is based in Oslo. Tidal Works is based in Oslo.")
    decide(space, JOB, patch)
    space.execute(space.upkeep.merge("Tidal Works", "Orrin"))
    put(space, "a", f"Ada works for Tidal Works. {HOME} {more}")
    assert [edge for edge in edges(space) if edge.startswith("Ada")] == ["Ada LIVES_IN Lund"]


@pytest.mark.parametrize("patch", [{"reject_relations": [0]}, {"reject_entities": [0]}])
def test_a_rejection_does_not_spread_to_a_name_that_the_reviewer_accepted(space, patch):
    decide(space, "Ann works for Fern.\n\nAnn Lee works for Fern.", patch)
    put(space, "b", "Ann Lee (aka Ann) lives in Lund.")
    put(space, "a", "Ann Lee works for Fern.")
    assert edges(space)["Ann Lee WORKS_FOR Fern"] == "supported"


def test_a_conflict_is_a_doubt_only_for_the_version_that_brings_it(space):
    put(space, "b", "Ada works for Fern.")
    assert space.plan(doc("a", JOB)).doubts == 1
    put(space, "a", JOB)
    assert space.plan(doc("a", f"{JOB} More.")).doubts == 0


def test_a_rejection_takes_effect_in_a_partial_revision(space, model):
    put(space, "a", f"{JOB}{FILLER}{HOME}", options=SMALL)
    model.fails_on = "Lund"
    put(space, "a", f"{JOB}{FILLER}{HOME} More.", options=SMALL, partial=True)
    task = space.amend("a")
    space.reviews.patch(task.id, {"reject_relations": [0]}, task.version)
    space.reviews.accept(task.id)
    assert (edges(space), space.check()) == ({"Ada LIVES_IN Lund": "supported"}, [])


def test_correcting_one_value_of_a_relation_leaves_the_others_to_the_text(space):
    patch = {"edit_relations": [{"relation": 0, "properties": {"round": "Seed", "amount": 5}}]}
    decide(space, "Oak invested in Fern in round A with 5.", patch)
    put(space, "a", "Oak invested in Fern in round A with 7.")
    assert [row["properties"] for row in space.graph.edge_rows()] == [{"amount": 7, "round": "Seed"}]


def test_correcting_one_value_of_an_entity_leaves_the_others_to_the_text():
    schema = {"entities": {"Person": {"properties": dict.fromkeys(["born", "post", "town", "pet"], "string")}}}
    replies = {
        "Ada, one.": ([entity("Ada", born="1908", post="clerk", pet="cat")], []),
        "Ada, two.": ([entity("Ada", born="1908", post="chair", pet="cat", town="Lund")], []),
    }
    with scripted(schema | {"relations": {}}, replies) as space:
        decide(space, "Ada, one.", {"edit_entities": [{"entity": 0, "properties": {"born": "1980", "post": "clerk"}}]})
        put(space, "a", "Ada, two.")
        assert space.graph.one("Ada").properties == {"born": "1980", "post": "chair", "town": "Lund"}


@pytest.mark.parametrize("written", ["2024年5月", None])
def test_an_event_can_be_rejected_however_the_model_spelt_its_date(written):
    kind = {"source": "Company", "target": "Company", "identity": "on", "properties": {"on": "date"}}
    text = "青禾投资了星河。"
    relation = {"source": "青禾", "type": "投资", "target": "星河", "quote": text, "properties": {"on": written}}
    replies = {text: ([entity("青禾", "Company"), entity("星河", "Company")], [relation])}
    with scripted({"entities": {"Company": {}}, "relations": {"投资": kind}}, replies) as space:
        decide(space, text, {"reject_relations": [0]})
        assert (edges(space), space.graph.counts()["documents"]) == ({}, 1)


def test_an_acceptance_keeps_no_value_that_another_paragraph_gave():
    first, second = "Ada joined.\n\nShe was born in 1980.", "Ada joined.\n\nShe is new."
    with scripted(SCHEMA, {first: ([entity("Ada", born=1980)], []), second: ([entity("Ada")], [])}) as space:
        decide(space, first, {})
        assert space.graph.one("Ada").properties == {"born": 1980}
        put(space, "a", second)
        assert space.graph.one("Ada").properties == {}


def test_an_acceptance_lapses_when_its_pronoun_means_someone_else():
    def reply(name):
        relation = {"source": name, "type": "LIVES_IN", "target": "Lund", "quote": "She lives in Lund."}
        return [entity(name), entity("Lund", "City")], [relation]

    texts = {name: f"{name} is the tenant.\n\nShe lives in Lund." for name in ("Ada", "Bea")}
    with scripted(SCHEMA, {text: reply(name) for name, text in texts.items()}) as space:
        decide(space, texts["Ada"], {})
        put(space, "a", texts["Bea"], stale="delete")
        assert edges(space) == {"Bea LIVES_IN Lund": "supported"}


def test_an_accepted_entity_that_is_missed_keeps_its_alias_and_values(space, model):
    decide(space, text := "Ada (born 1980) works for Orrin (aka OL).\n\nThe end.", {})
    model.misses = "works"
    put(space, "a", f"{text} More.")
    assert (space.graph.one("Ada").properties, space.graph.one("OL").name) == ({"born": 1980}, "Orrin")
