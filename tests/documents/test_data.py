import re

import pytest

from curator.documents.data import load_data, load_lines, load_schema, read_input
from curator.model.errors import PatchError, SchemaError

SCHEMA = "entities:\n  人物: {}\nrelations:\n  KNOWS: {source: 人物, target: [人物], phrases: [on, NO, 1.10]}\n"
BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(30))


@pytest.mark.parametrize(
    "data",
    [
        SCHEMA.encode(),
        SCHEMA.replace("\n", "\r\n").encode("utf-8-sig"),
        SCHEMA.encode("utf-16"),
        SCHEMA.encode("gbk"),
        SCHEMA.replace("  ", "\t").encode(),
        SCHEMA.replace("  ", "\u3000").replace(": ", ":\xa0").encode(),
        f"```yaml\n{SCHEMA}```\n".encode(),
        f"---\n{SCHEMA}---\n".encode(),
    ],
)
def test_a_schema_however_it_was_saved(tmp_path, data):
    (tmp_path / "s.yaml").write_bytes(data)
    schema = load_schema(tmp_path / "s.yaml")
    assert schema.relations["KNOWS"].phrases == ("on", "NO", "1.10")
    assert load_schema(str(tmp_path / "s.yaml")) == load_schema(schema.to_dict()) == load_schema(SCHEMA) == schema


def test_yaml_values_stay_as_they_were_typed():
    data = b"1: [NO, 007, 1.10, 12:30, 2026-01-02, 'true', True, 3, 0.5, ~]"
    assert load_data(data, "p.yaml", PatchError) == {
        "1": ["NO", "007", "1.10", "12:30", "2026-01-02", "true", True, 3, 0.5, None]
    }


def test_aliases_and_merges_work():
    assert load_data(b"a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}", "p.yaml", PatchError)["b"] == {"x": 1, "y": 3}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("p.yaml", "a: 1\nb: 2\na: 3", "line 3, column 1: the key 'a' stands twice"),
        ("p.json", '{"a": 1,\n\t"a": 3}', "line 2, column 2: the key 'a' stands twice"),
        ("p.yaml", "a:\n  b: 1\n\tc: 2", "line 3.*tabs"),
        ("p.yaml", "a: 1\nb：2\nc: 3", "line 2.*full-width"),
        ("p.yaml", "a: {type:date}", "line 1, column 5.*space"),
        ("p.yaml", "a: [x, y\nb: 2", "opened on line 1"),
        ("p.yaml", "a: [{source} joined {target}]", "line 1.*quotes"),
        ("p.yaml", "a: 1\n---\nb: 2", "line 3.*second document"),
        ("p.yaml", "a: \x07", "line 1.*control character"),
        ("p.yaml", "a: &a [*a]", "nested"),
        pytest.param("p.yaml", BOMB, "aliases", id="bomb"),
        pytest.param("p.yaml", "[" * 5000, "nested", id="deep-yaml"),
        pytest.param("p.json", "[" * 60 + "]" * 60, "nested", id="deep-json"),
        pytest.param("p.json", " " * 3_000_000, "limit of 2 MB", id="large"),
        ("p.json", '{"a": [1,]}', "line 1, column .*Remove the comma"),
        ("p.json", "{“a”: 1}", "straight double quotes"),
        ("p.json", '{"a": NaN}', "Write null"),
        ("p.json", '{"a": [1', "cut off"),
        ("p.json", "\n", "empty"),
    ],
)
def test_an_error_names_the_place_and_the_fix(name, text, message):
    with pytest.raises(PatchError, match=f"^{re.escape(name)}.*{message}"):
        load_data(text.encode(), name, PatchError)


def test_lines_keep_their_numbers():
    data = '{"a": "x\u2028y"}\r\n\r\n[2]'.encode("utf-8-sig")
    assert load_lines(data, "g.jsonl", SchemaError) == [(1, {"a": "x\u2028y"}), (3, [2])]
    with pytest.raises(SchemaError, match=r"g.jsonl, line 4, column 3.*no comma after it"):
        load_lines(data + b"\n{},", "g.jsonl", SchemaError)


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    with pytest.raises(SchemaError, match=r"gone\.yaml does not exist"):
        load_schema(tmp_path / "gone.yaml")
    with pytest.raises(PatchError, match="is a folder"):
        read_input(tmp_path, PatchError)
