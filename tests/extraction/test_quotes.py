import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import curator
from curator.extraction.quotes import find, fold, overlap_in_wording


@pytest.mark.parametrize(
    ("quote", "text", "found"),
    [
        ("joined Oak", "She JOINED\r\n  oak.", ["JOINED\r\n  oak"]),
        ('他说"好",ABC', "🙂他说“好”，ＡＢＣ。", ["他说“好”，ＡＢＣ"]),
        ("张三 任职于 星河", "张三任职\n于星河", ["张三任职\n于星河"]),
        ("Café", "cafe\u0301 Cafe", ["cafe\u0301"]),
        ("Cafe", "Cafe\u0301 Café", []),
        ("Ann", "Annual, Ann, Joann, Ann", ["Ann", "Ann"]),
        ("joined Oak", "joined Oakline", []),
        ("Ada joined Oak", "Ada once joined Oak", []),
        ("f", "ﬁ", []),
        (" ", "a b", []),
    ],
)
def test_what_is_tolerated(quote, text, found):
    assert [text[start:end] for start, end in find(quote, text)] == found


@pytest.mark.parametrize(
    ("other", "same"),
    [
        ("Reports say that Ada Byrne lives in Lund.", True),
        ("Ada Byrne lives in Lund with her dog.", True),
        ("Ada Byrne has moved back to Lund.", False),
    ],
)
def test_overlap_in_wording(other, same):
    assert overlap_in_wording("Today Ada Byrne lives in Lund.", other, ("Ada Byrne", "Lund")) == same


def test_sharing_only_the_names_is_no_overlap():
    assert not overlap_in_wording("张三任职于星河科技。", "张三已加入星河科技。", ("张三", "星河科技"))


PIECES = [
    "Ada",
    "ada",
    "张三",
    "任职于",
    "🙂",
    "👩‍🔬",
    "\r\n",
    "\n\n",
    " ",
    "。",
    ". ",
    "“",
    '"',
    "Ａ",
    "ß",
    "e\u0301",
    "ﬁ",
]
SCHEMA = {"entities": {"T": {}}, "relations": {"R": {"source": "T", "target": "T"}}}


@settings(derandomize=True, max_examples=120, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=150), st.integers(0, 40), st.integers(1, 25), st.booleans())
def test_every_stored_quote_is_its_slice_of_the_text(pieces, start, length, shouted):
    text = "张三任职于 Ada. " + "".join(pieces)

    def chat(messages):
        chunk = messages[-1]["content"].partition("<text>\n")[2].rpartition("\n</text>")[0]
        quote = chunk[start : start + length]
        quotes = ["张三任职于", " ".join(quote.upper().split()) if shouted else quote]
        entities = [{"id": "1", "type": "T", "name": "张三"}, {"id": "2", "type": "T", "name": "Ada"}]
        relations = [{"source": "1", "type": "R", "target": "2", "quote": quote} for quote in quotes]
        return json.dumps({"entities": entities, "relations": relations})

    options = curator.Options(chunk_size=60, overlap=20)
    result = curator.extract(text, SCHEMA, extractor=curator.LlmExtractor(chat, model="m"), options=options)
    assert result.relations
    for candidate in (*result.all_entities.values(), *result.all_relations.values()):
        if evidence := candidate.evidence:
            assert text[slice(*evidence.span)] == evidence.quote
            assert fold(evidence.quote) == fold(candidate.quote or candidate.name)
    spans = sorted(relation.evidence.span for relation in result.relations)
    assert all(one[1] <= other[0] for one, other in itertools.pairwise(spans))
