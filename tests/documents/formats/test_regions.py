import io

import openpyxl
import pytest

from curator.documents.files import read_bytes

STAFF = "Name,Company,Age\nAlice,Acme,31\nOmar,Brill,45\n"
PAIRS = "Name,Company\nAlice,Acme\nOmar,Brill\n"


def as_csv(text):
    return read_bytes(text.encode(), "a.csv")[0].text.split("\n")


def as_sheet(text, merged=()):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for line in text.split("\n"):
        book.active.append([cell or None for cell in line.split(",")])
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(file)
    return [line for line in read_bytes(file.getvalue(), "a.xlsx")[0].text.split("\n")[1:] if line]


@pytest.mark.parametrize("read", [as_csv, as_sheet])
@pytest.mark.parametrize(
    ("first", "gap", "second"),
    [
        (PAIRS, "\n", "Supplier,City\nTarn,Oslo"),
        (PAIRS, "", "Company,Name\nTarn,Mira"),
        (PAIRS, "\n", "Vessel,Flag,Berth\nTarn,Malta,North\nSkua,Chile,South\nTern,Peru,East"),
        ("Pilot,Base\nAl,Oslo\nBo,Rome\n", "\n", "Vessel,Flag,Berth\nTarn,Malta,North"),
        (PAIRS, "\n", "Vessel,Tonnage\nTarn,900"),
        (PAIRS, "\n", "Suppliers\nTarn\nSkua"),
        (STAFF, ",,\n\n", "Our fleet\n\nVessel,Flag,Berth\nTarn,Malta,North"),
        (STAFF, "\n", "Vessel,Owner\nTarn,Mira"),
        (STAFF, "\n", "Vessel,Flag,Price\nTarn,Malta,900"),
        ("姓名,公司\n张三,星河科技\n", "\n", "供应商名单\n公司名称,所在城市\n云帆物流,杭州"),
    ],
)
def test_a_table_below_another_reads_as_it_does_alone(read, first, gap, second):
    assert read(first + gap + second) == read(first) + read(second)


@pytest.mark.parametrize(
    "rest",
    [
        "Mira,Tarn Company,50\nBo,Skua,28",
        "Mira,Tarn,unknown\nBo,Skua,28",
        "Mira,Tarn,n/a\nBo,Skua,n/a",
        "Mira,Tarn,c. 50\nBo,Skua,c. 30",
        "Mira,Tarn\nBo,Skua",
        "Europe\nMira,Tarn,\nBo,Skua,28",
        "Name,Company,Age\nBo,Skua,28",
    ],
)
def test_an_empty_row_does_not_end_a_table(rest):
    assert as_csv(f"{STAFF}\n{rest}") == as_csv(STAFF + rest)
    assert as_csv(f"{STAFF}\n{rest}")[-1].startswith("| Name: Bo | Company: Skua")


def test_values_that_look_like_headings_stay_values():
    assert as_csv("Field,Kind\nAge,Number\nStart,Date\nCity,Place\nFee,Amount")[-1] == "| Field: Fee | Kind: Amount |"
    assert as_csv("Name,Role\nAlice,Cook\n\nOmar,Manager\nBo,Clerk")[-1] == "| Name: Bo | Role: Clerk |"
    assert as_csv(f"Report,Staff list\nAuthor,Mira\n\n{STAFF}")[1] == "| Author | Mira |"


@pytest.mark.parametrize("read", [as_csv, as_sheet])
def test_tables_side_by_side_do_not_share_rows(read):
    both = "Name,Company,,Vessel,Flag\nAlice,Acme,,Tarn,Malta\nOmar,Brill,,,"
    assert read(both) == read(PAIRS) + read("Vessel,Flag\nTarn,Malta")
    spaced = "Name,Company,,Role,City\nAlice,Acme,,Cook,Oslo\nOmar,Brill,,Clerk,Rome"
    assert read(spaced) == read(spaced.replace(",,", ","))


def test_a_second_table_keeps_its_merged_cells():
    lines = as_sheet(f"{PAIRS}\nSupplier,City\nTarn,Oslo\n,Rome", ["A6:A7"])
    assert lines[-1] == "| Supplier: Tarn | City: Rome |"
