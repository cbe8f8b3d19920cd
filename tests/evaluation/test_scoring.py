import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.evaluation.scoring import (
    FoundEntity,
    FoundRelation,
    Score,
    judge_entities,
    judge_relations,
    score,
    score_by_type,
)
from curator.model.gold import Example

EXAMPLE = Example(
    id="one",
    text="Ada Byron works for Acme Corp. 张三任职于星河科技。",
    entities=[
        {"type": "Person", "name": "Ada Byron", "aliases": ["Ada"]},
        {"type": "Company", "name": "Acme Corp", "aliases": ["Acme"]},
        {"type": "Person", "name": "张三"},
        {"type": "Company", "name": "星河科技"},
    ],
    relations=[
        {"source": "Ada Byron", "type": "WORKS_FOR", "target": "Acme Corp"},
        {"source": "张三", "type": "WORKS_FOR", "target": "星河科技"},
    ],
)


def judged(*found):
    return judge_relations(EXAMPLE, [FoundRelation(*each) for each in found])


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (("Ada Byron", "WORKS_FOR", "Acme Corp"), (1, 0, 1)),
        (("ada  BYRON", "works_for", "Ａｃｍｅ"), (1, 0, 1)),
        (("张三", "WORKS_FOR", "星河科技"), (1, 0, 1)),
        (("Acme Corp", "WORKS_FOR", "Ada Byron"), (0, 1, 2)),
        (("Ada Byron", "FOUNDED", "Acme Corp"), (0, 1, 2)),
        (("Byron", "WORKS_FOR", "Acme Corp"), (0, 1, 2)),
        (("Nobody", "WORKS_FOR", "Nowhere"), (0, 1, 2)),
    ],
)
def test_a_relation_needs_its_type_and_both_names(found, expected):
    assert score(judged(found)) == expected


def test_a_repeat_is_one_prediction_but_a_second_name_is_a_false_find():
    same = ("Ada", "WORKS_FOR", "Acme")
    assert score(judged((*same, 0.2), (*same, 0.9)), 0.5) == (1, 0, 1)
    assert score(judged(same, ("Ada Byron", "WORKS_FOR", "Acme"))) == (1, 1, 1)


def test_an_entity_needs_its_type():
    verdicts = judge_entities(EXAMPLE, [FoundEntity("Person", "ada", 0.7), FoundEntity("Person", "Acme")])
    assert score(verdicts) == (1, 1, 3)
    assert ("one", "hit", ("Person", "Ada Byron", 0.7)) in verdicts


def test_a_name_goes_before_another_entitys_alias():
    people = [{"type": "P", "name": "Ada Byron", "aliases": ["Byron"]}, {"type": "P", "name": "Byron"}]
    example = Example(text="Ada Byron and Byron", entities=people, relations=[])
    assert score(judge_entities(example, [FoundEntity("P", "Byron"), FoundEntity("P", "Ada Byron")])) == (2, 0, 0)


def test_figures():
    assert Score(3, 1, 3).to_dict() == {"precision": 0.75, "recall": 0.5, "f1": 0.6, "hits": 3, "false": 1, "misses": 3}
    assert (Score().precision, Score().recall, Score().f1) == (0, 0, 0)


def test_by_type():
    verdicts = judged(("张三", "works_for", "Acme"), ("Ada", "WORKS_FOR", "Acme"), ("Ada", "OWNS", "Acme"))
    assert score_by_type(verdicts) == {"OWNS": (0, 1, 0), "WORKS_FOR": (1, 1, 1)}


names = st.sampled_from(["Ada", "Ada Byron", "Acme", "Acme Corp", "张三", "星河科技"])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.tuples(names, st.just("WORKS_FOR"), names, st.floats(0, 1))), st.floats(0, 1))
def test_a_threshold_scores_like_a_run_at_that_threshold(found, threshold):
    kept = [each for each in found if each[3] >= threshold]
    result = score(judged(*found), threshold)
    assert result == score(judged(*kept))
    assert result.hits + result.misses == 2
    assert result.hits + result.false == len({each[:3] for each in kept})
