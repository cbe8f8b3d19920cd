import json

import pytest

import curator
from curator.model.errors import ExtractionError, InputError, NotFoundError
from curator.model.gold import Example
from tests import kit

SUGGESTED = {"entities": {"人物": {}, "公司": {}}, "relations": {"任职于": {"source": "人物", "target": ["公司"]}}}


def scripted(*replies):
    def chat(messages):
        chat.asked.append(messages)
        return replies[len(chat.asked) - 1]

    chat.asked = []
    return chat


def maker(messages):
    """Proposes types that the kit's schema lacks, for texts like "Orrin makes Lamp"."""
    text = messages[-1]["content"].split("\n")[-2]
    source, _, target = text.split()
    entities = [{"id": "a", "type": "Company", "name": source}, {"id": "b", "type": "Product", "name": target}]
    return json.dumps(
        {"entities": entities, "relations": [{"source": "a", "type": "MAKES", "target": "b", "quote": text}]}
    )


def test_a_suggestion_is_corrected_once_and_not_saved():
    broken = json.dumps(SUGGESTED | {"entities": {"人物": {}}})
    chat = scripted(broken, f"Here it is:\n```json\n{json.dumps(SUGGESTED)}\n```")
    with kit.open_space(model=chat) as space:
        found = space.schemas.suggest(["张三任职于星河科技。" * 2000], purpose="Staff")
        assert "WORKS_FOR" in space.schema.relations
    assert found.schema.relations["任职于"].source == ("人物",)
    assert "'公司' is not defined" in chat.asked[1][-1]["content"]
    assert len(chat.asked[0][1]["content"]) < 8100
    assert "the start of" in found.notes[0]


def test_a_suggestion_reads_the_active_documents_by_default():
    nothing = '{"entities": [], "relations": []}'
    chat = scripted(nothing, nothing, "No.", "Still no.")
    with kit.open_space(model=chat) as space:
        kit.put(space, "a", "Kept.")
        kit.put(space, "b", "Withdrawn.")
        space.retract("b")
        with pytest.raises(ExtractionError, match="no usable schema"):
            space.schemas.suggest()
    assert json.loads(chat.asked[2][1]["content"]) == {"samples": ["Kept."]}


def test_a_suggestion_needs_a_named_model():
    with curator.open(":memory:") as space, pytest.raises(InputError, match="needs a language model"):
        space.schemas.suggest(["Ada works for Orrin."])


def test_types_that_keep_coming_are_offered_from_plans_tasks_and_runs():
    with kit.open_space(model=maker) as space:
        kit.put(space, "a", "Orrin makes Lamp")
        kit.put(space, "copy", "Orrin makes Lamp")
        assert space.schemas.additions() == []
        kit.put(space, "b", "Fern makes Kettle", review=True)
        space.lab.evaluate([Example(text="Oak makes Chair", relations=[])])
        offered = [(each.type, each.times, each.source, each.target) for each in space.schemas.additions()]
        assert offered == [("MAKES", 3, ("Company",), ("Product",)), ("Product", 3, (), ())]
        with pytest.raises(NotFoundError, match="Did you mean 'MAKES'"):
            space.schemas.with_additions("MAKE")

        space.schemas.save(space.schemas.with_additions("makes"))
        assert space.schemas.additions() == []
        kit.put(space, "a", "Orrin makes Lamp")
        assert list(kit.edges(space)) == ["Orrin MAKES Lamp"]
