import io
import zipfile
from datetime import datetime

import openpyxl
import pptx
import pytest

from curator.documents.files import read_bytes
from curator.documents.formats import archive
from curator.model.document import place
from curator.model.errors import DocumentError


def packed(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in members.items():
            file.writestr(name, text)
    return buffer.getvalue()


def saved(book):
    buffer = io.BytesIO()
    book.save(buffer)
    return buffer.getvalue()


def where(document, words):
    return place(document.sections, document.text.index(words))


def test_word_accepts_tracked_changes_and_names_columns():
    def run(text, style=""):
        return f'<w:r><w:rPr>{style}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'

    def row(*cells):
        return "<w:tr>" + "".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in cells) + "</w:tr>"

    body = (
        f'<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>{run("Staff")}</w:p>'
        f"<w:p>{run('Alice joined ')}<w:del>{run('Oakline')}</w:del>{run('Fernway', '<w:strike/>')}"
        f"<w:ins>{run('Acme')}</w:ins></w:p><w:tbl>{row('姓名', '公司')}{row('张三', '星河科技')}</w:tbl>"
    )
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    data = packed({"word/document.xml": f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'})
    (document,) = read_bytes(data, "a.docx")
    assert document.text == "# Staff\n\nAlice joined Acme\n\n| 姓名 | 公司 |\n| 姓名: 张三 | 公司: 星河科技 |"
    assert (document.title, where(document, "张三")) == ("Staff", "Staff")


def test_a_workbook_reads_sheet_by_sheet():
    book = openpyxl.Workbook()
    for row in (["Staff list"], [], ["Firm", "Name", "Since", "Code"], ["Acme", "Alice", datetime(2021, 3, 4), 7.0]):  # noqa: DTZ001
        book.active.append(row)
    book.active.append([None, "Omar", None, "00007"])
    book.active.merge_cells("A4:A5")
    sales = book.create_sheet("销售")
    for row in (["公司", "收入"], [None, "一月", "二月"], ["星河", 0.1 + 0.2, 2]):
        sales.append(row)
    sales.merge_cells("A1:A2")
    sales.merge_cells("B1:C1")
    book.create_sheet("Empty")
    book.create_sheet("Pay").append(["secret"])
    book["Pay"].sheet_state = "hidden"
    (document,) = read_bytes(saved(book), "a.xlsx")
    assert "| Firm: Acme | Name: Alice | Since: 2021-03-04 | Code: 7 |" in document.text
    assert "| Firm: Acme | Name: Omar | Code: 00007 |" in document.text
    assert document.text.endswith("| 公司: 星河 | 收入 一月: 0.3 | 收入 二月: 2 |")
    assert where(document, "星河") == "sheet 销售"
    assert document.notes == ("The hidden sheet 'Pay' was not read.",)


def test_an_empty_workbook_and_a_far_stray_cell_are_refused():
    book = openpyxl.Workbook()
    with pytest.raises(DocumentError, match="blank"):
        read_bytes(saved(book), "a.xlsx")
    book.active["A1"] = book.active["Z1000000"] = "x"
    with pytest.raises(DocumentError, match="column Z and row 1000000"):
        read_bytes(saved(book), "a.xlsx")


def test_a_deck_reads_slide_by_slide():
    deck = pptx.Presentation()
    first, second, hidden = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(3))
    first.shapes.title.text = "Staff"
    first.notes_slide.notes_text_frame.text = "Say hello."
    second.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text_frame.text = "Alice joined\vAcme"
    table = second.shapes.add_table(2, 2, 0, 0, 99, 99).table
    for cell, text in zip(table.iter_cells(), ("姓名", "公司", "张三", "星河"), strict=True):
        cell.text = text
    hidden.shapes.title.text = "Secret"
    hidden.element.set("show", "0")
    (document,) = read_bytes(saved(deck), "a.pptx")
    assert document.text == "# Staff\n\nSay hello.\n\nAlice joined Acme\n\n| 姓名 | 公司 |\n| 姓名: 张三 | 公司: 星河 |"
    assert (document.title, where(document, "张三")) == ("Staff", "slide 2")
    assert document.notes == ("The hidden slide 3 was not read.",)


def test_a_book_reads_in_order_unless_it_is_locked():
    members = {
        "META-INF/container.xml": '<container xmlns="c"><rootfile full-path="b/book.opf"/></container>',
        "b/book.opf": '<package xmlns="p"><title xmlns="dc">Tides</title><item id="a" href="a%201.xhtml"/>'
        '<item id="z" href="z.xhtml"/><itemref idref="z"/><itemref idref="a"/></package>',
        "b/a 1.xhtml": "<html><head><title/></head><body><h2>Ebb</h2><p>退潮</p></body></html>",
        "b/z.xhtml": "<p>Flood</p>",
    }
    (document,) = read_bytes(packed(members), "a.epub")
    assert (document.text, document.title, where(document, "退潮")) == ("Flood\n\n## Ebb\n\n退潮", "Tides", "Ebb")
    members["META-INF/encryption.xml"] = '<e><CipherReference URI="b/z.xhtml"/></e>'
    with pytest.raises(DocumentError, match="copy protection"):
        read_bytes(packed(members), "a.epub")


@pytest.mark.parametrize("name", ["a.docx", "a.xlsx", "a.pptx", "a.epub"])
def test_a_locked_or_swollen_archive_is_refused(name, monkeypatch):
    with pytest.raises(DocumentError, match="password"):
        read_bytes(b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), name)
    monkeypatch.setattr(archive, "MAX_MARKUP", archive.MB)
    with pytest.raises(DocumentError, match="unpacks to more than the limit of 1 MB"):
        read_bytes(packed({"a.xml": " " * (archive.MB + 1)}), name)
