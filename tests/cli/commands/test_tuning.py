import json
from pathlib import Path

import pytest

from tests.kit import SCHEMA
from tests.standin import StandIn, refusal

LINE = {"text": "张三任职于星河科技。", "relations": [{"source": "张三", "type": "WORKS_FOR", "target": "星河科技"}]}
MISSED = {"text": "Orrin pays Ada.", "relations": [{"source": "Ada", "type": "WORKS_FOR", "target": "Orrin"}]}


@pytest.fixture
def run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("schema.json").write_text(json.dumps(SCHEMA), encoding="utf-8")
    Path("gold.jsonl").write_text(f"{json.dumps(LINE)}\n{json.dumps(MISSED)}\n", encoding="utf-8")
    return lambda line, status=0: run(*line.split(), status=status)


@pytest.fixture
def server(monkeypatch):
    with StandIn() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        yield server


def test_eval_fails_a_script_on_a_low_score_or_a_failed_chunk(run, server):
    line = "eval gold.jsonl --schema schema.json --model m --json"
    answer = run(f"{line} --min-f1 0.6 --mistakes")
    assert (answer["relations"]["precision"], answer["relations"]["recall"], answer["tokens"]) == (1.0, 0.5, 240)
    assert [row["fact"] for row in answer["mistakes"]] == ["Ada WORKS_FOR Orrin"]
    assert run(f"{line} --min-f1 0.7", 1)["cached_chunks"] == 2
    server.answer = lambda call: "I cannot." if "Orrin" in call.text else None
    assert [failure["example"] for failure in run(f"{line} --fresh", 1)["failures"]] == ["line-2"]
    server.answer = lambda call: refusal(401, "Bad key")
    assert "error" in run(f"{line} --fresh", 1)
    assert [row["run"] for row in run("lab runs --json")] == ["3", "2", "1"]


def test_a_variant_from_a_file_is_tried_compared_and_adopted(run, server, monkeypatch):
    run("schema set schema.json")
    Path("mine.yaml").write_text("model: m\ninstructions: 只要现任。", encoding="utf-8")
    run("lab save mine.yaml")
    assert run("lab variants mine") == "name: mine\nmodel: m\ninstructions: 只要现任。\n"
    assert "只要现任。" in run("lab try 张三任职于星河科技。 --variant mine --prompt")
    run("lab gold gold.jsonl --name staff")
    run("eval staff")
    assert "WORKS_FOR" in run("eval staff --variant mine")
    assert "F1 changes by +0.67 from default to mine" in run("lab compare 1 2")
    assert "Did you mean 'mine'" in run("lab adopt mien", 1)
    assert "outranks" not in run("lab adopt mine")
    assert run("eval staff --json")["extractor"] == "llm:m"
    monkeypatch.setenv("CURATOR_MODEL", "other")
    assert "outranks" in run("lab adopt mine")


def test_a_file_is_never_written_over(run):
    before = Path("gold.jsonl").read_bytes()
    for line in ("schema template film", "lab gold gold.jsonl"):
        assert "Name a new file" in run(f"{line} --to gold.jsonl", 1)
    assert Path("gold.jsonl").read_bytes() == before


def test_a_suggested_schema_is_printed_and_set_only_when_asked(run, server):
    server.answer = lambda call: json.dumps(SCHEMA)
    Path("a.txt").write_text("Ada works for Orrin.", encoding="utf-8")
    assert "WORKS_FOR:" in run("schema suggest a.txt --model m")
    assert "has no schema yet" in run("schema show", 1)
    run("schema suggest a.txt --model m --set")
    assert list(run("schema show --json")["relations"]) == list(SCHEMA["relations"])
