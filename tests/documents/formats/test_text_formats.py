import pytest

from curator.documents.files import read_bytes
from curator.model.document import place
from curator.model.errors import DocumentError

ROWS = ["| Name: Holt, Mira | Firm: NA | Code: 00007 |", "| Name: 张三 | Firm: 星河科技 | Code: 12 |"]
CSV = 'Name,Firm,Code\n"Holt, Mira",NA,00007\n张三,星河科技,12\n'


def read(text, name):
    (document,) = read_bytes(text.encode(), name)
    return document


def where(document, words):
    return place(document.sections, document.text.index(words))


def test_markdown_keeps_its_text_and_knows_its_headings():
    text = "# Staff #\n\nAlice\n\n```\n# a comment\n```\n\nOmar\n\n历史\n---\n张三\n"
    document = read(text, "a.md")
    assert (document.text, document.title) == (text, "Staff")
    assert [where(document, name) for name in ("Alice", "Omar", "张三")] == ["Staff", "Staff", "历史"]
    assert read('---\ntitle: "Report"\nlang: en\n---\n# Intro\n', "a.md").title == "Report"
    assert read("Some words.\n\n# Later\n", "a.md").title == ""


def test_restructured_text_knows_its_headings():
    document = read("=====\nStaff\n=====\n\nAlice\n\nPast\n~~~~\n\nOmar\n", "a.rst")
    assert (document.title, where(document, "Omar")) == ("Staff", "Past")


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "Name;Firm;Code\nHolt, Mira;NA;00007\n张三;星河科技;12",
        "Name\tFirm\tCode\r\nHolt, Mira\tNA\t00007\r\n张三\t星河科技\t12",
        "sep=|\nName|Firm|Code\nHolt, Mira|NA|00007\n张三|星河科技|12",
        'Name, Firm, Code,\n\n,,,\n"Holt,\nMira", NA, 00007,\nName,Firm,Code,\n张三, 星河科技, 12,\n',
        f"Staff list,,\nExported:,2026-01-02\n\n{CSV}",
        f"```csv\n{CSV}```\n",
        f"Who,,Figures\n{CSV}",
    ],
)
def test_each_row_names_its_columns_however_the_table_was_saved(text):
    assert read(text, "a.csv").text.split("\n")[-2:] == ROWS


def test_tables_of_unusual_shapes_lose_nothing():
    assert read("Alice,1200\nOmar,900", "a.csv").text == "| Alice | 1200 |\n| Omar | 900 |"
    assert read("Name\nAlice", "a.csv").text == "| Name |\n| Name: Alice |"
    assert read(",Name\n0,Alice", "a.csv").text.endswith("| 0 | Name: Alice |")
    assert read("Firm,2025,2026\nAcme,1,2", "a.csv").text.endswith("| Firm: Acme | 2025: 1 | 2026: 2 |")
    assert read('Name\tNote\nAl\t"open\nBo\tx', "a.tsv").text.endswith('Note: "open |\n| Name: Bo | Note: x |')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Name,Firm\nAlice,Acme\nHolt, Mira,Acme\nOmar,Acme", "line 3 has 3 values"),
        ("Name,Firm\nHolt, Mira,Acme", "line 2 has 3 values"),
        ('Name,Firm\nAlice,Acme\nMira,"Acme\nOmar,Acme', "line 3 opens a quote"),
    ],
)
def test_an_ambiguous_row_is_refused(text, message):
    with pytest.raises(DocumentError, match=message):
        read(text, "a.csv")


def test_json_lines_are_one_document_each():
    data = '{"ID": 7, "Text": "张三", "team": "a"}\n\n{"id": "b", "text": "Omar", "title": "T", "metadata": {"x": 1}}'
    documents = read_bytes(data.encode(), "a.jsonl", id="a.jsonl")
    assert [(d.id, d.text, d.title, d.metadata, d.path) for d in documents] == [
        ("7", "张三", "", {"team": "a"}, None),
        ("b", "Omar", "T", {"x": 1}, None),
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "a", "text": "y"}', "on line 1 too"),
        ('{"text": "y"}', '"id" is missing'),
        ('{"id": "b", "body": "y"}', '"text" is missing'),
        ('{"id": "b", "text": " "}', "blank"),
        ('{"id": "b", "text": "\\ud800"}', "broken Unicode"),
        ("3", "expected an object"),
    ],
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(DocumentError, match=f"a.jsonl, line 2: .*{message}"):
        read('{"id": "a", "text": "x"}\n' + line, "a.jsonl")


def test_a_page_reads_as_it_looks():
    document = read(
        "<title>Staff</title><script/><style>p {}</style><nav>Menu</nav><h1>Our <i>people</i></h1>"
        "<p>Al<b>ice</b> works\n for A&amp;B.<span hidden>x</span><!-- y --><p style='display: none'>z</p>"
        "<ul><li><p>星河\n科技<li>Omar</ul>",
        "a.html",
    )
    assert document.text == "# Our people\n\nAlice works for A&B.\n\n- 星河科技\n\n- Omar"
    assert (document.title, where(document, "Omar")) == ("Staff", "Our people")


@pytest.mark.parametrize(
    ("rows", "last"),
    [
        ("<tr><td>Firm<td>Name<tr><td rowspan=2>Acme<td>Alice<tr><td>Omar", "| Firm: Acme | Name: Omar |"),
        (
            "<tr><th rowspan=2>Firm<th colspan=2>Sales<tr><th>2025<th>2026<tr><td>Acme<td>1<td>2",
            "| Firm: Acme | Sales 2025: 1 | Sales 2026: 2 |",
        ),
        ("<tr><th>Founder<td>Alice<tr><th>City<td>Leeds", "| City | Leeds |"),
        ("<tr><td><h1>Page</h1><td>Side<tr><td><td>Only layout.", "Only layout."),
    ],
)
def test_the_rows_of_a_page_name_their_columns(rows, last):
    assert read(f"<table>{rows}</table>", "a.html").text.split("\n")[-1] == last


@pytest.mark.parametrize(("tag", "times"), [("<span>", 400), ("<div>", 100_000)])
def test_deep_nesting_is_refused(tag, times):
    with pytest.raises(DocumentError, match="nested more than 300"):
        read(tag * times + "x", "a.html")
