import json

import pytest

from curator.evaluation.gold import dump_gold, load_gold, parse_gold
from curator.model.errors import InputError

ROW = {
    "id": "a",
    "text": "张三任职于星河科技。\u2028",
    "entities": [{"type": "Person", "name": "张三", "aliases": ["老张"]}, {"type": "Company", "name": "星河科技"}],
    "relations": [{"source": "张三", "type": "WORKS_FOR", "target": "星河科技"}],
}


def lines(*rows):
    return "\n".join(json.dumps(row, ensure_ascii=False) if row else "" for row in rows).encode()


def test_a_file_survives_a_round_trip(tmp_path):
    examples = parse_gold(lines(ROW), "gold.jsonl")
    path = tmp_path / "again.jsonl"
    path.write_text(dump_gold(examples), encoding="utf-8")
    assert load_gold(path) == examples
    assert examples[0].text == ROW["text"]
    assert examples[0].spellings("老张") == {"张三", "老张"}
    assert "张三" in dump_gold(examples)


def test_only_text_and_relations_are_needed():
    rows = {"text": "Nothing here.", "relations": [], "note": "x"}, None, {"text": "A B", "relations": ROW["relations"]}
    assert [example.id for example in parse_gold(lines(*rows), "g")] == ["line-1", "line-3"]


@pytest.mark.parametrize(
    ("row", "words"),
    [
        (ROW, "'a' is also on line 1"),
        (["text"], "not a JSON object"),
        ({"text": "x", "relation": []}, "relations: Field required"),
        ({"text": " ", "relations": []}, "text: it is blank"),
        ({**ROW, "relations": [{"source": "张三", "type": "T"}]}, "relations.0.target"),
        ({**ROW, "relations": [{"source": "张三", "type": "T", "target": "星河科"}]}, "Did you mean '星河科技'"),
    ],
)
def test_an_error_names_the_line_and_the_fault(row, words):
    with pytest.raises(InputError, match=f"^gold.jsonl, line 2.*{words}"):
        parse_gold(lines(ROW, row), "gold.jsonl")


def test_an_empty_or_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match=r"gold\.jsonl"):
        parse_gold(b"\n", "gold.jsonl")
    with pytest.raises(InputError, match=r"nowhere\.jsonl"):
        load_gold(tmp_path / "nowhere.jsonl")
