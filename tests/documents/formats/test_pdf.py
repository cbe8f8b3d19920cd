import pytest

from curator.documents.files import read_bytes
from curator.documents.formats.pdf import _unwrap
from curator.documents.sentences import sentences
from curator.model.document import place
from curator.model.errors import DocumentError

SCAN = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "


def lines(*texts):
    return "BT /F 12 Tf 14 TL 50 700 Td " + " ".join(f"({text}) Tj T*" for text in texts) + " ET"


def pdf(*pages, trailer=""):
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for page in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(page)}>>stream\n{page}\nendstream",
        ]
    body = "".join(f"{number} 0 obj\n{text}\nendobj\n" for number, text in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def test_wrapped_lines_and_pages_do_not_end_sentences():
    first = lines("Alice Moreno works for Norvik", "Systems, a maker of har-", "bour cranes. Omar lives in", "1")
    (document,) = read_bytes(pdf(first, lines("Leeds.")), "a.pdf")
    assert [" ".join(document.text[start:end].split()) for start, end in sentences(document.text)] == [
        "Alice Moreno works for Norvik Systems, a maker of harbour cranes.",
        "Omar lives in Leeds.",
    ]
    assert place(document.sections, document.text.index("Leeds")) == "page 2"


def test_a_chinese_name_is_not_broken_by_a_wrap():
    wrapped = ["张三多年来任职于星河", "科技，并且一直居住在", "北京。", "李四也是。"]
    assert _unwrap(wrapped) == "张三多年来任职于星河科技，并且一直居住在北京。\n\n李四也是。"


def test_unreadable_pages_are_named_and_blank_ones_are_not():
    (document,) = read_bytes(pdf(lines("Alice."), SCAN, SCAN, "", SCAN), "a.pdf")
    assert "pages 2-3, 5." in document.notes[0]
    assert document.unread == ("page 2", "page 3", "page 5")


@pytest.mark.parametrize("page", [SCAN, SCAN + lines("Scanned with a phone")])
def test_a_scan_is_refused(page):
    with pytest.raises(DocumentError, match="no text layer"):
        read_bytes(pdf(page), "a.pdf")


def test_a_password_is_named():
    lock = f"/ID[<00><00>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'11' * 32}>/U<{'22' * 32}>>>"
    with pytest.raises(DocumentError, match="password"):
        read_bytes(pdf(lines("Alice."), trailer=lock), "a.pdf")
