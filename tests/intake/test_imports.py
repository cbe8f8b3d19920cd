"""Which document a file is, and what an import does when something else got there first."""

import json
import os

import pytest

import curator
from curator.model.candidates import Usage
from curator.model.document import Section
from tests.kit import doc, edges, open_space, put

JOB, HOME, SEAT = "Ada works for Orrin.", "Ada lives in Lund.", "Orrin is based in Oslo."


class Crash(BaseException):
    pass


def crash(*_):
    raise Crash


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def rows(path, **texts):
    return write(path, "\n".join(json.dumps({"id": id, "text": text}) for id, text in texts.items()))


def test_a_file_does_not_replace_a_namesake_that_another_writer_brought_meanwhile(space, tmp_path):
    ours, theirs = write(tmp_path / "2025/report.txt", JOB), write(tmp_path / "2026/report.txt", HOME)

    def meanwhile(progress):
        if progress.documents_done == 1:
            space.ingest(theirs)

    # A second version of a document starts a new batch.
    *_, result = space.ingest([doc("a", SEAT), doc("a", SEAT), ours], progress=curator.Progress(meanwhile))
    assert "--id" in result.message
    assert edges(space) == {"Orrin BASED_IN Oslo": "supported", "Ada LIVES_IN Lund": "supported"}


def test_an_interrupted_import_already_holds_its_id(space, tmp_path):
    space.executor.on_stage = crash
    with pytest.raises(Crash):
        space.ingest(write(tmp_path / "2025/report.txt", JOB))
    space.executor.on_stage = None
    [result] = space.ingest(write(tmp_path / "2026/report.txt", HOME))
    assert "--id" in result.message
    assert edges(space) == {"Ada WORKS_FOR Orrin": "supported"}


def test_a_rejected_file_is_skipped_however_it_is_reached(space, tmp_path):
    space.reviews.reject(space.ingest(write(tmp_path / "in/sub/a.txt", JOB), review=True)[0].task)
    assert [result[:2] for result in space.ingest(tmp_path / "in")] == [("a.txt", "skipped")]


@pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows.")
def test_a_link_is_read_by_its_own_suffix_and_a_loop_fails_alone(space, tmp_path):
    (folder := tmp_path / "in").mkdir()
    (folder / "a.txt").symlink_to(write(tmp_path / "store/3fa9", JOB))
    assert space.sync.survey(folder)[0].change == "new"
    (folder / "b.txt").symlink_to(folder / "b.txt")
    assert [result[:2] for result in space.ingest(folder)] == [("a.txt", "ingested"), ("b.txt", "failed")]
    assert [arrival.change for arrival in space.sync.survey(folder)] == ["unchanged", "refused"]


def test_an_id_for_json_lines_is_refused_not_ignored(space, tmp_path):
    [result] = space.ingest(rows(tmp_path / "rows.jsonl", a=JOB), id="other")
    assert (result.outcome, edges(space)) == ("failed", {})
    assert "ids of their own" in result.message


def test_a_row_does_not_replace_its_namesake_from_another_file(space, tmp_path):
    results = space.ingest([rows(tmp_path / "one.jsonl", a=JOB), rows(tmp_path / "two.jsonl", a=HOME, b=SEAT)])
    assert [result.outcome for result in results] == ["ingested", "failed", "ingested"]
    assert edges(space) == {"Ada WORKS_FOR Orrin": "supported", "Orrin BASED_IN Oslo": "supported"}


@pytest.mark.parametrize(("text", "outcome"), [(JOB, "unchanged"), (HOME, "failed")])
def test_a_writer_that_is_overtaken_by_the_same_text_has_not_failed(tmp_path, text, outcome):
    def chat(_):
        put(other, "a", text)
        return '{"entities": [], "relations": []}'

    with open_space(tmp_path) as other, open_space(tmp_path, chat) as space:
        space.pipeline().extractor.cached = other.pipeline().extractor.cached = False
        assert space.ingest(doc("a", JOB))[0].outcome == outcome
        assert space.planner.state("a").revision == 1


def test_a_late_version_does_not_replace_the_one_that_waits(space):
    task = put(space, "a", JOB, review=True, source_time="2026-05-02").task
    assert put(space, "a", HOME, review=True, source_time="2026-05-01").outcome == "skipped"
    space.reviews.accept(task, 1)
    assert edges(space) == {"Ada WORKS_FOR Orrin": "supported"}


def test_going_back_to_the_current_text_closes_the_waiting_task(space):
    put(space, "a", JOB)
    task = put(space, "a", HOME, review=True).task
    result = put(space, "a", JOB, review=True)
    assert (result.outcome, task in result.message, space.reviews.query()) == ("unchanged", True, [])
    assert put(space, "a", HOME, review=True).outcome == "in_review"


def test_going_back_keeps_the_reviewers_edits(space):
    put(space, "a", f"{JOB} {SEAT}")
    task = put(space, "a", f"{JOB} {HOME}", review=True).task
    space.reviews.patch(task, {"reject_relations": [0]}, 1)
    assert put(space, "a", f"{JOB} {SEAT}", review=True).task == task
    space.reviews.accept(task)
    assert edges(space) == {"Orrin BASED_IN Oslo": "supported"}


def test_a_crash_in_acceptance_leaves_one_open_task_with_its_patch(space, monkeypatch):
    task = put(space, "a", f"{JOB} {HOME}", review=True).task
    space.reviews.patch(task, {"reject_relations": [0]}, 1)
    with monkeypatch.context() as patch, pytest.raises(Crash):
        patch.setattr(space.executor, "execute", crash)
        space.reviews.accept(task)
    put(space, "a", f"{JOB} {SEAT}", review=True)
    space.recover()
    assert [waiting.id for waiting in space.reviews.query()] == [task]
    assert space.reviews.get(task).plan.summary == "Adds 1 edge and 3 nodes."


def test_an_abandoned_acceptance_gives_way_to_a_newer_task(space, monkeypatch):
    task = put(space, "a", JOB, review=True).task
    with monkeypatch.context() as patch:
        patch.setattr(space.stores.graph, "apply", lambda *_: 1 / 0)
        [failed] = space.reviews.accept_all({task: None})
    newer = put(space, "a", HOME, review=True).task
    space.operations.abandon(failed.operation)
    assert [waiting.id for waiting in space.reviews.query()] == [newer]


def test_an_unreadable_page_is_named_and_takes_back_nothing(space):
    def pages(*texts, **more):
        starts = [sum(len(text) + 1 for text in texts[:n]) for n in range(len(texts))]
        sections = [Section(start=start, label=f"page {n + 1}") for n, start in enumerate(starts) if texts[n]]
        return doc("a", "\n".join(texts), sections=sections, **more)

    space.ingest(pages(JOB, HOME, SEAT))
    for last in ("The end.", "Finis."):
        [result] = space.ingest(pages(JOB, "", last, unread=["page 2"], notes=["Page 2 is a scan."]), stale="delete")
        assert result.message.endswith("stays in force. Page 2 is a scan.")
        assert set(edges(space)) == {"Ada WORKS_FOR Orrin", "Ada LIVES_IN Lund"}
    space.ingest(pages(JOB), stale="delete")
    assert (set(edges(space)), space.check()) == ({"Ada WORKS_FOR Orrin"}, [])


def test_a_failed_chunk_is_paid_for_too():
    class Failing:
        def extract(self, passage):
            error = curator.ChunkError("UNPARSABLE_REPLY", "Not JSON.")
            error.usage = Usage(calls=1, prompt_tokens=40)
            raise error

    with curator.open(":memory:", extractor=Failing()) as space:
        space.set_schema({"entities": {"Person": {}}, "relations": {}})
        assert not space.ingest(doc("a", JOB)).ok
        assert space.stores.measures.totals()["prompt_tokens"] == 40


def test_an_unusable_reply_counts_as_a_call():
    with open_space(model=lambda _: "Sorry.") as space:
        assert not space.ingest(doc("a", JOB)).ok
        assert space.stores.measures.totals()["model_calls"] == 1
