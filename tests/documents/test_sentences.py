import pytest

from curator.documents.sentences import sentences


@pytest.mark.parametrize(
    ("joint", "parts"),
    [
        (" ", ["Dr. Holt joined Acme Inc. in May.", "She left!", "Why?"]),
        (" ", ["Acme Inc. Chairman J. R. Holt paid $1.5 million to the U.S. Navy.", "Holt left."]),
        (" ", ["She works for Acme Inc.", "The firm is in Leeds."]),
        (" ", ['He said "we won."', "It grew.[12]", "See example.com for more."]),
        ("", ["张三任职于星河科技。", "他说：“好！”", "李四导演了《你好！世界》。"]),
        (" ", ["Alice works for\nNorvik Systems, and has since\n1999.", "Omar\r\nmentors her."]),
        ("", ["张三表\n示：他任职于星河\n科技。", "李四也是。"]),
        ("\r\n\r\n", ["A title", "No full stop here"]),
        ("\n", ["# Staff", "Alice leads", "- one item\n  that wraps", "2. Another", "| a: 1 |", "| a: 2 |", "End"]),
        ("\n", ["第一条 总则", "一、甲方供货", "（二）乙方付款"]),
    ],
)
def test_where_sentences_end(joint, parts):
    text = f" {joint.join(parts)}\n"
    assert [text[start:end] for start, end in sentences(text)] == parts


def test_blank_text_has_no_sentences():
    assert sentences("") == sentences(" \n\n\u3000") == []
