import contextlib
import random
import sqlite3

import pytest

from curator.model.errors import GraphError, NotFoundError, RefusedError, StorageError
from tests.kit import doc, edges, open_space, put

SECRET = "Ada (born 1917) works for Orrin (aka Nightjar). Quillon lives in Lund. 机密条款 zanzibar."


def found_in(folder, *words):
    files = [path.read_bytes().lower() for path in folder.rglob("*") if path.is_file()]
    return [word for word in words if any(word.lower().encode() in data for data in files)]


def graph(space):
    return [sorted(part, key=lambda item: item[:4]) for part in space.graph.whole(all=True)]


def test_no_byte_of_a_purged_document_is_left(tmp_path):
    with open_space(tmp_path) as space, open_space(tmp_path) as app:
        put(space, "kept", "Ada lives in Lund. Bo works for Orrin.")
        space.ingest(doc("d", "Ada works for Fern. marmalade " * 300, title="Heliotrope", metadata={"k": "obsidian"}))
        task = space.ingest(doc("d", SECRET, title="Heliotrope"), review=True)[0].task
        space.reviews.accept(task)
        space.plan(doc("copy", SECRET, title="Heliotrope"))
        waiting = space.ingest(doc("other", "Cy works for Orrin."), review=True)[0].task
        space.execute(space.upkeep.undo(space.execute(space.upkeep.set_property("Ada", "born", 1917)).operation))
        space.execute(space.upkeep.distinct("Quillon", "Bo"))
        space.execute(space.upkeep.undo(space.execute(space.upkeep.merge("Quillon", "Bo")).operation))
        space.stores.records.put("run", "1", f'"{SECRET}"', ["d"])
        space.retract("d")
        before = graph(app)
        words = "marmalade", "Heliotrope", "obsidian", "Nightjar", "机密条款", "zanzibar", "born of Ada to 1917"
        assert found_in(tmp_path, *words) == list(words)

        done = space.upkeep.purge("d")
        assert found_in(tmp_path, *words, "works for Fern", "Quillon lives") == []
        assert (graph(app), app.check()) == (before, [])
        assert sorted(node.name for node in done.orphans) == ["Fern", "Quillon"]
        assert [(r.status, r.text) for r in map(app.history.revision, "ddd", (1, 2, 3))][1:] == [
            ("ACTIVE", None),
            ("RETRACTED", None),
        ]
        assert put(space, "d", "Di lives in Lund.").outcome == "skipped"
        assert space.reviews.accept(waiting).ok

        space.execute(space.upkeep.remove_orphans())
        assert space.upkeep.purge("d").orphans == ()
        assert (found_in(tmp_path, "Quillon", "Fern"), space.check()) == ([], [])
        assert put(space, "d", SECRET, restore=True).revision == 4


def test_only_a_retracted_document_is_purged_and_never_brought_back(space):
    put(space, "d", SECRET)
    with pytest.raises(RefusedError, match="Retract it first"):
        space.upkeep.purge("d")
    with pytest.raises(NotFoundError, match="Nothing is stored"):
        space.upkeep.purge("e")
    assert space.history.revision("d").text == SECRET
    space.retract("d")
    space.upkeep.purge("d")
    [action] = space.upkeep.record()
    assert not action.can_undo
    with pytest.raises(RefusedError, match="cannot be undone"):
        space.upkeep.undo(action.operation)
    with pytest.raises(RefusedError, match="was purged"):
        space.revert("d", 1)
    assert edges(space, as_of=space.history.revision("d", 1).committed_at) == {}


@pytest.mark.parametrize("rejected", [False, True])
def test_a_document_that_never_came_in_is_purged_too(tmp_path, rejected):
    with open_space(tmp_path) as space:
        if rejected:
            space.reviews.reject(space.ingest(doc("d", SECRET), review=True)[0].task)
        else:
            space.plan(doc("d", SECRET))
        assert found_in(tmp_path, "Nightjar")
        assert space.upkeep.purge("d").erased["replies"] == 1
        assert found_in(tmp_path, "Nightjar", "zanzibar", "Quillon") == []
        assert not any(space.upkeep.purge("d").erased.values())


def test_another_space_keeps_its_own_copy(tmp_path):
    with open_space(tmp_path, space="one") as one, open_space(tmp_path, space="two") as two:
        for space in (one, two):
            put(space, "d", SECRET)
            space.retract("d")
        one.upkeep.purge("d")
        two.execute(two.revert("d", 1))
        assert (two.history.revision("d").text, len(edges(two))) == (SECRET, 2)


def test_a_purge_that_a_reader_holds_up_says_so(tmp_path):
    with open_space(tmp_path) as space, contextlib.closing(sqlite3.connect(tmp_path / "curator.db")) as reader:
        put(space, "d", SECRET)
        space.retract("d")
        with space.stores.database.read() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout=20")
        reader.execute("BEGIN").execute("SELECT * FROM curator_revision").fetchone()
        with pytest.raises(StorageError, match="Run the purge again"):
            space.upkeep.purge("d")
        reader.rollback()
        space.upkeep.purge("d")
        assert found_in(tmp_path, "zanzibar") == []


@pytest.mark.parametrize("seed", range(6))
def test_a_purge_never_changes_the_graph(space, seed):
    chance, people = random.Random(seed), ["Ada", "ADA", "Bo", "Cy (aka Cyrus)"]
    for _ in range(25):
        id, roll = chance.choice("abc"), chance.random()
        with contextlib.suppress(RefusedError, NotFoundError):
            if roll < 0.55:
                text = " ".join(f"{chance.choice(people)} lives in {chance.choice('XY')}." for _ in range(2))
                put(space, id, text, restore=True, stale=chance.choice(["keep", "keep", "delete"]))
            elif roll < 0.65:
                space.execute(space.upkeep.merge(*chance.sample(["Ada", "Bo", "Cy"], 2)))
            elif roll < 0.72:
                space.execute(space.upkeep.remove_orphans())
            else:
                space.retract(id)
                before = graph(space)
                space.upkeep.purge(id)
                assert (graph(space), space.check()) == (before, [])
    for number in range(1, space.stores.ledger.head() + 1):
        nodes, past = space.history.graph(space.explore.change(number).committed_at)
        assert {end for edge in past for end in (edge.source, edge.target)} <= {node.id for node in nodes}


def test_a_failed_operation_on_the_document_is_abandoned_and_another_is_waited_for(tmp_path, monkeypatch):
    def down(*_):
        raise GraphError("The graph is down.")

    with open_space(tmp_path) as space:
        with monkeypatch.context() as patch:
            patch.setattr(space.stores.graph, "apply", down)
            _, other = space.ingest([doc("d", SECRET), doc("e", "Bo lives in Lund.")])
        with pytest.raises(RefusedError, match="curator recover"):
            space.upkeep.purge("d")
        space.operations.resume(other.operation)
        space.upkeep.purge("d")
        assert (found_in(tmp_path, "Nightjar", "Quillon"), space.check(), len(edges(space))) == ([], [], 1)
