import html
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from curator.views.highlight import Span, excerpt, highlight


def test_overlapping_spans_name_every_item_shortest_first():
    marked = highlight("😀张三任职于", [Span(1, 6, "edge", "added"), Span(1, 3, "node")])
    assert html.unescape(marked) == (
        '😀<mark data-start="1" data-ids="["node", "edge"]" data-kind="added">张三</mark>'
        '<mark data-start="3" data-ids="["edge"]" data-kind="added">任职于</mark>'
    )


@settings(derandomize=True, max_examples=60)
@given(st.text('a<>&"\r\n😀张', max_size=12), st.lists(st.tuples(st.integers(-2, 14), st.integers(-2, 14)), max_size=4))
def test_exactly_the_covered_characters_are_marked(text, spans):
    marked = highlight(text, spans)
    bare = re.sub(r"</?mark[^>]*>", "", marked)
    assert "<" not in bare
    assert html.unescape(bare) == text
    covered = "".join(char for at, char in enumerate(text) if any(start <= at < end for start, end in spans))
    assert html.unescape("".join(re.findall(r"<mark[^>]*>([^<]*)", marked))) == covered


def test_an_excerpt_shows_where_it_was_cut():
    assert excerpt("one two <b> four five", 8, 11, around=4) == "…two <mark>&lt;b&gt;</mark> fou…"
    assert excerpt("one two", 0, 3) == "<mark>one</mark> two"
