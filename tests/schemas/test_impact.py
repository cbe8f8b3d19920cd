import copy

import pytest

from curator.model.errors import OutdatedError, SchemaError
from tests import kit


@pytest.fixture
def schema(space):
    kit.put(space, "a", "Ada (born 1980) works for Orrin. Ada lives in Oslo.")
    kit.put(space, "b", "Ada lives in Bergen. Oak invested in Fern in round A with 5.")
    return copy.deepcopy(kit.SCHEMA)


def relation(name, **changes):
    return lambda schema: schema["relations"][name].update(changes)


def no_cities(schema):
    del schema["entities"]["City"], schema["relations"]["LIVES_IN"], schema["relations"]["BASED_IN"]


@pytest.mark.parametrize(
    ("change", "facts", "urgent"),
    [
        (relation("WORKS_FOR", phrases=["is with"]), [], ""),
        (relation("WORKS_FOR", target=["City"]), ["Ada WORKS_FOR Orrin"], "a"),
        (relation("WORKS_FOR", properties={"role": {"required": True}}), ["Ada WORKS_FOR Orrin"], "a"),
        (relation("INVESTED_IN", identity=["amount"]), ["Oak INVESTED_IN Fern"], "b"),
        (relation("INVESTED_IN", properties={"round": "integer", "amount": "integer"}), ["Oak INVESTED_IN Fern"], "b"),
        (no_cities, ["Ada LIVES_IN Bergen", "Ada LIVES_IN Oslo", "Bergen (City)", "Oslo (City)"], "ab"),
    ],
)
def test_it_names_the_facts_that_a_new_reading_would_lose(space, schema, change, facts, urgent):
    change(schema)
    found = space.schemas.impact(schema)
    assert ([each.fact for each in found.invalid], found.urgent) == (facts, list(urgent))
    assert found.outdated == ("a", "b")
    assert len(space.schemas.versions()) == 1


def test_an_entity_that_no_longer_fits_takes_its_edges(space, schema):
    schema["entities"]["Person"] = {}
    reasons = {each.fact: each.reason for each in space.schemas.impact(schema).invalid}
    assert reasons["Ada (Person)"] == "The schema has no property 'born'."
    assert reasons["Ada WORKS_FOR Orrin"] == "Its end 'Ada' does not fit."


def test_new_conflicts_are_shown(space, schema):
    schema["relations"]["LIVES_IN"]["cardinality"] = "one"
    found = space.schemas.impact(schema)
    assert [(each.fact, each.documents) for each in found.conflicts] == [("Ada LIVES_IN Bergen / Oslo", ("a", "b"))]
    assert found.changes == ("LIVES_IN: cardinality was many, is one",)


def test_going_back_outdates_only_what_was_read_since(space, schema):
    space.schemas.save(schema | {"description": "New."})
    kit.put(space, "c", "Ben works for Fern.")
    assert space.schemas.impact(space.schemas.version(1)).outdated == ("c",)
    assert space.schemas.impact(space.schema).changes == ()


def test_saving_refuses_an_overtaken_edit_and_a_broken_phrase(space, schema):
    assert space.schemas.save(schema | {"description": "Theirs."}, based_on=1) == 2
    with pytest.raises(OutdatedError, match="now at version 2"):
        space.schemas.save(schema | {"description": "Mine."}, based_on=1)
    schema["relations"]["MENTORS"]["phrases"] = ["{sorce} mentors"]
    with pytest.raises(SchemaError, match="Did you mean 'source'"):
        space.schemas.save(schema)
    assert space.schema.description == "Theirs."
