import pytest

from curator.documents.data import load_schema
from curator.model.errors import SchemaError
from curator.model.schema import Schema
from curator.schemas.drafts import Draft, to_yaml
from curator.schemas.templates import template


def test_yaml_keeps_words_that_look_like_other_values():
    terms = ["NO", "null", "007", "1e3", "2024-01-01", "a: b", "#1", "星河，科技", "{x}", "two\nlines"]
    schema = Schema.parse({"entities": {"on": {"terms": terms}, "123": {}}, "relations": {}})
    assert load_schema(to_yaml(schema)) == schema


def test_what_names_a_type_or_property_follows_it():
    draft = Draft.of(template("organisations"), 1)
    draft.rename_type("entities", "Organisation", "公司")
    draft.rename_property(draft.fields["relations"]["INVESTED_IN"], "round", "stage")
    kind = load_schema(draft.text).relations["INVESTED_IN"]
    assert (kind.source, kind.identity, kind.phrases[-1]) == (("公司", "Person"), ("stage",), "+ {stage}")
    assert list(draft.schema.entities) == ["Person", "公司", "Place"]
    with pytest.raises(SchemaError, match="taken"):
        draft.rename_type("entities", "Place", "person")


def test_a_draft_may_pass_through_invalid_states():
    draft = Draft.of(template("organisations"), 1)
    draft.rename_type("entities", "Place", None)
    assert (draft.schema, draft.ahead, "BASED_IN.target" in draft.problem) == (None, False, True)
    draft.rename_type("relations", "BASED_IN", None)
    valid = draft.schema
    draft.type_text("entities: [")
    assert (draft.text, draft.schema, draft.ahead) == ("entities: [", None, True)
    draft.rewrite()
    assert draft.schema == valid is not None
