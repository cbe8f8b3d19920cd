import pytest

from curator.extraction.local.language import is_foreign


@pytest.mark.parametrize(
    "text",
    [
        "张三任职于星河科技。",
        "Tim Cook是Apple的CEO。",
        "（张三任职于星河科技）",
        "张三 works for 星河科技.",
        "Иван работает в Норвик.",
    ],
)
def test_other_scripts_are_foreign(text):
    assert is_foreign(text)


@pytest.mark.parametrize(
    "text",
    ["Zhang San (张三) works for Xinghe (星河科技).", "Zoë Ångström met Nguyễn Văn An.", "TNF-α binds β.", "2019 | 42"],
)
def test_english_may_hold_accents_symbols_and_a_names_own_spelling(text):
    assert not is_foreign(text)
