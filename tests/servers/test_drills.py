"""Whole workspaces on real servers: moved, shared, and interrupted."""

import os
import re
import signal
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import curator
from curator.lifecycle import execution
from curator.storage import dump
from tests import places
from tests.kit import doc, edges, open_space, put
from tests.places import cypher
from tests.servers import writer

pytestmark = pytest.mark.servers

ROOT = Path(__file__).parents[2]


def rows(workspace):
    with workspace.database.read():
        return {
            name: sorted(repr(row) for batch in batches for row in batch)
            for name, _, batches in dump.read(workspace.database)
        }


def test_backups_carry_a_workspace_through_every_database(tmp_path):
    with open_space(tmp_path / "first") as space:
        put(
            space,
            "甲 😀",
            "Ada (born 1980) works for Orrin. Oak invested in Orrin in round A.",
            source_time="2026-01-01",
        )
        put(space, "甲 😀", "Ada works for Fern.")
        put(space, "b", "Bo mentors Ada.")
        space.retract("b")
        task = put(space, "c", "Cy lives in Leeds.", review=True).task
        space.stores.records.put("run", "odd", "\0\x01\x01", ["b"])
        drawn = edges(space)
    with ExitStack() as stack:
        last = stack.enter_context(curator.Workspace(tmp_path / "first"))
        expected = rows(last)
        for place in ("postgres", "mysql", "neo4j", "sqlite"):
            last.backup(tmp_path / "kb.zip")
            settings = stack.enter_context(places.fresh(place, tmp_path / place))
            last = stack.enter_context(curator.Workspace(tmp_path / place, **settings))
            last.restore(tmp_path / "kb.zip")
            assert (rows(last), edges(last.space()), last.space().check()) == (expected, drawn, []), place
            with pytest.raises(curator.RefusedError, match="not empty"):
                last.restore(tmp_path / "kb.zip")
        assert last.space().reviews.accept(task).outcome == "ingested"


def found_by_cypher(url, key):
    query = "MATCH (a:Person {_graph: $key})-[r:MENTORS]->(b:Person) RETURN a.name, b.name, r._documents"
    return sorted(cypher(query, url, key=key))


def supported_by(facts):
    """The rows that `found_by_cypher` should give, from each document's facts."""
    every = {fact for some in facts.values() for fact in some}
    return sorted((*fact, sorted(id for id in facts if fact in facts[id])) for fact in every)


def test_four_processes_share_one_database_and_one_graph(tmp_path):
    graph_url = places.server_url("neo4j")
    # A database with no tables, so that they also race to make them.
    settings = {"database_url": places.new_database("postgres"), "graph_url": graph_url}
    with ExitStack() as stack:
        stack.callback(places.forget_graphs, tmp_path, **settings)
        with ProcessPoolExecutor(4, get_context("spawn")) as pool:
            runs = [pool.submit(writer.work, tmp_path / str(number), number, settings) for number in range(4)]
            written = [run.result() for run in runs]
        space = stack.enter_context(open_space(tmp_path, **settings))
        facts = {id: facts for own, _ in written for id, facts in own.items()}
        # Which write of a shared document came last is the ledger's to say. None may be lost or doubled.
        for id in writer.SHARED:
            revisions = space.history.revisions(id)
            reported = sorted(operation for _, shared in written for operation in shared[id])
            assert reported == sorted(revision.operation for revision in revisions)
            assert [revision.number for revision in revisions] == list(range(1, len(revisions) + 1))
            if revisions[-1].status == "ACTIVE":
                facts[id] = re.findall(r"(\w+) mentors (\w+)", space.stores.ledger.revisions([id])[-1].text)
        assert found_by_cypher(graph_url, places.graph_keys(tmp_path, **settings)["default"]) == supported_by(facts)
        assert space.check() == []
        assert space.stores.measures.totals()["lock_conflicts"] > 0


@pytest.fixture
def own_neo4j():
    """Starts a Neo4j that no other test uses, or starts it again. Returns its URL and process id."""
    places.server_url("neo4j")
    with tempfile.TemporaryDirectory() as home:

        def servers(verb):
            command, environment = [ROOT / ".ci/servers", verb, "neo4j"], os.environ | {"CURATOR_TEST_SERVERS": home}
            return subprocess.check_output(command, env=environment, encoding="utf-8")

        yield lambda: (servers("start").partition("=")[2].strip(), int(Path(home, "neo4j/pid").read_bytes()))
        servers("stop")


def test_neo4j_is_killed_in_the_middle_of_an_import(own_neo4j, tmp_path, monkeypatch):
    from curator.backends.neo4j import graph  # Only tests that run need the driver.

    url, pid = own_neo4j()
    facts = {f"doc{n:02}": [(f"P{n}", f"P{n + 1}"), (f"P{n % 5}", "Hub")] for n in range(60)}
    monkeypatch.setattr(execution, "RUN", 20)
    monkeypatch.setattr(graph, "_PER_TRANSACTION", 25)
    whole, applied = graph._batches, []

    def killing(mutation):
        """The second batch of documents has its nodes and not its edges."""
        applied.append(mutation)
        for number, batch in enumerate(whole(mutation)):
            if (len(applied), number) == (2, 1):
                os.kill(pid, signal.SIGKILL)
            yield batch

    monkeypatch.setattr(graph, "_batches", killing)
    with open_space(tmp_path, graph_url=url) as space:
        assert space.edges().empty
        results = space.ingest([doc(id, writer.text_of(some)) for id, some in facts.items()])
        assert [result.outcome for result in results] == ["ingested"] * 20 + ["failed"] * 40
        assert all(isinstance(result.error, curator.GraphError) for result in results[20:])
        assert "cannot be reached" in results[-1].message and urlsplit(url).password not in results[-1].message

        own_neo4j()
        assert any("nothing in the ledger backs it" in fault for fault in space.check())
        assert [result.outcome for result in space.recover()] == ["ingested"] * 40
        assert space.check() == []
    assert found_by_cypher(url, places.graph_keys(tmp_path)["default"]) == supported_by(facts)
