import io

import pytest

from tests.kit import edges, open_space, put


@pytest.fixture
def space(tmp_path):
    with open_space(tmp_path / "default-workspace") as space:
        put(
            space,
            "名单",
            "Ada (born 1980) works for Orrin Labs (aka 星河). Bo lives in Lund.",
            source_time="2020-01-01",
        )
        put(space, "b", "Ada works for Orrin Labs Ltd. Oak invested in Elm in round A. Oak invested in Elm in round B.")
        yield space


def test_exploring(space, run):
    assert [row["name"] for row in run("search", "星", "--json")] == ["Orrin Labs"]
    assert [(row["source"], row["disputed"]) for row in run("neighbours", "星河", "--json")] == [("Ada", True)]
    assert run("paths", "星河", "Orrin Labs Ltd", "--json")[0]["nodes"] == ["Orrin Labs", "Ada", "Orrin Labs Ltd"]
    assert [row["edges"] for row in run("hubs", "--type", "person", "--json")] == [2, 1]
    assert "Did you mean 'stale'" in run("neighbours", "Ada", "--status", "stal", status=1)


def test_a_duplicate_is_merged_and_the_merge_undone(space, run):
    [pair] = run("duplicates", "--json")
    assert (pair["shared"], pair["into_quotes"]) == (["Ada"], ["b: Ada works for Orrin Labs Ltd."])
    assert "Nothing was written" in run("merge", pair["node"], pair["into"], "--dry-run")
    [merged] = run("merge", pair["node_id"], pair["into_id"], "--reason", "same firm", "--json")
    assert run("conflicts", "--json") == run("duplicates", "--json") == []
    assert [(row["operation"], row["reason"]) for row in run("undo", "--json")] == [(merged["operation"], "same firm")]
    run("undo", merged["operation"])
    first, _ = run("conflicts", "--json")
    assert "No side leads" in run("settle", "--policy", "latest", status=1)
    run("settle", first["conflict"], "--keep", "Orrin Labs")
    assert edges(space)["Ada WORKS_FOR Orrin Labs Ltd"] == "overruled"


def test_an_edge_among_several_is_named_by_its_rank(space, run):
    setting = "set", "Oak", "invested_in", "Elm", "--property", "amount", "--value", "5"
    assert '{"round": "B"}' in run(*setting, status=1)
    [rank] = [row["rank"] for row in space.graph.edge_rows() if row["properties"] == {"round": "B"}]
    run(*setting, "--rank", rank)
    assert {"amount": 5, "round": "B"} in [row["properties"] for row in space.graph.edge_rows()]


def test_purge_asks_first(space, run, monkeypatch):
    assert "Retract it first" in run("purge", "名单", "--yes", status=1)
    space.retract("名单")
    monkeypatch.setattr("sys.stdin", io.StringIO("no\ny\n"))
    assert "Nothing was erased" in run("purge", "名单", status=1)
    assert space.history.revision("名单", 1).text
    assert len(run("purge", "名单", "--json")["orphans"]) == 3
    assert space.history.revision("名单", 1).text is None
    run("orphans", "--remove")
    assert run("purge", "名单", "--yes", "--json")["orphans"] == []
