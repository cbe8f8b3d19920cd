import os
import sqlite3
import stat
import time
from contextlib import closing

import pytest
from sqlalchemy import event

import curator
from curator.model.progress import Progress
from tests.kit import SCHEMA, doc, edges, open_space, put
from tests.lifecycle import drills

JOB = "Ada works for Orrin."


@pytest.fixture
def saved(tmp_path):
    with open_space(tmp_path) as space:
        put(space, "a", JOB)
    return tmp_path / "curator.db"


def test_reading_makes_no_workspace(tmp_path):
    with curator.open(tmp_path / "new") as space:
        assert (space.graph.edge_rows(), space.check(), space.recover(), space.reviews.query()) == ([], [], [], [])
        with pytest.raises(curator.SchemaError, match="schema set"):
            space.ingest(doc("a", JOB))
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize("spare_bytes", [0, 40_000, 120_000, 200_000])
def test_a_full_disk_loses_nothing(saved, spare_bytes):
    text = " ".join(f"P{number} works for Orrin." for number in range(120))
    with open_space(saved.parent) as space:
        plan = space.plan(doc("a", text))
        with space.stores.database.read() as connection:
            pages, size = (connection.exec_driver_sql(f"PRAGMA page_{what}").scalar() for what in ("count", "size"))
        limit = pages + spare_bytes // size
        event.listen(
            space.stores.database.engine, "checkout", lambda c, *_: c.execute(f"PRAGMA max_page_count={limit}")
        )
        with pytest.raises(curator.StorageError, match="is full"):
            space.execute(plan)
        assert len(space.sources.why("Ada", "WORKS_FOR", "Orrin")) == 1
    with open_space(saved.parent) as space:
        assert space.recover().ok
        put(space, "a", text)
        assert (len(edges(space)), space.check(), space.history.revision("a").number) == (121, [], 2)


def write_as_an_ordinary_user(pipe, folder):
    with curator.open(":memory:") as warm:  # Once it is no longer root, it may be unable to import anything.
        warm.set_schema({"entities": {"A": {}}, "relations": {}})
        import filelock  # noqa: F401
    if os.geteuid() == 0:
        os.chroot(folder)
        os.setuid(65534)
        folder = "/"
    try:
        with curator.open(folder) as space:
            space.retract("a")
    except curator.StorageError as error:
        pipe.send(str(error))


@pytest.mark.skipif(not hasattr(os, "geteuid"), reason="Windows has no read-only folders.")
def test_a_read_only_folder(saved):
    before = saved.read_bytes()
    saved.chmod(0o444)
    saved.parent.chmod(0o555)
    try:
        assert "read-only" in drills.receive(drills.start(write_as_an_ordinary_user, saved.parent)[1])
    finally:
        saved.parent.chmod(stat.S_IRWXU)
    assert saved.read_bytes() == before


@pytest.mark.parametrize("start", [0, 16384], ids=["header", "pages"])
def test_a_damaged_database_is_named_and_left_alone(saved, start):
    damaged = saved.read_bytes()[:start].ljust(saved.stat().st_size, b"\xff")
    saved.write_bytes(damaged)
    with curator.open(saved.parent) as space, pytest.raises(curator.StorageError, match=r"curator\.db is damaged"):
        space.retract("a")
    assert saved.read_bytes() == damaged


def test_a_newer_format_is_refused_untouched(saved):
    with closing(sqlite3.connect(saved)) as connection, connection:
        connection.execute("UPDATE curator_format SET version_num = '9999'")
    before = saved.read_bytes()
    with curator.open(saved.parent) as space, pytest.raises(curator.StorageError, match="newer release"):
        space.retract("a")
    assert saved.read_bytes() == before


@pytest.mark.parametrize("how", ["Ctrl-C", "cancel"])
def test_an_interrupted_import_pays_for_no_chunk_twice(tmp_path, model, how):
    documents = [doc(f"d{number}", f"P{number} works for Orrin.") for number in range(30)]

    def slow(messages):
        time.sleep(0.005)
        return model(messages)

    def interrupt(progress):
        if progress.chunks_done == 5:
            if how == "Ctrl-C":
                raise KeyboardInterrupt
            progress.cancel()

    with curator.open(tmp_path, extractor=curator.LlmExtractor(slow, model="kit", concurrency=2)) as space:
        space.set_schema(SCHEMA)
        if how == "Ctrl-C":
            with pytest.raises(KeyboardInterrupt):
                space.ingest(documents, progress=Progress(interrupt))
        else:
            assert {r.outcome for r in space.ingest(documents, progress=Progress(interrupt))} == {"ingested", "failed"}
        assert 5 <= len(model.chunks) < 30
        assert space.ingest(documents).ok
        assert (model.calls(), len(edges(space))) == (30, 30)


def test_the_plan_and_the_ledger_wait_for_the_disk(saved):
    with open_space(saved.parent) as space:
        statements, safety = [], {}
        event.listen(space.stores.database.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
        put(space, "b", "Bo works for Orrin.")
    for statement in statements:
        if statement.startswith("PRAGMA synchronous"):
            level = statement.partition("=")[2]
        elif statement.startswith("INSERT"):
            safety[statement.split()[2]] = level
    assert [safety[f"curator_{table}"] for table in ("plan", "entry", "claim", "revision")] == ["FULL"] * 4
