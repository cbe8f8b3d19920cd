import zipfile

import pytest

import curator
from curator.model.graph import Mutation
from tests.kit import doc, edges, open_space, put


def everything(workspace):
    found = {}
    for name in workspace.spaces():
        space = workspace.space(name)
        sources = space.sources.rows(space.sources.claims(None, history=True))
        tasks = [space.reviews.get(task.id) for task in space.reviews.query(None)]
        found[name] = (space.schema, space.graph.document_rows(), space.graph.edge_rows(all=True), sources, tasks)
    return found


@pytest.fixture
def backup(tmp_path):
    with open_space(tmp_path / "kb", space="其他") as space:
        put(space, "a", "Ada works for Orrin.", source_time="2026-01-01")
    with open_space(tmp_path / "kb") as space:
        space.ingest(
            doc("报告\n1", "🙂\0 Ada (born 1980) works for Orrin. Ada lives in Lund.", metadata={"k": [1, 2.5]})
        )
        put(space, "报告\n1", "Ada works for Orrin.")
        put(space, "b", "Bo mentors Ada.", review=True)
    with curator.Workspace(tmp_path / "kb") as workspace:
        workspace.backup(tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


def test_a_backup_brings_back_every_space_whole(backup, tmp_path):
    with curator.Workspace(tmp_path / "kb") as old, curator.Workspace(tmp_path / "new") as new:
        new.restore(backup)
        assert everything(new) == everything(old)
        assert new.space().reviews.accept(new.space().reviews.query()[0].id).ok
        with pytest.raises(curator.RefusedError, match="not empty"):
            new.restore(backup)


def test_an_operation_under_way_is_finished_after_the_restore(backup, tmp_path):
    with curator.Workspace(tmp_path / "kb") as live:
        space = live.space("其他")
        space.executor.on_stage = lambda stage: stage == "GRAPH_APPLIED" and live.backup(backup)
        space.retract("a")
    with curator.Workspace(tmp_path / "new") as new:
        new.restore(backup)
        assert (edges(new.space("其他")), new.space("其他").check()) == ({}, [])


def test_a_damaged_backup_restores_nothing(backup, tmp_path):
    with zipfile.ZipFile(backup) as whole, zipfile.ZipFile(tmp_path / "short.zip", "w") as short:
        for name in whole.namelist():
            short.writestr(name, b"" if "revision" in name else whole.read(name))
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-200])
    with curator.Workspace(tmp_path / "new") as new:
        for name in ("short.zip", "cut.zip"):
            with pytest.raises(curator.InputError, match="damaged"):
                new.restore(tmp_path / name)
        assert new.restore(backup)["curator_revision"] == 3


def test_a_backup_overwrites_only_a_backup(backup, tmp_path):
    with curator.Workspace(tmp_path / "kb") as workspace, pytest.raises(curator.InputError, match="not a backup"):
        workspace.backup(tmp_path / "kb" / "curator.db")


def test_check_explains_each_difference_and_rebuild_mends_it(space):
    put(space, "a", "Ada works for Orrin. Ada lives in Lund.")
    before = space.graph.node_rows(), space.graph.edge_rows()
    ada, (lives, works) = space.graph.one("Ada"), sorted(space.graph.whole()[1])
    tampering = Mutation((ada._replace(name="Eve"),), (works._replace(type="MENTORS"),), (), (lives.key,))
    space.stores.graph.apply(space.name, tampering)
    space.stores.names.replace([ada.id], [])
    expected = [
        "name 'Eve', where the ledger says 'Ada'",
        "missing from the graph",
        "nothing in the ledger",
        "registry",
    ]
    assert [phrase in found for phrase, found in zip(expected, space.check(), strict=True)] == [True] * 4
    assert space.rebuild().mended == 4
    assert (space.graph.node_rows(), space.graph.edge_rows(), space.check()) == (*before, [])
