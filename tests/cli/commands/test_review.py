import pytest

from tests.kit import edges, open_space, put


@pytest.fixture
def space(tmp_path):
    with open_space(tmp_path / "default-workspace") as space:
        yield space


def test_a_rejection_is_listed_saved_and_revoked(space, run, tmp_path):
    task = put(space, "名单.txt", "Ada works for Orrin. Ada lives in Lund.", review=True).task
    assert "Ada lives in Lund." in run("review", "show", task)
    (file := tmp_path / "patch.json").write_text('{"reject_relations": [1]}', encoding="utf-8")
    run("review", "patch", task, file, "--version", 1, "--by", "me", "--reason", "moved")
    assert "version 2" in run("review", "patch", task, file, "--version", 1, status=1)
    assert run("review", "edits", task, "--json")["decisions"][0]["quote"] == "Ada lives in Lund."
    run("review", "accept", task, "--version", 2)
    [decision] = run("decisions", "--json")
    assert [decision[name] for name in ("document", "kind", "by", "reason")] == ["名单.txt", "reject", "me", "moved"]
    assert {row["kind"] for row in run("decisions", "--kind", "accept", "--json")} == {"accept"}
    run("revoke", decision["id"])
    assert edges(space)["Ada LIVES_IN Lund"] == "supported"
    assert run("review", "amend", "名单.txt", "--json")["status"] == "PENDING_REVIEW"


def test_tasks_are_filtered_paged_and_judged_in_bulk(space, run):
    a, b, c = (put(space, name, f"{name} lives in Lund.", review=True).task for name in ("Ada", "Bo", "Cy"))
    assert [row["task"] for row in run("review", "list", "--limit", 1, "--offset", 1, "--json")] == [b]
    assert [row["outcome"] for row in run("review", "reject", "none", a, "--json", status=1)] == ["failed", "skipped"]
    run("review", "archive", a)
    run("review", "request-changes", b, "--reason", "Which Bo?")
    assert [row["task"] for row in run("review", "list", "--status", "changes-requested", "--json")] == [b]
    assert run("review", "refresh", c, "--json")["version"] == 2
    run("review", "accept", "--all")
    assert len(edges(space)) == 2
    assert [row["status"] for row in run("review", "list", "--status", "all", "--document", "Ada", "--json")] == [
        "ARCHIVED"
    ]
    assert "must be EXECUTING or FAILED" in run("review", "resume", c, status=1)


@pytest.mark.parametrize("words", ["accept", "accept a --all", "reject a b --version 1", "list --status soon"])
def test_wrong_usage(run, words):
    run("review", *words.split(), status=2)
