import pytest

from curator.evaluation.sheets import Sheet
from curator.model.errors import InputError
from curator.model.variant import Variant


def test_a_variant_comes_back_from_its_form():
    examples = [{"text": "张三任职于星河科技。", "reply": {"entities": [], "relations": []}}]
    variant = Variant(name="中文", model="m", glossary={"ISO: 9001": "a = standard"}, examples=examples)
    assert Sheet.of(variant).variant() == variant


def test_a_glossary_takes_the_separators_that_people_type():
    sheet = Sheet.of(Variant())
    sheet.fields["glossary"] = "SPA: share purchase\n\n甲方：买方\nCEO\tchief"
    assert sheet.variant().glossary == {"SPA": "share purchase", "甲方": "买方", "CEO": "chief"}
    sheet.fields["glossary"] += "\nalone"
    with pytest.raises(InputError, match="Line 5"):
        sheet.variant()
