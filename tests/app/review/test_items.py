import json

from curator.app.review.view import view
from tests.kit import put, reply


def listed(space, task):
    shown = view(space, space.reviews.get(task), {})
    json.dumps(shown)
    return {item.get("name") or f"{item['source']} {item['type']} {item['target']}": item for item in shown["items"]}


def test_doubts_come_first_and_unchanged_facts_last(space, model):
    put(space, "other", "Ada works for Orrin Labs.")
    put(space, "a", "Fern is based in York. Oak invested in Fern in round A with 5. Di mentors Cy.")
    model.misses = "Di mentors Cy."
    text = "Fern is based in York. Oak invested in Fern in round A with 7. Di mentors Cy. "
    text += "Bo works for Orrin Labs Ltd. Ada works for Fern. Bo perhaps lives in York."
    found = listed(space, put(space, "a", text, review=True).task)
    assert [(name, item["doubts"][0][0]) for name, item in list(found.items())[:3]] == [
        ("Ada WORKS_FOR Fern", "Conflict"),
        ("Di MENTORS Cy", "Still in the text"),
        ("Orrin Labs Ltd", "Similar node"),
    ]
    changed = found["Oak INVESTED_IN Fern"]
    assert (changed["sort"], changed["values"]) == ("fact", [("amount", 5, 7)])
    assert found["Fern BASED_IN York"]["section"] == "unchanged"
    dropped = found["Bo LIVES_IN York"]
    assert (dropped["section"], dropped["rescuable"], "0.20" in dropped["reason"]) == ("dropped", True, True)


def test_an_unsure_fact_is_a_doubt_in_the_list_and_in_the_queue(space, monkeypatch):
    monkeypatch.setattr("tests.kit.reply", lambda text: reply(text).replace("0.9", "0.6"))
    task = put(space, "a", "Ada works for Orrin.", review=True).task
    assert listed(space, task)["Ada WORKS_FOR Orrin"]["doubts"][0][0] == "Low confidence"
    assert space.stores.tasks.summary(task).doubts == 1


def test_an_item_keeps_its_id_when_rejected_and_is_listed_once_despite_overlapping_chunks(space):
    text = " ".join(f"Ada mentors P{letter}." for letter in "abcdefghijkl")
    task = put(space, "a", text, review=True, options=space.options.replace(chunk_size=70, overlap=35)).task
    assert len(space.reviews.get(task).plan.extraction.all_relations) > 12
    before = view(space, space.reviews.get(task), {})["items"]
    after = view(space, space.reviews.patch(task, {"reject_entities": [0]}, 1), {})["items"]
    assert sorted(item["id"] for item in after) == sorted(item["id"] for item in before)
    assert sum(item["state"] == "rejected" for item in after) == 13


def test_what_the_reviewer_rejects_is_not_doubted_as_missed(space):
    put(space, "a", "Ada works for Orrin.")
    task = space.reviews.patch(space.amend("a").id, {"reject_relations": [0]}, 1)
    assert [item for item in view(space, task, {})["items"] if "doubts" in item] == []


def test_a_retraction_shows_its_text_and_what_is_spared(space):
    put(space, "a", "Ada works for Orrin. Ada lives in Lund.")
    put(space, "b", "Ada lives in Lund.")
    task = space.retract("a", review=True)[0].task
    found, shown = listed(space, task), view(space, space.reviews.get(task), {})
    assert found["Ada WORKS_FOR Orrin"]["change"] == "removed"
    assert (found["Ada LIVES_IN Lund"]["change"], found["Ada LIVES_IN Lund"]["others"]) == ("spared", ["b"])
    assert ">Ada lives in Lund.</mark>" in shown["html"]
    assert not shown["editable"]
