import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import curator
from curator.extraction.rules.kinds import Kind, kind_of_type
from curator.extraction.rules.phrases import expand
from curator.model.errors import SchemaError
from curator.model.schema import Schema


def schema_with(*phrases, **properties):
    relation = {"source": "Person", "target": "Company", "phrases": phrases, "properties": properties}
    return Schema.parse({"entities": {"Person": {}, "Company": {}}, "relations": {"R": relation}})


def test_the_quote_is_the_sentence_as_it_stands(extract):
    [relation] = extract("It rained. **Alice Moreno** works\nfor Norvik Systems. Good.").relations
    assert relation.quote == "**Alice Moreno** works\nfor Norvik Systems."


def test_an_alias_is_kept_and_later_stands_for_the_name(extract, facts):
    text = "Harbour Logistics Group (HLG) is based in Oslo. HLG supplies Brill Labs."
    assert extract(text).entities[0].aliases == ("HLG",)
    assert "Harbour Logistics Group SUPPLIES Brill Labs" in facts(text)


def test_a_fact_about_a_defined_term_lands_on_the_name(facts):
    found = facts("The Supplier is based in Oslo.", terms={"Supplier": "Acme Ltd"})
    assert found == {"Acme Ltd BASED_IN Oslo"}
    assert facts("甲方总部位于杭州。", terms={"甲方": "星河科技有限公司"}) == {"星河科技有限公司 BASED_IN 杭州"}


def test_context_explains_a_pronoun_and_states_nothing(facts):
    found = facts("She lives in Oslo.", context="Alice Moreno works for Norvik Systems. ")
    assert found == {"Alice Moreno LIVES_IN Oslo"}


def test_a_name_in_no_fact_passes_only_if_it_is_unmistakable(extract):
    found = extract("The MIT licence suits Open Source Software, said Heather Quill of Kestrel.\n\n许可证很重要。")
    assert [entity.name for entity in found.entities if entity.confidence >= 0.5] == ["Heather Quill"]


def test_a_loose_link_is_offered_below_the_threshold(facts):
    text = "Alice Moreno these days works for Norvik Systems."
    assert facts(text, least=0.1) - facts(text) == {"Alice Moreno WORKS_FOR Norvik Systems"}


def test_two_events_between_the_same_ends_are_two_edges(business):
    text = "Tarn Capital invested $1m in Brill Labs in a seed round. It led the Series A round of Brill Labs."
    result = curator.extract(text, business, extractor=curator.RulesExtractor())
    assert [statement.properties for statement in result.statements] == [
        {"amount": 1_000_000, "round": "seed"},
        {"round": "Series A"},
    ]


def test_a_list_of_places_is_no_chain_of_places(facts):
    relation = {"source": "Place", "target": "Place", "phrases": ["{source}, {target}"]}
    schema = Schema.parse({"entities": {"Place": {}}, "relations": {"IN": relation}})
    assert facts("We saw Chile, Peru, Bolivia and Voss, Norway.", schema=schema) == {"Voss IN Norway"}


def test_a_deputy_does_not_hold_the_post(facts):
    schema = schema_with("president of", "{target}董事长{source}")
    assert facts("Alice Moreno is president of Brill Labs.", schema=schema) == {"Alice Moreno R Brill Labs"}
    assert not facts("Alice Moreno is vice president of Brill Labs.\n\n星河科技副董事长张三到场。", schema=schema)


@pytest.mark.parametrize(
    ("name", "description", "kind"),
    [
        ("StaffMember", "", Kind("person")),
        ("PORTFOLIO_COMPANIES", "", Kind("organisation", "company")),
        ("Backer", "A fund that has invested.", Kind("organisation", "company")),
        ("影视作品", "", Kind("work", "film")),
        ("CompanyType", "", Kind("thing")),
    ],
)
def test_a_type_shows_its_kind(name, description, kind):
    assert kind_of_type(name, description) == kind


def test_choices_and_options_multiply():
    assert expand("(works|toils) [hard] for") == ["works hard for", "works for", "toils hard for", "toils for"]


@pytest.mark.parametrize(
    ("phrase", "message"),
    [("paid {amuont} to", "amount"), ("{source} and {source}", "twice"), ("(a|b|c|d)" * 6, "wordings")],
)
def test_a_faulty_phrase_is_explained(extract, phrase, message):
    with pytest.raises(SchemaError, match=message):
        extract("Anything.", schema=schema_with(phrase, amount="number"))


@pytest.mark.parametrize("phrase", ["(", "a+ [", "@ <role>", "\\", "{source}{target}", "*", "+", "{target}", "the"])
def test_marks_in_a_phrase_are_only_text(facts, phrase):
    assert not facts("Alice Moreno visited Brill Labs.", schema=schema_with(phrase))


_PIECES = (
    "Alice Moreno|Acme Inc.|Oslo|the|of|CEO|founded|by|works for|and"
    "|(|)|,|'s|It|:|;|.|\n|张三|星河科技|的|由|收购|《|》|·|İ|\ue000"
)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(_PIECES.split("|")), max_size=12), st.sampled_from(["", " "]))
def test_candidates_are_well_formed(extract, pieces, space):
    text = f"Alice Moreno founded Brill Labs {space.join(pieces)}"
    found = extract(text)
    entities = {entity.key: entity for entity in found.entities}
    assert len(entities) == len(found.entities)
    for relation in found.relations:
        assert relation.quote in text
        assert min(entities[relation.source].confidence, entities[relation.target].confidence) >= relation.confidence


def test_english_loads_neither_jieba_nor_scikit_learn():
    code = (
        "import sys, curator\n"
        "schema = {'entities': {'P': {}}, 'relations': {'KNOWS': {'source': 'P', 'target': 'P'}}}\n"
        "assert curator.extract('Vik knows Tor.', schema, extractor=curator.RulesExtractor()).triples\n"
        "assert not {'rjieba', 'sklearn'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
