import time
from datetime import UTC, datetime, timedelta

import pytest

import curator
from tests.kit import SCHEMA, doc, edges, open_space, put

JOB, HOME, SEAT = "Ada works for Orrin.", "Ada lives in Lund.", "Orrin is based in Oslo."
SMALL = curator.Options(chunk_size=60, overlap=0, context_size=0)
FILLER = "\n\nnothing much was said about anything else at all here.\n\n"


def test_planning_changes_nothing(space):
    plan = space.plan(doc("a", f"{JOB} {HOME}"))
    assert plan.summary == "Adds 2 edges."
    assert (space.graph.document_rows(), space.graph.node_rows(), space.stores.names.find(None)) == ([], [], [])
    assert space.execute(plan).revision == 1
    assert edges(space) == {"Ada WORKS_FOR Orrin": "supported", "Ada LIVES_IN Lund": "supported"}


def test_a_claim_holds_its_place_and_the_documents_metadata(space):
    text = f"🙂 今天。{JOB} Later. {JOB}"
    space.ingest(doc("a", text, metadata={"desk": "north"}))
    rows = space.sources.why("ada", "WORKS_FOR", "Orrin")
    assert [(text[r["start"] : r["end"]], r["metadata"]) for r in rows] == [(JOB, {"desk": "north"})] * 2
    assert len({r["fact"] for r in rows}) == len({r["start"] for r in rows}) == 2


def test_a_fact_id_outlives_the_revision_and_belongs_to_its_space(space):
    put(space, "a", JOB)
    put(space, "a", f"{HOME} {JOB}")
    [fact] = {row["fact"] for row in space.sources.why("Ada", "WORKS_FOR", "Orrin", history=True)}
    with open_space(space="other") as other:
        put(other, "a", JOB)
        assert other.sources.why("Ada", "WORKS_FOR", "Orrin")[0]["fact"] != fact


def test_the_same_text_is_a_no_op_until_a_version_or_the_fingerprint_changes(space, model):
    put(space, "a", JOB)
    model.calls()
    assert space.plan(doc("a", JOB)).kind == "NO_OP"
    assert put(space, "a", JOB, partial=True).outcome == "unchanged"
    assert put(space, "a", JOB, version="2").revision == 2
    assert put(space, "a", JOB, version="2", fingerprint="glossary-7").revision == 3
    assert model.calls() == 0
    assert put(space, "a", JOB, version="2", fingerprint="glossary-7", force=True).revision == 4
    assert model.calls() == 1


def test_a_wrong_content_hash_is_refused(space):
    with pytest.raises(curator.DocumentError, match="content hash"):
        put(space, "a", JOB, content_hash="0" * 64)
    assert put(space, "a", JOB, content_hash=doc("a", JOB).content_hash).ok


@pytest.mark.parametrize(("policy", "left"), [("keep", {"Ada LIVES_IN Lund": "stale"}), ("delete", {})])
def test_an_update_follows_its_policy_and_spares_other_sources(space, policy, left):
    put(space, "a", f"{JOB} {HOME}")
    put(space, "b", JOB)
    result = put(space, "a", SEAT, stale=policy)
    assert result.message.endswith("spares 1 that b also supports.")
    assert edges(space) == {"Ada WORKS_FOR Orrin": "supported", "Orrin BASED_IN Oslo": "supported", **left}
    assert len(space.history.revision("a").replaced) == 2


def test_a_retraction_takes_only_its_own_stale_edges_and_no_node(space):
    for id, text in (("a", HOME), ("b", SEAT)):
        put(space, id, f"{JOB} {text}")
        put(space, id, JOB)
    space.retract("a")
    assert edges(space) == {"Ada WORKS_FOR Orrin": "supported", "Orrin BASED_IN Oslo": "stale"}
    assert {n["name"]: n["supported"] for n in space.graph.node_rows()} == {
        "Ada": True, "Orrin": True, "Lund": False, "Oslo": False
    }  # fmt: skip


def test_a_stale_edge_keeps_only_its_identity(space):
    put(space, "a", "Oak invested in Fern in round A with 5.")
    put(space, "a", "Oak invested in Fern in round B with 7.")
    found = {row["status"]: row["properties"] for row in space.graph.edge_rows(all=True)}
    assert found == {"stale": {"round": "A"}, "supported": {"round": "B", "amount": 7}}


def born(space):
    return next(node["properties"].get("born") for node in space.graph.node_rows() if node["type"] == "Person")


def test_the_first_to_state_a_value_keeps_it_across_versions_until_a_dated_source_comes(space):
    put(space, "a", "Ada (born 1980) works for Orrin.")
    put(space, "b", "Ada (born 1981) works for Orrin.")
    put(space, "a", f"Ada (born 1980) works for Orrin. {SEAT}")
    assert born(space) == 1980
    assert space.graph.one("Ada").disputed == ("born",)
    put(space, "c", "Ada (born 1982) works for Orrin.", source_time="2020-01-01")
    assert born(space) == 1982
    space.retract(["a", "c"])
    assert (born(space), space.graph.one("Ada").disputed) == (1981, ())


def test_a_partial_update_withdraws_nothing_and_is_completed_later(space, model):
    put(space, "a", JOB + FILLER + HOME, options=SMALL)
    new = JOB + FILLER + "Ada lives in Bern."
    model.fails_on = "Bern"
    assert "overloaded" in space.ingest(doc("a", new), options=SMALL)[0].message
    assert put(space, "a", new, options=SMALL, partial=True, stale="delete").revision == 2
    assert [row["revision"] for row in space.sources.why("Ada", "LIVES_IN", "Lund")] == [1]
    assert [row["revision"] for row in space.sources.why("Ada", "WORKS_FOR", "Orrin")] == [2]
    assert put(space, "a", new, options=SMALL, partial=True).outcome == "unchanged"
    model.fails_on, _ = None, model.calls()
    assert put(space, "a", new, options=SMALL, stale="delete").revision == 3
    assert (model.calls(), set(edges(space))) == (1, {"Ada WORKS_FOR Orrin", "Ada LIVES_IN Bern"})


def test_the_third_switch_lets_a_partial_result_withdraw(space, model):
    put(space, "a", JOB + FILLER + HOME, options=SMALL)
    model.fails_on = "Bern"
    put(space, "a", JOB + FILLER + "Bern.", options=SMALL.replace(partial_withdraws=True), partial=True)
    assert edges(space)["Ada LIVES_IN Lund"] == "stale"


def test_late_messages_are_skipped(space):
    put(space, "a", JOB, source_time="2026-01-01")
    assert put(space, "a", JOB, source_time="2026-03-01").outcome == "unchanged"
    assert put(space, "a", HOME, source_time="2026-02-01").outcome == "skipped"
    space.retract("a")
    assert put(space, "a", HOME, source_time="2026-04-01").outcome == "skipped"
    assert put(space, "a", HOME, source_time=datetime.now(UTC) + timedelta(days=1)).revision == 3


def test_execution_decides_again_and_names_the_difference(space):
    put(space, "a", JOB)
    plan = space.plan_retraction("a")
    put(space, "b", JOB)
    assert "Ada WORKS_FOR Orrin: spared, where the preview said removed." in space.execute(plan).surprises


def test_an_outdated_plan_is_refused_and_refreshed_without_the_model(space, model):
    plan = space.plan(doc("a", JOB))
    put(space, "a", HOME)
    with pytest.raises(curator.OutdatedError, match="revision 0"):
        space.execute(plan)
    model.calls()
    assert space.execute(space.refresh(plan)).revision == 2
    assert model.calls() == 0


def test_a_schema_change_refuses_only_the_plans_that_it_bears_on(space):
    plans = [space.plan(doc("a", HOME)), space.plan(doc("b", JOB))]
    space.set_schema({**SCHEMA, "relations": {"WORKS_FOR": SCHEMA["relations"]["WORKS_FOR"]}})
    assert [result.outcome for result in space.execute(plans)] == ["failed", "ingested"]


def test_an_operation_id_serves_one_plan(space):
    plan = space.plan(doc("a", JOB))
    space.execute(plan)
    assert space.execute(curator.Plan.model_validate_json(plan.model_dump_json())).outcome == "unchanged"
    with pytest.raises(curator.RefusedError, match="another plan"):
        space.execute(space.plan(doc("b", HOME)).replace(id=plan.id))
    assert space.operations.plan(plan.id).extraction == plan.extraction


def test_a_list_gives_what_its_plans_give_in_order(space):
    texts = ["Ada works for Orrin Labs (aka Orrin).", "ADA works for Orrin.", "Orrin (aka OL) is based in Oslo."]
    space.ingest([doc(str(n), text) for n, text in enumerate(texts)])
    with open_space() as single:
        for n, text in enumerate(texts):
            put(single, str(n), text)
        assert (single.graph.node_rows(), single.graph.edge_rows()) == (
            space.graph.node_rows(),
            space.graph.edge_rows(),
        )
    assert space.graph.one("OL").aliases == ("OL", "Orrin")


def test_two_versions_in_one_call_go_in_order(space):
    assert [r.revision for r in space.ingest([doc("a", JOB), doc("a", HOME)])] == [1, 2]


def test_the_past(space):
    put(space, "a", JOB)
    then = datetime.now(UTC)
    time.sleep(0.02)  # Some clocks tick only sixty times a second.
    put(space, "a", HOME, stale="delete")
    assert edges(space, as_of=then) == {"Ada WORKS_FOR Orrin": "supported"}
    assert (
        space.history.diff(then).counts == space.history.revision_diff("a", 1, 2).counts == {"added": 1, "removed": 1}
    )
    assert space.execute(space.revert("a", 1, stale="delete")).revision == 3
    assert edges(space) == edges(space, as_of=then)
    assert space.history.revision("a").text == JOB
    assert put(space, "a", JOB).outcome == "unchanged"


def test_a_partial_result_keeps_what_a_failed_chunk_said_about_a_name_found_elsewhere(space, model):
    text = f"Ada (born 1980) works for Orrin (aka OL).{FILLER}{HOME} {SEAT}"
    put(space, "a", text, options=SMALL)
    model.fails_on = "1980"
    for start in ("So. ", "Now. "):
        put(space, "a", start + text, options=SMALL, partial=True)
        assert (space.graph.one("Ada").properties, space.graph.one("Orrin").aliases) == ({"born": 1980}, ("OL",))
        assert len(space.sources.why("Ada")) == 2


def test_a_partial_result_replaces_the_copy_of_a_repeated_sentence_that_it_read(space, model):
    put(space, "a", f"{JOB} One.{FILLER}{JOB}", options=SMALL)
    model.fails_on = "Two"
    put(space, "a", f"{JOB} Two.{FILLER}{JOB}", options=SMALL, partial=True)
    rows = space.sources.why("Ada", "WORKS_FOR", "Orrin")
    assert [(row["revision"], row["start"] == 0) for row in rows] == [(1, True), (2, False)]


def test_a_repeated_message_from_a_fast_clock_does_not_undo_a_retraction(space):
    ahead = datetime.now(UTC) + timedelta(hours=8)
    put(space, "a", JOB, source_time=ahead)
    space.retract("a")
    assert put(space, "a", JOB, source_time=ahead).outcome == "skipped"
    assert put(space, "a", JOB, source_time=ahead + timedelta(seconds=1)).outcome == "ingested"


def test_broken_unicode_is_refused_in_words():
    with open_space() as space:
        for attempt in (
            lambda: doc("a", JOB, metadata={"desk": "\udc80"}),
            lambda: put(space, "a", JOB, version="\udc80"),
            lambda: space.sources.why("\udc80"),
            lambda: space.retract("\udc80"),
        ):
            with pytest.raises(curator.InputError, match="broken Unicode"):
                attempt()
