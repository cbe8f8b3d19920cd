import json
import shutil

import pytest

import curator
from tests.kit import edges, put

ADA = "Ada works for Orrin."
BEN = "Ben lives in Leeds."
REPORT = "This is the monthly report on Acme, written for the board and nobody else. Acme is based in {}."


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "notes"
    write(folder, {"ada.txt": ADA, "人员/本.txt": BEN})
    return folder


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def sync(space, folder, **how):
    return {result.document: result.outcome for result in space.sync(folder, **{"review": False, **how})}


def changes(space, folder):
    return {arrival.name: arrival.change for arrival in space.sync.survey(folder)}


def waiting(space):
    return {task.document: task.kind for task in space.reviews.query()}


def test_by_default_everything_waits_in_review_and_a_second_sync_adds_no_task(space, folder):
    first = [result.task for result in space.sync(folder)]
    assert waiting(space) == {"ada.txt": "INGESTION", "人员/本.txt": "INGESTION"}
    assert [result.task for result in space.sync(folder)] == first
    assert edges(space) == {}


def test_a_survey_tells_the_changes_apart_and_writes_nothing(space, folder, model):
    write(folder, {"same.txt": "Cy lives in York."})
    sync(space, folder)
    write(folder, {"ada.txt": "Ada works for Fern.", "new.txt": "Di mentors Cy.", "old.doc": "x"})
    (folder / "人员/本.txt").unlink()
    head, _ = space.stores.ledger.head(), model.calls()
    assert changes(space, folder) == {
        "ada.txt": "changed",
        "new.txt": "new",
        "old.doc": "refused",
        "same.txt": "unchanged",
        "人员/本.txt": "gone",
    }
    assert (space.stores.ledger.head(), model.calls(), waiting(space)) == (head, 0, {})


def test_only_this_folders_missing_files_are_proposed_and_none_is_retracted(space, folder, tmp_path):
    write(tmp_path / "notes-2", {"other.txt": "Cy lives in York."})
    sync(space, tmp_path / "notes-2")
    shutil.rmtree(tmp_path / "notes-2")
    put(space, "pasted", "Di mentors Cy.")
    sync(space, folder)
    (folder / "ada.txt").unlink()
    write(folder, {"人员/本.txt": ""})
    assert sync(space, folder) == {"ada.txt": "in_review", "人员/本.txt": "failed"}
    assert waiting(space) == {"ada.txt": "RETRACTION"}
    assert set(edges(space).values()) == {"supported"}
    space.reviews.accept(space.reviews.query()[0].id)
    assert "Ada WORKS_FOR Orrin" not in edges(space)
    assert "ada.txt" not in changes(space, folder)


@pytest.mark.parametrize(("left", "cause"), [(False, "is not a folder"), (True, "holds no files")])
def test_a_missing_or_empty_folder_is_refused(space, folder, left, cause):
    sync(space, folder)
    shutil.rmtree(folder)
    if left:
        write(folder, {".DS_Store": "x"})
    with pytest.raises(curator.InputError, match=cause):
        space.sync(folder)
    assert waiting(space) == {}


def test_a_proposal_ends_when_the_file_is_back_and_is_not_repeated_once_rejected(space, folder):
    sync(space, folder)
    (folder / "ada.txt").unlink()
    sync(space, folder)
    write(folder, {"ada.txt": ADA})
    sync(space, folder)
    assert waiting(space) == {}
    (folder / "ada.txt").unlink()
    assert sync(space, folder)["ada.txt"] == "in_review"
    space.reviews.reject(space.reviews.query()[0].id)
    assert sync(space, folder)["ada.txt"] == "skipped"
    assert waiting(space) == {}


def test_a_renamed_file_keeps_its_id_and_a_copy_does_not_take_it(space, folder, model):
    sync(space, folder)
    model.calls()
    (folder / "ada.txt").rename(folder / "人员/staff.md")
    assert changes(space, folder) == {"人员/staff.md": "renamed", "人员/本.txt": "unchanged"}
    assert sync(space, folder, review=True) == {"ada.txt": "unchanged", "人员/本.txt": "unchanged"}
    assert model.calls() == 0
    write(folder, {"人员/staff.md": "Ada works for Fern.", "copy.txt": BEN})
    assert sync(space, folder) == {"ada.txt": "ingested", "copy.txt": "ingested", "人员/本.txt": "unchanged"}


def test_renaming_neither_doubles_a_waiting_file_nor_revives_a_retracted_one(space, folder):
    space.sync(folder)
    space.reviews.accept(space.reviews.query(document="ada.txt")[0].id)
    space.retract("ada.txt")
    (folder / "ada.txt").rename(folder / "a.txt")
    (folder / "人员/本.txt").rename(folder / "b.txt")
    assert sync(space, folder, review=True) == {"ada.txt": "skipped", "人员/本.txt": "in_review"}


def test_a_look_alike_waits_for_an_answer_and_so_does_its_missing_forerunner(space, tmp_path):
    write(tmp_path, {"acme-may.txt": REPORT.format("York")})
    sync(space, tmp_path)
    (tmp_path / "acme-may.txt").unlink()
    write(tmp_path, {"acme-june.txt": REPORT.format("Leeds")})
    assert sync(space, tmp_path) == {"acme-june.txt": "skipped", "acme-may.txt": "skipped"}
    with pytest.raises(curator.InputError, match="Did you mean 'acme-june"):
        space.sync(tmp_path, versions=["acme-jnue.txt"])
    assert sync(space, tmp_path, versions=False, review=True) == dict.fromkeys(
        ("acme-june.txt", "acme-may.txt"), "in_review"
    )
    assert sync(space, tmp_path, review=True)["acme-june.txt"] == "in_review"


@pytest.mark.parametrize("june", ["may/acme-june.txt", "june/acme-june.txt", "june/acme-may.txt"])
def test_a_look_alike_becomes_the_next_version_and_stays_so(space, tmp_path, june):
    write(tmp_path, {"may/acme-may.txt": REPORT.format("York")})
    sync(space, tmp_path / "may")
    write(tmp_path, {june: REPORT.format("Leeds")})
    folder = (tmp_path / june).parent
    assert [a.resembles for a in space.sync.survey(folder) if a.resembles] == ["acme-may.txt"]
    for _ in range(2):
        assert space.sync(folder, versions=True, review=False).ok
        assert edges(space) == {"Acme BASED_IN York": "stale", "Acme BASED_IN Leeds": "supported"}
    assert [(row["id"], row["revision"]) for row in space.graph.document_rows()] == [("acme-may.txt", 2)]


def test_an_unlike_file_with_a_taken_id_replaces_nothing(space, folder, tmp_path):
    sync(space, folder)
    write(tmp_path, {"other/ada.txt": "Cy lives in York."})
    [result] = space.sync(tmp_path / "other", versions=True, review=False)
    assert "--id" in result.message
    assert set(edges(space)) == {"Ada WORKS_FOR Orrin", "Ben LIVES_IN Leeds"}


def test_a_row_that_left_its_file_is_gone_unless_the_file_is_damaged(space, tmp_path):
    rows = [json.dumps({"id": id, "text": text}) for id, text in (("a", ADA), ("b", BEN))]
    write(tmp_path, {"rows.jsonl": "\n".join(rows)})
    sync(space, tmp_path)
    write(tmp_path, {"rows.jsonl": "{"})
    assert sync(space, tmp_path) == {"rows.jsonl": "failed"}
    write(tmp_path, {"rows.jsonl": rows[0]})
    assert sync(space, tmp_path) == {"a": "unchanged", "b": "in_review"}
