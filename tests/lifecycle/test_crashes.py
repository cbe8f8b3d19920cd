"""Real processes, really killed. CURATOR_TEST_KILLS and CURATOR_TEST_ROUNDS make the drills longer."""

import os
import random
import threading
import time

import pytest

import curator
from curator.lifecycle.execution import Executor
from tests.kit import Model, doc, edges, open_space, put
from tests.lifecycle import drills

KILLS, ROUNDS = int(os.environ.get("CURATOR_TEST_KILLS", 8)), int(os.environ.get("CURATOR_TEST_ROUNDS", 2))
STAGES = ("PREPARED", "GRAPH_APPLIED", "STATE_COMMITTED")
SHARED = "Ada mentors Bo."


@pytest.fixture
def space(tmp_path, model):
    with open_space(tmp_path, model) as space:
        yield space


def kill(folder, seed, stage, *, paused):
    """Kills a writer that has reached the stage: while it waits there, or a moment after it has gone on."""
    writer, pipe = drills.start(drills.churn, folder, seed, 1000, stage if paused else None)
    messages = []
    while stage not in messages or not (paused or "COMPLETED" in messages[:-1]) or messages[-1] != stage:
        messages.append(drills.receive(pipe))
    time.sleep(random.Random(seed).random() * 0.004)
    writer.kill()
    writer.join()
    return messages + drills.drain(pipe)


def test_no_claim_is_lost_or_doubled_by_kill_9(space, model, tmp_path):
    messages, inside = [], 0
    for number in range(KILLS):
        messages += kill(tmp_path, number, STAGES[number % 3], paused=number % 2 == 0)
        inside += bool(space.operations.recoverable())
        assert space.recover().ok
        claims = drills.audit(space, messages)
    print(f"{KILLS} kills, {inside} inside an operation, {claims} claims")
    assert inside >= KILLS / 2
    assert model.calls() == 0


@pytest.mark.parametrize("recovering", [True, False], ids=["with recovery", "with recovery taken out"])
def test_the_next_writer_finishes_what_a_killed_one_left(space, tmp_path, monkeypatch, recovering):
    messages = kill(tmp_path, 0, "GRAPH_APPLIED", paused=True)
    if not recovering:
        monkeypatch.setattr(Executor, "_finish", lambda self: [])
    put(space, "z", SHARED)
    if recovering:
        assert drills.audit(space, messages) == 13
    else:
        assert any("nothing in the ledger backs it" in difference for difference in space.check())


def test_eight_writers_in_one_space(space, tmp_path):
    writers = [drills.start(drills.churn, tmp_path, seed, ROUNDS) for seed in range(8)]
    messages = [message for _, pipe in writers for message in drills.drain(pipe)]
    for writer, _ in writers:
        writer.join()
        assert writer.exitcode == 0
    claims = drills.audit(space, messages)
    print(f"{claims} claims, {space.stores.measures.totals().get('lock_conflicts', 0):.0f} waits for the lock")
    assert claims >= 32


@pytest.mark.parametrize(
    ("locking", "left"),
    [(True, {}), (False, {"Ada MENTORS Bo": "supported"})],
    ids=["locked", "with the lock taken out"],
)
def test_two_retractions_racing_for_a_shared_edge(space, tmp_path, locking, left):
    space.ingest([doc("a", SHARED), doc("b", SHARED)])
    first, pipe = drills.start(drills.retract, tmp_path, "a", "PREPARED", locking)
    assert [drills.receive(pipe), drills.receive(pipe)] == ["started", "PREPARED"]
    second, other = drills.start(drills.retract, tmp_path, "b", None, locking)
    drills.receive(other)
    second.join(0.3 if locking else 60)
    assert second.is_alive() == locking
    pipe.send("go on")
    first.join()
    second.join()
    assert edges(space) == left


def test_a_held_lock_stops_no_reader_times_out_and_dies_with_its_holder(space, tmp_path):
    put(space, "a", SHARED)
    holder, pipe = drills.start(drills.retract, tmp_path, "a", "PREPARED")
    assert [drills.receive(pipe), drills.receive(pipe)] == ["started", "PREPARED"]
    with open_space(tmp_path, lock_timeout=0.05) as impatient:
        assert len(impatient.sources.why("Ada", "MENTORS", "Bo")) == len(edges(impatient)) == 1
        with pytest.raises(curator.LockError, match="Another writer has held the space 'default'"):
            impatient.retract("a")
        holder.kill()
        holder.join()
        assert [result.outcome for result in impatient.recover()] == ["retracted"]


def test_threads_take_turns_and_no_lock_is_held_during_a_model_call(tmp_path):
    all_reading = threading.Barrier(4, timeout=20)

    def chat(messages):
        all_reading.wait()
        return Model()(messages)

    with open_space(tmp_path, chat) as space:
        threads = [threading.Thread(target=put, args=(space, id, f"{SHARED} So says {id}.")) for id in "abcd"]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        assert drills.audit(space, []) == 4
