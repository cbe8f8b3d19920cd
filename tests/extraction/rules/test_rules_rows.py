import unicodedata

import pytest

from curator.documents.files import read_bytes
from curator.extraction.rules.values import value_of
from curator.model.schema import Property


@pytest.fixture
def table(facts):
    return lambda csv: facts(read_bytes(csv.encode(), "a.csv")[0].text)


@pytest.mark.parametrize(
    "csv",
    [
        "Name,Works for,Role\nJosé Müller,Norvik Systems,Head Cook",
        "ROLE;EMPLOYER;NAME\nHead Cook;Norvik Systems;José Müller",
        "Works for,Role,Who,Note\nNorvik Systems,Head Cook,José Müller,Call at 9:30; ask for Bo",
        unicodedata.normalize("NFD", ",Name,Works for,Role\n1,José Müller,Norvik Systems,Head Cook"),
    ],
)
def test_a_row_of_a_file_states_its_fact_in_any_order_of_columns(table, csv):
    assert table(csv) == {"José Müller WORKS_FOR Norvik Systems role=Head Cook"}


def test_a_chinese_row_keeps_its_names_whole(table):
    assert table("任职于,姓名\n星河科技,欧阳子默") == {"欧阳子默 WORKS_FOR 星河科技"}


@pytest.mark.parametrize("value", ["March 2020", "4 Mar 2021", "Q3 2020", "2021年3月", "Unknown", "TRUE", "#REF!"])
def test_a_date_or_a_placeholder_is_no_name(table, value):
    assert not table(f"Name,Joined\nAlice Moreno,{value}")


def test_prose_in_a_cell_is_read_sentence_by_sentence(table):
    note = "Maybe it rains. Acme Ltd acquired Brill Labs."
    assert table(f"Id,Text\n1,{note}") == {"Acme Ltd ACQUIRED Brill Labs"}
    assert len(table(f"Name,Works for,Note\nAlice Moreno,Tarn Ltd,{note}")) == 2


def test_a_cancelled_row_states_nothing(table):
    rows = "Company,Acquired,Status\nAcme Ltd,Brill Labs,done\nAcme Ltd,Tarn Ltd,cancelled"
    assert table(rows) == {"Acme Ltd ACQUIRED Brill Labs"}


@pytest.mark.parametrize(
    ("type", "value", "spellings"),
    [
        ("number", 1200.5, ["1,200.50", "1200,50", "1.200,50", "1 200,50", "1.2005E+03", "１２００．５", "€1'200.5"]),
        ("number", 2_500_000, ["2,5 million", "$2.500.000", "25,00,000", "250万元"]),
        ("number", -5, ["-5", "-$5"]),
        ("number", None, ["1.200", "2-3 million", "1,2,3", "3千万亿", "n/a"]),
        ("date", "2021-03-24", ["2021/3/24", "24.03.2021", "3/24/2021", "24 Mar 2021", "2021-03-24 10:00:00"]),
        ("date", None, ["04/03/2021", "44259"]),
    ],
)
def test_a_value_is_read_as_meant_or_left_out(type, value, spellings):
    assert [value_of(text, Property(type=type)) for text in spellings] == [value] * len(spellings)


def test_accents_that_are_stored_apart_do_not_cut_a_name(facts):
    text = unicodedata.normalize("NFD", "José Müller works for Norvik Systems.")
    assert facts(text) == {"José Müller WORKS_FOR Norvik Systems"}
