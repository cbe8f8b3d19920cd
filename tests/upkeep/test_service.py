import pytest

import curator
from curator.model.errors import InputError, NotFoundError, OutdatedError, PatchError, RefusedError
from curator.model.graph import EdgeKey
from tests.kit import SCHEMA, doc, edges, put

CALM = {"conflicts": 0, "stale": 0, "orphans": 0, "outdated": 0}


def key(space, source, type, target):
    ends = space.graph.one(source).id, type, space.graph.one(target).id
    return next(edge.key for edge in space.graph.edges(ends[:1]) if edge[:3] == ends)


def state(space):
    nodes, found = space.graph.whole(all=True)
    return sorted(nodes), sorted(found, key=lambda edge: edge.key), sorted(space.stores.names.find(None))


@pytest.fixture
def untidy(space):
    put(space, "a", "Ada (born 1980) works for Orrin Labs. Ada lives in Lund.", source_time="2020-01-01")
    put(space, "b", "Ada (born 1981) works for Orrin. Orrin invested in Fern in round A.", source_time="2021-01-01")
    put(space, "c", "Bo works for Fern. Cy lives in Oslo.")
    put(space, "c", "Bo works for Fern.")
    return space


ACTIONS = {
    "merge": lambda s: s.upkeep.merge("Orrin", "Orrin Labs"),
    "split": lambda s: s.upkeep.split("Ada", "b"),
    "named split": lambda s: s.upkeep.split("Ada", ["b"], "艾达"),
    "rename": lambda s: s.upkeep.rename("Fern", "蕨类资本"),
    "node property": lambda s: s.upkeep.set_property("Ada", "born", "1,979"),
    "edge property": lambda s: s.upkeep.set_property(key(s, "Orrin", "INVESTED_IN", "Fern"), "amount", 5),
    "overrule": lambda s: s.upkeep.overrule(key(s, "Ada", "LIVES_IN", "Lund")),
    "authority": lambda s: s.upkeep.set_authority("a", 2),
    "settle": lambda s: s.upkeep.settle(policy="latest"),
    "stale": lambda s: s.upkeep.remove_stale(),
    "orphans": lambda s: s.upkeep.remove_orphans(),
}


@pytest.mark.parametrize("action", ACTIONS)
def test_an_action_waits_for_execution_and_can_be_undone_and_redone(untidy, action):
    before = state(untidy)
    plan = ACTIONS[action](untidy)
    assert state(untidy) == before
    done = untidy.execute(plan)
    after = state(untidy)
    assert (after != before, done.surprises) == (True, ())
    assert tuple(sorted(part) for part in untidy.history.graph()) == after[:2]
    undone = untidy.execute(untidy.upkeep.undo(done.operation))
    assert state(untidy) == before
    assert [action.undone for action in untidy.upkeep.record()] == [False, True]
    untidy.execute(untidy.upkeep.undo(undone.operation))
    assert state(untidy) == after
    for operation in (done.operation, undone.operation):
        with pytest.raises(RefusedError, match="already been undone"):
            untidy.upkeep.undo(operation)


def test_attention_counts_what_the_lists_hold(untidy):
    assert untidy.upkeep.attention() == {"conflicts": 2, "stale": 1, "orphans": 2, "outdated": 0}
    untidy.execute(untidy.upkeep.settle(policy="latest"))
    untidy.execute(untidy.upkeep.remove_orphans())
    assert untidy.upkeep.attention() == CALM


def test_a_space_with_no_schema_needs_no_attention():
    with curator.open(":memory:") as empty:
        assert empty.upkeep.attention() == CALM


@pytest.mark.parametrize(
    ("action", "error", "words"),
    [
        (lambda s: s.upkeep.merge("Ada", "Orrin"), RefusedError, "one type"),
        (lambda s: s.upkeep.merge("Ada", "ADA"), RefusedError, "already one node"),
        (lambda s: s.upkeep.merge("Orri", "Fern"), NotFoundError, "Did you mean 'Orrin'"),
        (lambda s: s.upkeep.split("Ada", ["a", "b"]), RefusedError, "nothing would stay"),
        (lambda s: s.upkeep.split("Ada", "c"), InputError, "does not mention"),
        (lambda s: s.upkeep.split("Ada", []), InputError, "at least one"),
        (lambda s: s.upkeep.rename("Orrin", "fern"), RefusedError, "merge them"),
        (lambda s: s.upkeep.rename("Orrin", " "), InputError, "1 to 300"),
        (lambda s: s.upkeep.set_property("Ada", "born", "soon"), PatchError, "whole number"),
        (lambda s: s.upkeep.set_property("Ada", "bron", 1), PatchError, "Did you mean 'born'"),
        (lambda s: s.upkeep.set_property("Cy", "born", 1), RefusedError, "No document supports"),
        (lambda s: s.upkeep.set_property(key(s, "Orrin", "INVESTED_IN", "Fern"), "round", "B"), PatchError, "Amend"),
        (lambda s: s.upkeep.overrule(key(s, "Cy", "LIVES_IN", "Oslo")), RefusedError, "already stale"),
        (lambda s: s.upkeep.overrule(EdgeKey("x", "LIVES_IN", "y")), NotFoundError, "not in the graph"),
        (lambda s: s.upkeep.set_authority("z", 1), NotFoundError, "no document 'z'"),
        (lambda s: s.upkeep.set_authority("a", float("nan")), InputError, "must be a number"),
        (lambda s: s.upkeep.remove_stale([key(s, "Bo", "WORKS_FOR", "Fern")]), RefusedError, "not stale"),
        (lambda s: s.upkeep.remove_orphans(["Bo"]), RefusedError, "no orphan"),
        (lambda s: s.upkeep.settle(), InputError, "or a policy"),
        (lambda s: s.upkeep.settle(policy="authority"), RefusedError, "No side leads"),
        (lambda s: s.upkeep.undo(s.history.revision("a").operation), RefusedError, "Revert"),
    ],
)
def test_a_refusal_names_its_cause(untidy, action, error, words):
    with pytest.raises(error, match=words):
        action(untidy)


def test_a_conflict_is_settled_by_hand_and_the_losing_claim_is_kept(untidy):
    employer, born = untidy.upkeep.conflicts()
    assert [(side.label, side.claims[0].document) for side in employer.sides] == [("Orrin", "b"), ("Orrin Labs", "a")]
    untidy.execute([untidy.upkeep.settle(employer, "orrin labs"), untidy.upkeep.settle(born.id, 1980)])
    assert edges(untidy)["Ada WORKS_FOR Orrin"] == "overruled"
    assert untidy.graph.one("Ada").properties == {"born": 1980}
    assert [row["document"] for row in untidy.sources.why("Ada", "WORKS_FOR", "Orrin")] == ["b"]
    assert untidy.upkeep.conflicts() == []


def test_a_policy_leaves_ties_and_unknown_times_open(untidy):
    put(untidy, "d", "Bo works for Orrin.", source_time="2022-01-01")
    assert untidy.upkeep.settle(policy="latest").note == "Settle 2 conflicts by latest source time, leaving 1 tied."
    untidy.execute(untidy.upkeep.set_authority("a", 1))
    untidy.execute(untidy.upkeep.settle(policy="authority"))
    assert edges(untidy)["Ada WORKS_FOR Orrin"] == "overruled"
    assert [dispute.label for dispute in untidy.upkeep.conflicts()] == ["Bo"]


def test_conflicts_come_a_page_at_a_time(untidy):
    pages = [untidy.upkeep.conflicts(limit=1, offset=offset) for offset in range(3)]
    assert [[dispute.field for dispute in page] for page in pages] == [["WORKS_FOR"], ["born"], []]


def test_a_plan_that_waited_is_checked_again(untidy):
    plan = untidy.upkeep.remove_stale()
    put(untidy, "d", "Cy lives in Oslo.")
    with pytest.raises(OutdatedError, match="a document supports it"):
        untidy.execute(plan)


def test_outdated_documents_are_read_again_from_their_stored_text(space, model):
    put(space, "a", "Ada works for Orrin.", source_time="2020-01-01", version="v1")
    put(space, "b", "Bo works for Fern.", fingerprint="mine")
    space.ingest(doc("c", "Cy works for Fern."))
    space.retract("c")
    assert space.upkeep.outdated() == []
    space.set_schema(SCHEMA | {"description": "Staff"})
    assert [(o.document, o.reason) for o in space.upkeep.outdated()] == [(id, "The schema has changed.") for id in "ab"]
    model.fails_on = "Fern"
    plans = space.upkeep.reread(["a", "b", "c"])
    assert [r.outcome for r in space.importer.deliver(plans, review=False)] == ["ingested", "failed", "failed"]
    model.fails_on = None
    space.execute(space.upkeep.reread("b"))
    revision = space.history.revision("a")
    assert (revision.number, revision.version, revision.source_time.year in (2019, 2020)) == (2, "v1", True)
    assert space.upkeep.attention()["outdated"] == 0


def test_reading_again_never_replaces_a_newer_text_that_waits(space):
    put(space, "a", "Ada works for Orrin.")
    put(space, "b", "Bo works for Orrin.")
    [waiting] = space.ingest(doc("a", "Ada works for Fern."), review=True)
    space.set_schema(SCHEMA | {"description": "Staff"})
    assert [result.outcome for result in space.reread()] == ["skipped", "in_review"]
    assert space.reviews.get(waiting.task).plan.extraction.document.text == "Ada works for Fern."
