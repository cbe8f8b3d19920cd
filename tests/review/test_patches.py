import json

import pytest

import curator
from curator.review.rows import patch_text, task_row
from tests.kit import doc, edges, put

JOB, HOME, SEAT = "Ada works for Orrin.", "Ada lives in Lund.", "Orrin is based in Oslo."


def submit(space, text, id="a", **request):
    return space.reviews.get(put(space, id, text, review=True, **request).task)


def decide(space, text, patch, id="a", **request):
    task = submit(space, text, id, **request)
    task = space.reviews.patch(task.id, patch(task_row(task)) if callable(patch) else patch, task.version)
    space.reviews.accept(task.id, task.version)
    return task


def test_a_rejected_entity_takes_its_relations_and_stays_out(space, model):
    decide(space, f"{JOB} {HOME}", {"reject_entities": [1]})
    assert model.calls() == 1
    put(space, "a", f"{SEAT} {JOB} {HOME}")
    assert edges(space) == {"Ada LIVES_IN Lund": "supported"}


def test_a_rejection_is_for_those_words_in_that_document(space):
    decide(space, f"{JOB} {HOME}", {"reject_relations": [1]})
    task = submit(space, f"Ada (born 1980) lives in Lund. {JOB}")
    assert [(row["code"], row["remembered"]) for row in task_row(task)["dropped"]] == [("REJECTED", True)]
    put(space, "b", HOME)
    assert "Ada LIVES_IN Lund" in edges(space)


def test_corrections_come_back_and_outrank_other_sources(space):
    put(space, "b", "Bo (born 1970) lives in Lund.")
    patch = {
        "edit_relations": [{"relation": 0, "reverse": True}],
        "edit_entities": [{"entity": 0, "name": "Ada Byrne"}, {"entity": 1, "properties": {"born": "1971"}}],
    }
    decide(space, "Ada mentors Bo.", patch)
    put(space, "a", f"{SEAT}\n\nAnd so. Ada mentors Bo.")
    assert "Bo MENTORS Ada Byrne" in edges(space)
    assert len(edges(space)) == 3
    assert space.graph.one("Bo").properties == {"born": 1971}


@pytest.mark.parametrize(
    ("patch", "message", "field"),
    [
        ({"edit_entities": [{"entity": 0, "properties": {"born": "long ago"}}]}, "whole number", "born"),
        ({"edit_relations": [{"relation": 0, "reverse": True}]}, "goes from Person to Company", None),
        ({"edit_entities": [{"entity": 0, "bind": "person:0"}]}, "no node", "bind"),
        ({"add_relations": [{"source": 0, "type": "MENTORS", "target": 0, "quote": "No"}]}, "do not stand", "quote"),
        ({"reject_relations": [5]}, "0 to 0", None),
        ({"reject_relation": [0]}, "Did you mean 'reject_relations'", None),
        ({"undo": ["x"]}, "no decision", None),
    ],
)
def test_a_bad_patch_is_refused_whole(space, patch, message, field):
    task = submit(space, JOB)
    with pytest.raises(curator.PatchError, match=message) as raised:
        space.reviews.patch(task.id, patch, task.version)
    assert (raised.value.field, space.reviews.get(task.id).version) == (field, 1)


def test_binding_and_keeping_apart(space):
    put(space, "b", "Ada works for Orrin Labs.")
    labs = space.graph.one("Orrin Labs").id
    decide(space, JOB, {"edit_entities": [{"entity": 0, "apart": True}, {"entity": 1, "bind": labs}]})
    put(space, "a", f"{JOB} {HOME}")
    put(space, "b", "Ada works for Orrin Labs. Ada mentors Bo.")
    assert len(space.graph.named("Ada")) == 2
    assert [row["target_id"] for row in space.graph.edge_rows() if row["type"] == "WORKS_FOR"] == [labs] * 2
    task = submit(space, "Ada lives in Bern.", "c")
    with pytest.raises(curator.ExtractionError, match="may be any of 2"):
        space.reviews.accept(task.id)
    task = space.reviews.get(task.id)
    space.reviews.patch(task.id, {"edit_entities": [{"entity": 0, "bind": task.plan.errors[0].nodes[0]}]}, task.version)
    assert space.reviews.accept(task.id).outcome == "ingested"


def test_dropping_a_wrong_alias_parts_the_entities(space):
    decide(
        space,
        "Ada works for Orrin (aka Beacon). Bo works for Beacon.",
        {"edit_entities": [{"entity": 1, "drop_aliases": ["Beacon"]}]},
    )
    assert set(edges(space)) == {"Ada WORKS_FOR Orrin", "Bo WORKS_FOR Beacon"}


def test_rescued_and_added_facts_last_while_their_words_do(space, tmp_path):
    text = "Ada perhaps works for Orrin. 她住在隆德。"
    added = {"source": 0, "type": "lives in", "target": {"type": "City", "name": "隆德"}, "quote": "她住在隆德"}

    def patch(shown):
        (tmp_path / "p.json").write_text(json.dumps({"rescue": [shown["dropped"][0]["key"]], "add_relations": [added]}))
        return tmp_path / "p.json"

    decide(space, text, patch)
    put(space, "a", f"So. {text}")
    assert edges(space) == {"Ada WORKS_FOR Orrin": "supported", "Ada LIVES_IN 隆德": "supported"}
    put(space, "a", HOME, stale="delete")
    assert set(edges(space)) == {"Ada LIVES_IN Lund"}


def test_an_accepted_claim_stays_while_its_paragraph_does(space, model):
    space.reviews.accept(submit(space, f"{HOME}\n\n{JOB}").id)
    model.misses = HOME
    put(space, "a", f"{SEAT}\n\n{HOME}\n\n{JOB}")
    assert edges(space)["Ada LIVES_IN Lund"] == "supported"
    task = submit(space, f"{HOME} Or so it was.\n\n{JOB}")
    assert {w.fact.type: w.stands for w in task.plan.preview.withdrawn} == {"LIVES_IN": True, "BASED_IN": False}


def test_a_kept_claim_stays_with_its_own_revision(space):
    put(space, "a", f"{JOB} {HOME}")
    decide(space, SEAT, {"keep": [1]}, stale="delete")
    put(space, "a", f"{SEAT} Truly.", stale="delete")
    assert set(edges(space)) == {"Orrin BASED_IN Oslo", "Ada LIVES_IN Lund"}
    assert [row["revision"] for row in space.sources.why("Ada", "LIVES_IN", "Lund")] == [1]
    assert space.graph.one("Lund").supported


def test_a_decision_can_be_undone_before_and_revoked_after(space, model):
    task = submit(space, "Ada mentors Bo.")
    task = space.reviews.patch(task.id, {"reject_relations": [0]}, 1)
    task = space.reviews.patch(task.id, {"undo": [task.plan.decisions[0].id]}, 2)
    task = space.reviews.patch(task.id, {"edit_relations": [{"relation": 0, "reverse": True}]}, 3)
    space.reviews.accept(task.id)
    model.calls()
    space.execute(space.revoke(task.plan.decisions[0].id))
    assert (edges(space), model.calls()) == ({"Ada MENTORS Bo": "supported"}, 0)


def test_a_document_can_be_amended_without_the_model(space, model):
    put(space, "a", f"{JOB} {HOME}")
    model.calls()
    task = space.amend("a")
    assert task.plan.preview.known == (0, 1)
    space.reviews.patch(task.id, {"reject_relations": [0]}, task.version)
    space.reviews.accept(task.id)
    assert (set(edges(space)), model.calls()) == ({"Ada LIVES_IN Lund"}, 0)
    assert space.plan(doc("a", f"{JOB} {HOME}")).kind == "NO_OP"


def test_saved_edits_fit_another_task_and_apply_once(space):
    text = "Ada works for Orrin. Ada lives in Leeds. Bo mentors Ada."
    first, second = (put(space, id, text, review=True).task for id in ("a", "b"))
    space.reviews.patch(first, {"edit_relations": [{"relation": 2, "reverse": True}]}, 1)
    space.reviews.patch(first, {"edit_entities": [{"entity": 0, "name": "Ada Byron"}]}, 2)
    saved = json.loads(patch_text(space.reviews.patch(first, {"reject_relations": [2]}, 3).plan))
    for version in (1, 2):
        plan = space.reviews.patch(second, saved, version).plan
        assert plan.extraction.triples == [("Ada Byron", "WORKS_FOR", "Orrin"), ("Ada Byron", "LIVES_IN", "Leeds")]
        assert [decision.document for decision in plan.decisions] == ["b"] * 3


def test_a_refreshed_amendment_brings_back_no_old_text_and_no_retracted_document(space):
    put(space, "a", f"{JOB} {HOME}")
    task = space.reviews.patch(space.amend("a").id, {"reject_relations": [0]}, 1)
    put(space, "a", f"{JOB} {SEAT}", stale="delete")
    space.reviews.accept(space.reviews.refresh(task.id).id)
    assert set(edges(space)) == {"Orrin BASED_IN Oslo"}
    task = space.amend("a")
    space.retract("a")
    assert space.reviews.accept(space.reviews.refresh(task.id).id).outcome == "skipped"


def test_a_position_may_be_written_as_text(space):
    task = submit(space, f"{JOB} {HOME}")
    patch = {"reject_relations": ["0"], "edit_relations": [{"relation": "1", "source": "1", "type": "BASED_IN"}]}
    assert space.reviews.patch(task.id, patch, 1).plan.extraction.triples == [("Orrin", "BASED_IN", "Lund")]
