import pytest

import curator
from tests.kit import doc, edges, open_space, put

JOB, HOME, SEAT = "Ada works for Orrin.", "Ada lives in Lund.", "Orrin is based in Oslo."


def test_a_task_outlives_a_restart_and_records_who_and_why(tmp_path):
    with open_space(tmp_path) as space:
        id = put(space, "a", JOB, review=True).task
        space.reviews.request_changes(id, 1, by="editor", reason="Check the name")
    with open_space(tmp_path) as space:
        space.reviews.accept(id, 2)
        task = space.reviews.archive(id)
    statuses = ["PENDING_REVIEW", "CHANGES_REQUESTED", "EXECUTING", "COMPLETED", "ARCHIVED"]
    assert [event.status for event in task.events] == statuses
    assert task.events[1][3:5] == ("editor", "Check the name")


def test_every_change_is_compare_and_set(space):
    id = put(space, "a", f"{JOB} {HOME}", review=True).task
    loaded = space.reviews.get(id)
    space.reviews.patch(id, {"reject_relations": [0]}, 1)
    for change in (space.reviews.accept, space.reviews.reject, space.reviews.refresh):
        with pytest.raises(curator.OutdatedError):
            change(id, 1)
    with pytest.raises(curator.OutdatedError):
        space.stores.tasks.save(loaded.replace(version=2))
    space.reviews.accept(id, 2)
    with pytest.raises(curator.RefusedError, match="is COMPLETED"):
        space.reviews.accept(id, 2)


def test_a_newer_plan_takes_over_the_task_and_its_patch(space):
    id = put(space, "a", f"{JOB} {HOME}", review=True).task
    space.reviews.patch(id, {"reject_relations": [1]}, 1)
    put(space, "a", f"{JOB} {HOME}", review=True)
    assert space.reviews.get(id).version == 2
    assert put(space, "a", f"{HOME} {SEAT}", review=True).task == id
    space.reviews.accept(id)
    assert set(edges(space)) == {"Orrin BASED_IN Oslo"}


def test_a_rejected_text_is_skipped_until_it_changes_or_is_restored(space):
    task = space.reviews.reject(put(space, "a", JOB, review=True).task)
    space.reviews.archive(task.id)
    assert put(space, "a", JOB).outcome == "skipped"
    assert put(space, "a", HOME, review=True).outcome == "in_review"
    assert put(space, "a", JOB, restore=True).outcome == "ingested"
    assert [put(space, "a", text).outcome for text in (JOB, SEAT, JOB)] == ["unchanged", "ingested", "ingested"]


def test_an_outdated_task_stays_open_and_is_refreshed_with_its_patch(space):
    id = put(space, "a", f"{JOB} {HOME}", review=True).task
    space.reviews.patch(id, {"reject_relations": [1]}, 1)
    put(space, "a", SEAT)
    assert "revision 0" in space.reviews.outdated(space.reviews.get(id))
    with pytest.raises(curator.OutdatedError):
        space.reviews.accept(id)
    space.reviews.refresh(id)
    space.reviews.accept(id)
    assert edges(space) == {"Ada WORKS_FOR Orrin": "supported", "Orrin BASED_IN Oslo": "stale"}


def test_the_queue_is_paged_and_accepted_in_bulk(space):
    ids = [r.task for r in space.ingest([doc(f"d{n}", f"P{n} works for Orrin.") for n in range(5)], review=True)]
    pages = [task.id for offset in (0, 2, 4) for task in space.reviews.query(limit=2, offset=offset)]
    assert sorted(pages) == sorted(ids)
    put(space, "d1", HOME)
    assert [r.ok for r in space.reviews.accept_all(dict.fromkeys(ids))] == [True, False, True, True, True]
    assert space.reviews.counts() == {"COMPLETED": 4, "PENDING_REVIEW": 1}


def test_failed_chunks_are_retried_or_passed_over(space, model):
    options = curator.Options(chunk_size=50, overlap=0, keep_going=True)
    text = f"{JOB}\n\nnothing else was said of anything at all.\n\n{HOME}"
    model.fails_on = "Lund"
    one, other = (put(space, id, text, review=True, options=options).task for id in "ab")
    with pytest.raises(curator.RefusedError, match="go on with the rest"):
        space.reviews.accept(one)
    space.reviews.patch(one, {"allow_errors": True}, 1)
    assert "Partial" in space.reviews.accept(one).message
    model.fails_on = None
    assert space.retry(other)[0].task == other
    space.reviews.accept(other)
    assert len(edges(space)) == 2


def test_a_failed_task_cannot_be_archived_and_is_resumed(space, monkeypatch):
    def down(*_):
        raise curator.GraphError("The graph is down.")

    id = put(space, "a", JOB, review=True).task
    with monkeypatch.context() as patched, pytest.raises(curator.GraphError):
        patched.setattr(space.stores.graph, "apply", down)
        space.reviews.accept(id)
    with pytest.raises(curator.RefusedError, match="is FAILED"):
        space.reviews.archive(id)
    assert space.reviews.resume(id).outcome == "ingested"
    assert space.reviews.get(id).status == "COMPLETED"
