import pytest

from curator.evaluation.goldsets import CAVEAT
from curator.model.errors import InputError, NotFoundError
from curator.model.gold import Example
from curator.model.options import Options
from curator.model.variant import Variant, WorkedExample
from tests import kit

LOOSE = Variant(name="loose", options=Options(min_confidence=0.1))


def example(text, *facts, **more):
    relations = [dict(zip(("source", "type", "target"), fact.split(), strict=True)) for fact in facts]
    return Example(text=text, relations=relations, **more)


GOLD = [
    example("Ada works for Orrin. Ada lives in Oslo.", "Ada WORKS_FOR Orrin"),
    example("Ben perhaps works for Fern.", "Ben WORKS_FOR Fern"),
    example("Cy is on the payroll of Oak. Cy perhaps mentors Ben.", "Cy WORKS_FOR Oak"),
]


def accept(space, id, text, patch=None):
    task = space.reviews.get(kit.put(space, id, text, review=True).task)
    if patch:
        space.reviews.patch(task.id, patch, task.version)
    space.reviews.accept(task.id)
    return task.id


def test_a_run_scores_what_would_reach_the_graph_and_writes_nothing_to_it(space):
    run = space.lab.evaluate(GOLD)
    assert tuple(run.relations) == (1, 1, 2)
    assert {name: tuple(found) for name, found in run.by_type().items()} == {
        "LIVES_IN": (0, 1, 0),
        "WORKS_FOR": (1, 0, 2),
    }
    assert [(m.outcome, m.fact, m.confidence, m.quote) for m in run.mistakes()] == [
        ("false", "Ada LIVES_IN Oslo", 0.9, (21, 39)),
        ("miss", "Ben WORKS_FOR Fern", 0.2, (0, 27)),
        ("miss", "Cy WORKS_FOR Oak", None, None),
    ]
    assert (space.stores.ledger.head(), kit.edges(space)) == (0, {})
    assert space.lab.run(run.id).to_dict() == run.to_dict()
    assert space.lab.runs() == [run.summary()]


def test_the_curve_gives_what_a_run_at_each_threshold_would(space):
    assert space.lab.evaluate(GOLD).curve()[0.1] == space.lab.evaluate(GOLD, LOOSE).relations == (2, 2, 1)


def test_a_failed_chunk_counts_as_misses_and_is_retried(space, model):
    model.fails_on = "Ada"
    run = space.lab.evaluate(GOLD)
    assert tuple(run.relations) == (0, 0, 3)
    assert "1 of 3 chunks failed" in run.notes[0]
    assert "overloaded" in run.failures[0].message
    model.fails_on, model.chunks = None, []
    again = space.lab.evaluate(GOLD)
    assert (again.failures, again.cached, model.calls()) == ((), 2, 1)
    assert space.lab.evaluate(GOLD, fresh=True).cached == 0


def test_gold_of_another_schema_is_named(space):
    assert "KNOWS" in space.lab.evaluate([example("Ada knows Ben.", "Ada KNOWS Ben")]).notes[0]


def test_a_trial_shows_the_prompt_that_was_sent_and_each_drop():
    sent = []
    with kit.open_space(model=lambda messages: sent.append(messages) or kit.Model()(messages)) as space:
        variant = Variant(name="mine", instructions="董事也算任职。", glossary={"SPA": "share purchase"})
        trial = space.lab.try_text("Ada works for Orrin. Ben perhaps works for Fern.", variant)
    assert list(trial.prompts.values()) == sent
    assert "董事也算任职。\nGlossary:\nSPA: share purchase" in sent[0][0]["content"]
    assert [(find.fact, find.span, find.dropped) for find in trial.finds[:2]] == [
        ("Ada WORKS_FOR Orrin", (0, 20), ""),
        ("Ben WORKS_FOR Fern", (21, 48), "Its confidence, 0.20, is below 0.50."),
    ]
    assert trial.worked_example().reply["relations"] == [
        {"source": "e1", "type": "WORKS_FOR", "target": "e2", "quote": "Ada works for Orrin."}
    ]


def test_worked_examples_are_never_scored(space):
    shown = Variant(name="shown", examples=[WorkedExample(text="ADA works for  Orrin", reply={})])
    run = space.lab.evaluate(GOLD, shown)
    assert (run.left_out, len(run.gold.examples), run.relations.hits) == (1, 2, 0)
    with pytest.raises(InputError, match="every example"):
        space.lab.evaluate(GOLD[:1], shown)


def test_what_was_trained_on_is_never_scored(space):
    people = [
        "Maria Lopez",
        "David Chen",
        "Anna Berg",
        "John Reed",
        "Lena Holt",
        "Omar Aziz",
        "Ivan Petrov",
        "Eva Lund",
    ]
    gold = [
        Example(
            text=f"{name} works for Orrin Labs.",
            relations=[{"source": name, "type": "WORKS_FOR", "target": "Orrin Labs"}],
        )
        for name in people
    ]
    training = space.lab.train(gold, hold_out=0.25)
    run = space.lab.evaluate(gold, "trained")
    assert (training.examples, run.left_out, run.relations.hits) == (6, 6, 2)
    assert space.variant.trained is None

    again = space.lab.train(gold)
    assert space.lab.trainings() == [again.variant.trained, training.variant.trained]
    edited = [example.replace(text=f"News. {example.text}") for example in gold]
    with pytest.raises(InputError, match="hold some out"):
        space.lab.evaluate(edited, "trained")
    space.lab.variants.save({"name": "prompt", "instructions": "Be brief."})
    with pytest.raises(InputError, match="not a trained one"):
        space.lab.train(gold, name="prompt")


def test_gold_from_reviews_has_the_corrections_and_only_what_was_accepted(space):
    with pytest.raises(NotFoundError, match="accepted in review"):
        space.lab.reviewed()
    accept(space, "a", "Ada works for Oak.")
    space.reviews.archive(accept(space, "a", "Ada works for Orrin. Ada lives in Oslo.", {"reject_relations": [1]}))
    accept(space, "gone", "Ben works for Fern.")
    space.retract("gone")
    kit.put(space, "unreviewed", "Cy works for Oak.")
    refused = kit.put(space, "refused", "Di works for Oak.", review=True).task
    space.reviews.reject(refused)
    space.reviews.archive(refused)

    [only] = space.lab.save_gold("reviews").examples
    assert (only.id, [(r.source, r.target) for r in only.relations]) == ("a", [("Ada", "Orrin")])
    run = space.lab.evaluate("accepted reviews")
    assert (tuple(run.relations), run.notes[0], run.cached) == ((1, 1, 0), CAVEAT, 1)


def test_a_comparison_lists_gains_and_losses_on_shared_examples(space):
    first, second = space.lab.evaluate(GOLD[1:]), space.lab.evaluate(GOLD[1:], LOOSE)
    found = space.lab.compare(first.id, second.id)
    assert [(c.kind, c.right, c.fact.type) for c in found.changes] == [
        ("gained", True, "WORKS_FOR"),
        ("gained", False, "MENTORS"),
    ]
    assert (found.difference, found.interval) == (0.5, None)
    assert [change.kind for change in space.lab.compare(second, first).diff().edges] == ["removed", "removed"]
    fewer = space.lab.compare(first, space.lab.evaluate(GOLD[1:2], LOOSE))
    assert (fewer.difference, len(fewer.changes), "share: 1" in fewer.notes[0]) == (1.0, 1, True)
    with pytest.raises(InputError, match="share no example"):
        space.lab.compare(first, space.lab.evaluate(GOLD[:1]))


@pytest.mark.parametrize(("weak", "ending"), [(1, "That may be chance."), (15, "loose is better.")])
def test_the_interval_tells_chance_from_a_gain(space, weak, ending):
    gold = [example(f"P{n} {'perhaps ' * (n < weak)}works for Oak.", f"P{n} WORKS_FOR Oak") for n in range(30)]
    runs = space.lab.evaluate(gold), space.lab.evaluate(gold, LOOSE)
    found = space.lab.compare(*runs)
    assert found.interval[0] < found.difference < found.interval[1]
    assert found.conclusion.endswith(ending)
    assert space.lab.compare(*runs).interval == found.interval


def test_adopting_changes_what_is_ingested_until_the_default_is_back(space):
    variants = space.lab.variants
    variants.adopt(LOOSE)
    variants.save(LOOSE.replace(options=Options(min_confidence=0.95)))  # An edit is not in use until it is adopted.
    kit.put(space, "a", "Ben perhaps works for Fern.")
    with pytest.raises(InputError, match="in use"):
        variants.delete("loose")
    variants.adopt("default")
    kit.put(space, "b", "Cy perhaps works for Oak.")
    assert list(kit.edges(space)) == ["Ben WORKS_FOR Fern"]
    variants.delete("loose")
    assert variants.names() == ["default"]


def test_an_adopted_prompt_reaches_the_callers_own_model(space):
    space.lab.variants.adopt(Variant(name="mine", instructions="Be brief."))
    [messages] = space.lab.prompts("Ada works for Orrin.").values()
    assert messages[0]["content"].endswith("Be brief.")


def test_the_number_of_a_deleted_run_is_not_used_again(space):
    space.lab.delete_run(space.lab.evaluate(GOLD).id)
    assert [space.lab.evaluate(GOLD).id] == [row["run"] for row in space.lab.runs()] == ["2"]


def test_a_purge_takes_all_that_the_lab_made_from_a_document(tmp_path):
    with kit.open_space(tmp_path / "kb") as space:
        accept(space, "a", "Quillon Varga works for Orrin.")
        space.lab.save_gold("reviews")
        space.lab.evaluate("reviews", Variant(name="mine", instructions="Be brief."))
        space.lab.train()
        space.retract("a")
        space.upkeep.purge("a")
        assert (space.lab.gold_names(), space.lab.runs(), space.lab.trainings()) == ([], [], [])
    assert not any(b"Quillon Varga works" in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
