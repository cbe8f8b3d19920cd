import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator.documents.chunks import SentenceSplitter, with_context
from curator.documents.sentences import sentences
from curator.model.document import Chunk, Document
from curator.model.options import Options

PIECES = [
    *(
        "Alice works for Acme. ",
        "Dr. Holt left! ",
        "word ",
        "x" * 70,
        "张三任职于星河科技。",
        "没有标点" * 9,
        "👩‍🔬🙂",
        "e\u0301",
    ),
    *("\r\n", "\r\n\r\n", "\n", "\n\n", " " * 60, "\n- ", "\n# ", "\n| a: b | c: d. E |\n", ".", "”"),
]


def split(text, **options):
    return SentenceSplitter().split(Document(id="a", text=text), Options(**options))


def prose(paragraphs, joint="\n\n"):
    rng = random.Random(1)
    words = ["harbour", "cargo", "the", "of", "season", "reported", "slowly", "crane", "northern", "trade", "and"]

    def sentence():
        return " ".join(rng.choices(words, k=rng.randint(6, 18))).capitalize() + "."

    return joint.join(" ".join(sentence() for _ in range(rng.randint(2, 8))) for _ in range(paragraphs))


def cache_keys(text):
    return {(chunk.text, chunk.context, tuple(chunk.terms.items())) for chunk in split(text)}


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(
    st.lists(st.tuples(st.sampled_from(PIECES), st.integers(1, 8)), min_size=1, max_size=40),
    st.integers(50, 400),
    st.integers(0, 500),
    st.integers(0, 80),
)
def test_chunks_are_slices_that_hold_every_sentence(pieces, size, overlap, context):
    text = "".join(piece * times for piece, times in pieces) + "end"
    chunks = split(text, chunk_size=size, overlap=overlap, context_size=context)
    assert [chunk.id for chunk in chunks] == [str(number + 1) for number in range(len(chunks))]
    for chunk in chunks:
        assert chunk.text.strip() and chunk.text == text[chunk.start : chunk.end] and len(chunk.text) <= size
        assert len(chunk.context) <= context and text[: chunk.start].endswith(chunk.context)
    for before, after in zip(chunks, chunks[1:], strict=False):  # noqa: RUF007
        assert before.start < after.start and before.end < after.end and before.end - after.start <= overlap
        assert not text[before.end : after.start].strip()
    assert not text[: chunks[0].start].strip() and chunks[-1].end == len(text)
    for start, end in sentences(text):
        assert end - start > size or any(chunk.start <= start and end <= chunk.end for chunk in chunks)


def test_a_short_document_is_one_chunk():
    text = "One.\n\nTwo.\n".ljust(1200)
    assert [chunk.text for chunk in split(text)] == [text]


def test_a_cut_in_running_prose_overlaps_by_whole_sentences():
    text = prose(20, " ")
    chunks, spans = split(text), sentences(text)
    assert all(chunk.start in dict(spans) and chunk.end in dict(spans).values() for chunk in chunks)
    assert all(chunks[index].start < chunks[index - 1].end for index in range(1, len(chunks)))


def test_one_new_sentence_changes_at_most_three_chunks():
    text = prose(40)
    before = cache_keys(text)
    assert len(text) / len(before) > 650
    for place in re.finditer(r"\.\s+", text):
        edited = f"{text[: place.end()]}Zora Quill works for Yarrow Foods. {text[place.end() :]}"
        assert 1 <= len(cache_keys(edited) - before) <= 3


@pytest.mark.parametrize("alphabet", ["天地玄黄宇宙洪荒日月盈昃", "abcdef "])
def test_text_without_punctuation_is_cut_by_its_content_too(alphabet):
    text = "".join(random.Random(2).choices(alphabet, k=20_000))
    assert 1 <= len(cache_keys("inserted" + text) - cache_keys(text)) <= 3


def test_table_rows_stay_whole_and_headings_stay_with_their_text():
    rows = [f"| Name: Person {number}. Senior | City: Leeds |" for number in range(60)]
    assert [line for chunk in split("\n".join(rows), chunk_size=200) for line in chunk.text.split("\n")] == rows
    text = "\n\n".join(f"# Part {number}\n\n{part}" for number, part in enumerate(prose(30).split("\n\n")))
    assert all(chunk.text.startswith("# Part") for chunk in split(text))


def test_later_chunks_get_the_terms_that_they_use():
    chunks = split(f'Acme Ltd ("the Supplier") signs.\n\n{prose(12)}\n\nThe Supplier delivers.')
    assert chunks[1].terms == {}
    assert chunks[-1].terms == {"Supplier": "Acme Ltd"}


def test_a_callers_chunks_get_context_and_terms():
    text = "甲方：星河科技有限公司\n甲方供货。"
    given = [Chunk(id="x", text="甲方供货。", start=12), Chunk(id="y", text="供货。", start=14, context="自备")]
    first, second = with_context(given, Document(id="a", text=text), Options(context_size=5))
    assert (first.id, first.context, first.terms) == ("x", "有限公司\n", {"甲方": "星河科技有限公司"})
    assert (second.context, second.terms) == ("自备", {})
