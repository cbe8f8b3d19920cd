import pytest

from curator import Schema, SchemaError
from curator.model.properties import conform
from curator.model.schema import Property


def relation(**fields):
    return {"entities": {"Person": None}, "relations": {"KNOWS": {"source": "Person", "target": ["Person"]} | fields}}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "must be a mapping"),
        ({"entities": {"A": {}}}, "relations: Field required"),
        (relation(target="person"), "relations.KNOWS.target: 'person' is not defined .* Did you mean 'Person'"),
        (relation(phrase=["knows"]), "relations.KNOWS: 'phrase' is not a known field. Did you mean 'phrases'"),
        (relation(identity=["round"]), "'round' is not defined among its properties"),
        (relation(properties={"since": "year"}), "relations.KNOWS.properties.since.type"),
        ({"entities": {"City": {}, "CITY": {}}, "relations": {}}, "differ only in case"),
    ],
)
def test_an_error_names_the_place(data, message):
    with pytest.raises(SchemaError, match=message):
        Schema.parse(data)


def test_rank_follows_the_identity_values_as_names():
    kind = Schema.parse(relation(identity="round", properties={"round": None, "note": None})).relations["KNOWS"]
    assert 0 < kind.rank({"round": "Series Ａ", "note": "x"}) == kind.rank({"round": " series  a"}) < 2**53
    assert (kind.rank({"round": "B"}) != kind.rank({"round": "A"}), kind.rank({})) == (True, 0)


@pytest.mark.parametrize(
    ("kind", "given", "value"),
    [
        ("integer", "1,200", 1200),
        ("integer", 3.0, 3),
        ("integer", "9007199254740993", 9007199254740993),
        ("integer", 3.5, None),
        ("integer", True, None),
        ("number", "1,2", None),
        ("number", "nan", None),
        ("string", 7, "7"),
        ("boolean", "Yes", True),
        ("date", "2024年5月3日", "2024-05-03"),
        ("date", "2024/5", "2024-05"),
        ("date", 2024, "2024"),
        ("date", "01/02/2024", None),
        ("date", "2024-02-30", None),
        ("list", "one", ["one"]),
    ],
)
def test_a_value_is_converted_only_where_nothing_is_guessed(kind, given, value):
    found = conform({"p": given}, {"p": Property(type=kind)})
    assert found.code == "BAD_PROPERTY" if value is None else found == {"p": value}
