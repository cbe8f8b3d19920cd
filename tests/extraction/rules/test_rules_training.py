import re
from itertools import product

import pytest

from curator.extraction.rules.extractor import RulesExtractor
from curator.extraction.rules.trained import Trained
from curator.extraction.rules.training import train
from curator.model.errors import InputError
from curator.model.gold import Example


def example(text, person, company, related):
    return Example(
        text=text.format(person, company),
        entities=[{"type": "Person", "name": person}, {"type": "Company", "name": company}],
        relations=[{"source": person, "type": "WORKS_FOR", "target": company}] if related else [],
    )


ENGLISH = product(["Anna Berg", "Carl Lund", "Dana Voss", "Emil Falk"], ["Tarn Foods", "Oakline Media", "Vela Labs"])
CHINESE = product(["李明华", "王小蒙", "陈思远", "赵铁柱"], ["云帆智能", "远山资本", "蓝海数据"])
EXAMPLES = [
    example(text, *names, related)
    for pairs, texts in (
        (ENGLISH, {"{} draws a salary from {}.": True, "{} wrote an angry letter to {}.": False}),
        (CHINESE, {"{}效力于{}。": True, "{}起诉了{}。": False}),
    )
    for names, (text, related) in product(pairs, texts.items())
]


@pytest.fixture(scope="module")
def trained(business):
    return train(EXAMPLES, business)


@pytest.mark.parametrize(
    ("text", "fact"),
    [
        ("Omar Haddad draws a salary from Brill Labs.", "Omar Haddad WORKS_FOR Brill Labs"),
        ("林晓雨效力于星河科技。", "林晓雨 WORKS_FOR 星河科技"),
    ],
)
def test_a_wording_that_no_phrase_covers_is_learned(facts, trained, text, fact):
    assert not facts(text)
    assert facts(text, extractor=RulesExtractor(Trained.from_json(trained.to_json()))) == {fact}


@pytest.mark.parametrize(
    "text",
    [
        "Omar Haddad wrote an angry letter to Brill Labs.",
        "Omar Haddad no longer draws a salary from Brill Labs.",
        "Omar Haddad's brother draws a salary from Brill Labs.",
        "林晓雨不再效力于星河科技。",
    ],
)
def test_a_trained_model_keeps_silent_too(facts, trained, text):
    assert not facts(text, extractor=RulesExtractor(trained))


@pytest.mark.parametrize("count", [1, len(EXAMPLES)])
def test_training_keeps_what_the_phrases_find(facts, business, count):
    text = "Omar Haddad joined Brill Labs as treasurer. Brill Labs is based in Oslo."
    assert facts(text, extractor=RulesExtractor(train(EXAMPLES[:count], business))) == facts(text) != set()


def test_the_model_holds_no_readable_text(trained):
    assert not re.search("anna|salary|tarn|[一-鿿]", trained.to_json(), re.IGNORECASE)


def test_the_fingerprint_follows_the_examples(trained, business):
    models = [None, trained, train(EXAMPLES, business), train(EXAMPLES[2:], business)]
    plain, first, again, other = (RulesExtractor(model).fingerprint for model in models)
    assert first == again
    assert len({plain, first, other}) == 3


def test_a_model_of_another_format_is_refused(trained):
    for text in ("", trained.to_json().replace('"format":2', '"format":1')):
        with pytest.raises(InputError, match="curator train"):
            Trained.from_json(text)


def test_examples_that_teach_nothing_are_refused(business):
    with pytest.raises(InputError, match="nothing to learn"):
        train(EXAMPLES[1:2], business)


def test_a_stated_fact_that_the_model_does_not_judge_stands(facts, trained):
    staff = ", ".join(f"Anna {letter}erg" for letter in "BCDFGHJKLMNPRSTV")
    text = f"{staff} and Carl Lund work for Brill Labs."
    assert "Anna Berg WORKS_FOR Brill Labs" in facts(text) & facts(text, extractor=RulesExtractor(trained))
