from hypothesis import given, settings
from hypothesis import strategies as st

from curator.app.history.textdiff import MOST_SHOWN, diff_html, pieces

TEXTS = st.lists(st.sampled_from(["Ada", "a", " ", ".", "\n", "\r", "。", "上海", "公司", "é", "😀", "_"])).map("".join)


def changed(old, new):
    return [tuple(piece) for piece in pieces(old, new) if piece.kind != "same"]


@settings(derandomize=True, deadline=None, max_examples=100)
@given(TEXTS, TEXTS)
def test_the_pieces_make_up_both_texts(old, new):
    found = list(pieces(old, new))
    assert "".join(text for kind, text in found if kind != "added") == old
    assert "".join(text for kind, text in found if kind != "removed") == new


def test_whole_words_are_marked_in_both_languages():
    assert changed("Bo lives in Oslo. It rains.", "Bo lived in Oslo. It rains.") == [
        ("removed", "lives"),
        ("added", "lived"),
    ]
    assert changed("公司去年在上海开业。", "公司今年在上海开业。") == [("removed", "去年"), ("added", "今年")]


def test_a_long_text_is_folded_and_stays_text():
    old = " ".join(f"Sentence {number} says little." for number in range(20_000))
    html = diff_html(old, old.replace("Sentence 9000 says", "Sentence 9000 <b>"))
    assert len(html) < 2000 and "&lt;b&gt;" in html and "<b>" not in html
    assert html.count("unchanged characters") == 2
    rewritten = diff_html(old[:100_000], old[:100_000].upper())
    assert len(rewritten) < 2 * MOST_SHOWN and "too long to show" in rewritten
