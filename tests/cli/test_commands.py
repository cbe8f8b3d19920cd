import json
import os
import subprocess
import sys

import pytest

from tests.kit import SCHEMA

JOB, HOME = "Ada Byrne works for Orrin Labs.", "Ada Byrne lives in Paris."


@pytest.fixture
def run(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "schema.json").write_text(json.dumps(SCHEMA), encoding="utf-8")
    run("schema", "set", "schema.json")
    return run


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def test_the_main_job(run, tmp_path):
    file = write(tmp_path / "docs" / "报告" / "a.txt", f"{JOB} {HOME}")
    assert "Adds 2 edges." in run("ingest", "docs")
    write(file, JOB)
    [row] = run("ingest", file, "--json")
    assert (row["document"], row["revision"], row["message"]) == ("报告/a.txt", 2, "Keeps 1 edge, leaves 1 stale.")
    assert [edge["status"] for edge in run("edges", "--all", "--json")] == ["stale", "supported"]
    assert JOB in run("why", "ada byrne", "WORKS_FOR", "Orrin Labs")
    assert [row["change"] for row in run("diff", "报告/a.txt", "--json") if row["target"] == "Paris"] == ["removed"]
    assert "Nothing was written" in run("revert", "报告/a.txt", 1, "--dry-run")
    run("revert", "报告/a.txt", 1)
    assert HOME in run("history", "报告/a.txt", "--text", 3)
    run("retract", "报告/a.txt")
    assert [row["status"] for row in run("history", "报告/a.txt", "--json")] == ["ACTIVE"] * 3 + ["RETRACTED"]
    assert (run("edges", "--all", "--json"), run("check", "--json")["ok"], run("status", "--json")["nodes"]) == (
        [],
        True,
        3,
    )


def test_a_file_never_takes_the_id_of_another_that_exists(run, tmp_path):
    old, new = write(tmp_path / "2025" / "a.txt", JOB), write(tmp_path / "2026" / "a.txt", HOME)
    assert [row["outcome"] for row in run("ingest", old, new, "--review", "--json", status=1)] == [
        "in_review",
        "failed",
    ]
    assert "--id" in run("ingest", new, status=1)
    run("ingest", old)
    run("ingest", new, "--id", "b")
    assert run("ingest", new, "--json")[0]["document"] == "b"
    moved = old.rename(tmp_path / "a.txt")
    assert run("ingest", moved, "--json")[0]["outcome"] == "unchanged"
    assert run("documents", "--json")[0]["path"] == str(moved.resolve())


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["ingest", "missing.txt"], 1, "missing.txt"),
        (["ingest", "schema.json", "--source-time", "May"], 1, "not an ISO time"),
        (["ingest", "a", "--stale", "drop"], 2, "keep"),
        (["retract", "nothing"], 1, "curator documents"),
        (["why", "Nobody"], 1, "No node is called"),
        (["why", "a", "b"], 2, "SOURCE TYPE TARGET"),
        (["--space", "new", "ingest", "a.txt"], 1, "schema set"),
        (["abandon", "0"], 1, "no operation"),
    ],
)
def test_an_error_names_its_cause(run, arguments, status, message):
    assert message in run(*arguments, status=status)


def test_with_json_an_error_is_json_too(run):
    assert "Nobody" in run("why", "Nobody", "--json", status=1)["error"]


def test_users_text_is_no_markup_and_no_control_code(run, tmp_path):
    run("ingest", write(tmp_path / "a.txt", JOB), "--id", "[red]x[/red] :smile: \x1b[2J")
    assert "[red]x[/red] :smile: \ufffd[2J" in run("documents")


def process(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=os.environ | environment, capture_output=True, check=False)


def test_the_crash_drill_and_chinese_on_a_narrow_console(run, tmp_path):
    file = write(tmp_path / "报告.txt", JOB)
    assert process("-m", "curator.cli", "ingest", file, CURATOR_CRASH_AFTER="GRAPH_APPLIED").returncode == 70
    assert "stopped at GRAPH_APPLIED" in run("check", status=1)
    assert "报告.txt" in process("-m", "curator.cli", "recover", PYTHONIOENCODING="cp1252").stdout.decode()
    run("check")


def test_help_and_queries_load_no_heavy_library(run):
    heavy = ["pandas", "openai", "streamlit", "networkx", "numpy", "alembic", "rdflib"]
    for arguments, unwanted in ((["--help"], [*heavy, "sqlalchemy", "pydantic"]), (["edges"], heavy)):
        imports = process("-X", "importtime", "-m", "curator.cli", *arguments).stderr.decode()
        loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
        assert "typer" in loaded
        assert loaded.isdisjoint(unwanted)
