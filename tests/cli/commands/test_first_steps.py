"""`sample`, `sync` and `settings`."""

import io

import pytest

from curator import samples
from curator.extraction.llm import keys
from tests.standin import StandIn


@pytest.fixture
def run(run):
    return lambda *arguments, **how: run(*arguments, "--json", **how)


def test_a_sample_goes_into_its_own_space(run):
    assert run("sample", "Chinese")[-1]["outcome"] == "in_review"
    assert (len(run("documents", "--space", "sample-chinese")), run("documents")) == (4, [])
    assert "Did you mean 'english'" in run("sample", "englsh", status=1)["error"]


def test_sync_holds_a_look_alike_until_it_is_told(run):
    folder = samples.FOLDER / "english"
    run("schema", "set", folder / "schema.yaml")
    assert {row["outcome"] for row in run("sync", folder / "documents", "--no-review")} == {"ingested"}
    assert run("sync", folder / "waiting", "--dry-run")[0]["resembles"] == "company-profile.md"
    assert run("sync", folder / "waiting")[0]["outcome"] == "skipped"
    assert run("sync", folder / "waiting", "--versions")[0]["outcome"] == "in_review"
    assert "is not a folder" in run("sync", "", status=1)["error"]


def test_settings_are_set_tested_and_removed(run, monkeypatch):
    monkeypatch.setattr(keys, "_in_this_process", {})
    with StandIn() as server:
        rows = run("settings", "set", "--preset", "ollama", "model=stand-in", f"base-url={server.url}/")
        saved = {row["name"]: row["value"] for row in rows if row["origin"] == "saved"}
        assert saved == {"extractor": "llm", "model": "stand-in", "base_url": server.url, "concurrency": 1}
        assert "found the fact" in run("settings", "test")[1]["message"]
    monkeypatch.setattr("sys.stdin", io.StringIO("sk-typed\n"))
    assert "no keyring" in run("settings", "key", status=1)["error"]
    run("settings", "set", "extractor=", "model=")
    assert "No language model" in run("settings", "test", status=1)["error"]
