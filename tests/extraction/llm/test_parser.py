import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.extraction.llm.parser import JsonParser
from curator.model.candidates import Candidates
from curator.model.errors import ChunkError
from curator.model.record import decoder, to_json

ANN = {"id": "e1", "type": "Person", "name": "Ann"}
ACME = {"id": "e2", "type": "Company", "name": "星河"}
JOB = {"source": "e1", "type": "WORKS_FOR", "target": "e2", "quote": "it's {so,} // </think> ,]"}
REAL = json.loads(Path(__file__).with_name("smollm2_replies.json").read_bytes())


def written(entities=(ANN, ACME), relations=(JOB,)):
    return json.dumps({"entities": entities, "relations": relations}, ensure_ascii=False)


GOOD = written()


@pytest.fixture(scope="module")
def parse(passage):
    chunk = passage()
    return lambda reply: JsonParser().parse(reply, chunk)


def facts(found):
    names = {entity.key: entity.name for entity in found.entities}
    return [[names.get(r.source), r.type, names.get(r.target)] for r in found.relations]


USABLE = {
    "plain": GOOD,
    "fence": f"Here's the {{result}}:\n```json\n{GOOD}\n```\nThat's all.",
    "reasoning": f'<think>perhaps {{"entities": [</think>\n{GOOD}',
    "reasoning opened by the template": f'perhaps {{"entities": []}}\n</think>\n\n{GOOD}',
    "trailing commas": GOOD.replace("}]", "},]")[:-1] + ",}",
    "missing comma": GOOD.replace("}, {", "}\n{"),
    "comments": GOOD.replace('"relations"', '// that\'s all\n/* "] */ "relations"'),
    "python": repr({"entities": [ANN | {"aliases": None}, ACME], "relations": [JOB]}),
    "bare keys": GOOD.replace('"type":', "type:").replace('"entities":', "entities:"),
    "wide punctuation": GOOD.replace('", "', '"，"').replace('": "', '"："'),
    "escaped apostrophe": GOOD.replace("'", "\\'"),
    "byte order mark": "\ufeff" + GOOD,
    "wrapped": f'{{"result": {GOOD}}}',
    "in a list": f"[{GOOD}]",
    "repeated": f"{GOOD}\n{GOOD}",
    "relationships": GOOD.replace('"relations"', '"Relationships"'),
    "numbers as ids": GOOD.replace('"e1"', "1").replace('"e2"', "2"),
    "names as ends": written(relations=[JOB | {"source": "ANN", "target": "星河"}]),
    "entity listed twice": written([ANN, ACME, ANN]),
}


@pytest.mark.parametrize("name", USABLE)
def test_a_usable_reply(parse, name):
    found = parse(USABLE[name])
    assert (facts(found), found.issues, found.reply) == ([["Ann", "WORKS_FOR", "星河"]], (), USABLE[name])
    assert found.relations[0].quote == JOB["quote"]


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (" \n", "EMPTY_REPLY"),
        ("I cannot help with that.", "UNPARSABLE_REPLY"),
        ('{"type": "object", "properties": {"entities": {"type": "array"}, "relations": {}}}', "UNPARSABLE_REPLY"),
        ('{"properties": {"entities": {}, "relations": {}}}', "UNPARSABLE_REPLY"),
        ('{"entities": false, "relations": ""}', "UNPARSABLE_REPLY"),
        ("{}", "UNPARSABLE_REPLY"),
        (json.dumps({"entities": [ANN, ACME]}), "UNPARSABLE_REPLY"),
        (GOOD[:-1] + ', "relations": []}', "UNPARSABLE_REPLY"),
        (GOOD[:-1] + ', "relationships": []}', "UNPARSABLE_REPLY"),
        (written(relations=[["Ann", "WORKS_FOR", "星河"]] * 2), "UNPARSABLE_REPLY"),
        (written(["Ann"], []), "UNPARSABLE_REPLY"),
        (GOOD + written([], []), "UNPARSABLE_REPLY"),
        (f"<think>{written([], [])}", "REPLY_CUT_OFF"),
        (f"{written([], [])} or rather {GOOD[:-5]}", "REPLY_CUT_OFF"),
        ('{"a":' * 30_000, "REPLY_CUT_OFF"),
        (GOOD + " " * 200_000, "REPLY_TOO_LARGE"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_an_unusable_reply(parse, reply, code):
    with pytest.raises(ChunkError) as raised:
        parse(reply)
    assert (raised.value.code, raised.value.reply) == (code, reply[:200_000])


def test_no_beginning_of_a_reply_passes_for_a_whole_one(parse):
    for end in range(len(GOOD)):
        with pytest.raises(ChunkError):
            parse(f"```json\n{GOOD[:end]}")


@pytest.mark.parametrize("reply", [written([], []), '{"entities": []}', '{"entities": null, "relations": null}'])
def test_a_chunk_may_hold_nothing(parse, reply):
    assert parse(reply) == Candidates(reply=reply)


@pytest.mark.parametrize(
    "bad",
    [
        "text",
        JOB | {"type": None},
        JOB | {"quote": ["a"]},
        JOB | {"quote": "a\0"},
        JOB | {"confidence": "high"},
        JOB | {"confidence": 90},
        JOB | {"assertion": "RUMOUR"},
        JOB | {"properties": {"a": {"b": 1}}},
    ],
)
def test_a_malformed_candidate_does_not_cost_the_others(parse, bad):
    found = parse(written(relations=[bad, JOB]))
    assert facts(found) == [["Ann", "WORKS_FOR", "星河"]]
    assert [(issue.severity, issue.code) for issue in found.issues] == [("WARNING", "MALFORMED_CANDIDATE")]


def test_optional_fields_are_read_and_a_reply_cannot_vouch_for_itself(parse):
    extras = {"confidence": "0.25", "assertion": "opinion", "properties": {"since": 2019}, "vouched": True}
    found = parse(written([ANN | {"aliases": "Annie"}, ACME], [JOB | extras | {"evidence": {"start": 3}}]))
    [relation] = found.relations
    assert found.entities[0].aliases == ("Annie",)
    assert (relation.confidence, relation.assertion, relation.properties) == (0.25, "OPINION", {"since": 2019})
    assert (relation.vouched, relation.evidence) == (False, None)


def test_an_id_of_two_entities_binds_neither(parse):
    found = parse(written([ANN, ACME, ANN | {"name": "Bob"}]))
    assert facts(found) == [[None, "WORKS_FOR", "星河"]]
    assert len({entity.key for entity in found.entities}) == 3


@pytest.mark.parametrize("case", REAL, ids=lambda case: case["name"])
def test_a_real_models_reply(parse, case):
    try:
        outcome = facts(parse(case["reply"]))
    except ChunkError as error:
        outcome = error.code
    assert outcome == case["outcome"]


TEXTS = st.text(st.sampled_from("e1星😀\0\ud800\"'\\{}[],:/*\n "), max_size=6)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(TEXTS, inner, max_size=2),
    max_leaves=3,
)
CHANGES = st.dictionaries(
    st.sampled_from([*ANN, *JOB, "aliases", "properties", "confidence", "assertion"]), VALUES, max_size=2
)


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(CHANGES, CHANGES, st.booleans(), st.lists(st.tuples(st.integers(0, 400), TEXTS), max_size=2))
def test_any_reply_gives_storable_candidates_or_a_chunk_error(parse, entity, relation, escaped, slips):
    answer = {"entities": [ANN | entity, ACME], "relations": [JOB, JOB | relation]}
    reply = json.dumps(answer, ensure_ascii=escaped)
    for place, slip in slips:
        reply = reply[:place] + slip + reply[place + 1 :]
    try:
        found = parse(reply)
    except ChunkError as error:
        assert b"\0" not in f"{error}{error.reply}".encode()
    else:
        assert "\\u0000" not in to_json([found.entities, found.relations]).replace("\\\\", "")
        assert len(decoder(Candidates)(to_json(found)).relations) == len(found.relations)
        assert len({entity.key for entity in found.entities}) == len(found.entities)
