import pytest

from curator.extraction.local.hypotheses import fill, templates
from curator.model.errors import SchemaError
from curator.model.schema import RelationType


def worded(name, **fields):
    relation = RelationType(**{"source": "Film", "target": "Person", **fields})
    return [fill(template, "A", "B") for template in templates(name, relation)]


@pytest.mark.parametrize(
    ("name", "fields", "expected"),
    [
        ("X", {"templates": ["{target} made {source}."], "phrases": ["stars"]}, ["B made A."]),
        (
            "X",
            {"phrases": ["执导", "of", "+ in {year}", "(stars|features)", "{target} acts in {source}", "casts"]},
            ["A stars B.", "B acts in A."],
        ),
        ("X", {"description": "The person directed the film (or part of it). Not producers."}, ["B directed A."]),
        ("X", {"source": "Person", "description": "The source person taught the target."}, ["A taught B."]),
        ("TAUGHT_BY", {"source": "Person", "description": "The person taught the person."}, ["A is taught by B."]),
        ("WORKS_FOR", {"phrases": ["任职于"]}, ["A works for B."]),
        ("basedIn", {}, ["A is based in B."]),
        ("ACQUIRED", {}, ["A acquired B."]),
        ("CAST_MEMBER", {}, ["The cast member of A is B."]),
    ],
)
def test_the_best_wording_that_the_schema_offers_is_used(name, fields, expected):
    assert worded(name, **fields) == expected


@pytest.mark.parametrize("template", ["{source} works.", "{source} works for {taget}.", "{source} {role} {target}"])
def test_a_template_needs_both_ends_and_nothing_else(template):
    with pytest.raises(SchemaError, match=r"relations\.X\.templates"):
        worded("X", templates=[template])


def test_a_relation_with_no_english_wording_is_refused():
    with pytest.raises(SchemaError, match="导演 has no English wording"):
        worded("导演", phrases=["执导"])


def test_names_stay_text():
    assert fill("{source} bought {target}.", "{target}", r"\1 Inc.") == r"{target} bought \1 Inc."
