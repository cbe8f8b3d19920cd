import re
from pathlib import Path

import pytest

from curator.documents.terms import defined_terms, used_terms

ACME = {"Supplier": "Acme Ltd"}
BOTH = {"Supplier": "Acme Ltd", "Customer": "Fernway Inc."}
XINGHE = {"甲方": "星河科技有限公司"}


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ('Acme Ltd ("the Supplier") delivers.', ACME),
        ("Acme Ltd (the “Supplier”) delivers.", ACME),
        ("Acme Ltd (the 'Supplier') delivers.", ACME),
        ("Acme Ltd (the Supplier) delivers.", ACME),
        ('Acme Ltd, "the Supplier", delivers.', ACME),
        ('**Acme Ltd** (the "**Supplier**") delivers.', ACME),
        ('It is made with Acme\nLtd (the\n"Supplier").', ACME),
        ('Supply Agreement\n\nAcme Ltd ("the Supplier") delivers.', ACME),
        ('Supply Agreement\nAcme Ltd ("the Supplier") delivers.', ACME),
        ('It rained in Leeds. Acme Ltd ("the Supplier") delivers.', ACME),
        ('"Supplier" means Acme Ltd.', ACME),
        ("“Supplier” shall mean Acme Ltd, a company registered in Wales;", ACME),
        ('Acme Ltd (hereinafter referred to as "the Supplier")', ACME),
        ("Acme Ltd, hereinafter called the Supplier, delivers.", ACME),
        ("Supplier: Acme Ltd\nDate: 1 May", ACME),
        ("| Supplier: | Acme Ltd |", ACME),
        ('Acme Ltd (company number 0123) of 1 High Street, Leeds ("the Supplier")', ACME),
        ('Acme Ltd, a company incorporated in England and Wales whose office is in Leeds (the "Supplier")', ACME),
        ('This Agreement is made on 1 May 2026 between Acme Ltd ("Supplier") and Fernway Inc. ("Customer").', BOTH),
        ('(1) Acme Ltd, a Welsh company ("Supplier"); and\n(2) Fernway Inc., of Boston ("Customer").', BOTH),
        ('Acme Ltd ("Acme" or the "Supplier" and, with Fernway, the "Parties")', {"Acme": "Acme Ltd", **ACME}),
        ('Marks and Oakley plc (the "Buyer")', {"Buyer": "Marks and Oakley plc"}),
        ('a loan from Bank of Norvik, N.A. (the "Lender")', {"Lender": "Bank of Norvik, N.A."}),
        ('the chair of the Norvik Port Authority ("NPA")', {"NPA": "Norvik Port Authority"}),
        ("星河科技有限公司（以下简称“甲方”）供货。", XINGHE),
        ("星河科技有限公司(下称甲方)供货。", XINGHE),
        ("星河科技有限公司，以下简称甲方，负责供货。", XINGHE),
        ("星河科技有限公司，一家注册于北京的公司（以下简称“甲方”）", XINGHE),
        ("“甲方”指星河科技有限公司。", XINGHE),
        ("甲方：星河科技有限公司（以下简称甲方）\n甲方：负责供货。\n甲方（盖章）：    乙方（盖章）：", XINGHE),
        ("买方（甲方）：星河科技有限公司\n乙方：张三", {**XINGHE, "买方": "星河科技有限公司", "乙方": "张三"}),
        (
            "本合同由星河科技有限公司（以下简称“甲方”）与云帆（北京）物流有限公司（以下简称“乙方”）签订。",
            {**XINGHE, "乙方": "云帆（北京）物流有限公司"},
        ),
        (
            "近日，协和电气股份有限公司（以下简称“公司”或“本公司”）",
            dict.fromkeys(["公司", "本公司"], "协和电气股份有限公司"),
        ),
        ("张三任职于星河科技（以下简称“星河”）。", {"星河": "星河科技"}),
        ('Acme Ltd (the "Supplier") signs.\n\nSupplier: ACME LIMITED', ACME),
    ],
)
def test_a_definition_binds_its_term(text, terms):
    assert defined_terms(text) == terms


@pytest.mark.parametrize(
    "text",
    [
        'Acme Ltd (the "Supplier") signs. Later, Fernway Inc. (the "Supplier") signs.',
        'Acme Ltd (the "Supplier") signs. So does a firm yet to be chosen (the "Supplier").',
        "甲方：星河科技有限公司\n甲方：云帆物流有限公司",
        'It covers the software sold by Acme Ltd (the "Software").',
        'a subsidiary of Acme Ltd (the "Supplier")',
        'Acme Ltd and Fernway Inc. (the "Parties")',
        'Acme Ltd and Fernway Inc. (together the "Suppliers")',
        'Acme Ltd, 1 High Street, Leeds (the "Supplier")',
        'It starts on 1 May (the "Start Date").',
        '"Goods" means Acme\'s products.',
        '"Group" means Acme Ltd and its subsidiaries.',
        "| Supplier: Acme Ltd | City: Leeds |",
        "Customer: Thanks, that is all.",
        "甲方：________\n乙方：",
        "星河科技生产的设备（以下简称“设备甲”）",
    ],
)
def test_what_is_unclear_binds_nothing(text):
    assert defined_terms(text) == {}


def test_a_term_is_used_only_as_a_whole_word():
    terms = {"Bank": "Oak Capital", "Service Provider": "Acme Ltd", "甲方": "星河科技"}
    assert used_terms(terms, "Bankruptcy of a bank.") == {}
    assert used_terms(terms, "THE BANK's Service\nProvider 与甲方") == terms


def test_the_examples_in_the_manual_hold():
    manual = (Path(__file__).parents[2] / "docs/files.md").read_text(encoding="utf-8")
    examples = re.findall(r"\| `(.+)` \| (.+) \| (.+) \|", manual.split("## Defined terms")[1].split("\n## ")[0])
    assert examples
    for text, term, name in examples:
        assert defined_terms(text) == {term: name}
