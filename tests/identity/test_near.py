import pytest

from curator.identity.near import LEAST_SCORE, NearIndex, similarity
from curator.model.names import normalise

NEAR = [
    ("Orrin Labs", "Orrin Labs, Ltd."),
    ("Dr. José Núñez", "Jose Nunez"),
    ("Marsh, Ada", "Ada Marsh"),
    ("A. Marsh", "Ada Marsh"),
    ("Ada K. Marsh", "Ada Karin Marsh"),
    ("Marsh", "Ada Marsh"),
    ("NRA", "Northern Rail Authority"),
    ("Orrin & Fern", "Orrin and Fern"),
    ("Fern Capital", "Fern Capital (Sweden)"),
    ("Halvorsen Freight", "Halvorson Freight"),
    ("星河科技", "星河科技股份有限公司"),
    ("星河科技", "北京星河科技"),
    ("张三丰", "张三丰先生"),
]
FAR = [
    ("Apollo 11", "Apollo 12"),
    ("Henry VII", "Henry VIII"),
    ("Model 1.5", "Model 1 5"),
    ("North Dakota State University", "South Dakota State University"),
    ("England", "Bank of England"),
    ("Ada Marsh", "Bo Marsh"),
    ("上海市浦东新区第一人民医院", "上海市浦东新区第二人民医院"),
    ("张三", "张四"),
    ("+", "?"),
]


@pytest.mark.parametrize(("one", "other"), NEAR)
def test_near_names_find_each_other(one, other):
    for indexed, asked in ((one, other), (other, one)):
        assert NearIndex([("T", normalise(indexed), "id")]).find("T", asked) == {"id": similarity(one, other)}


@pytest.mark.parametrize(("one", "other"), FAR)
def test_names_that_differ_in_what_matters_are_not_near(one, other):
    assert similarity(one, other) == similarity(other, one) < LEAST_SCORE


def test_types_and_common_words_match_nothing():
    index = NearIndex(("T", f"{first}{second}x systems", first + second) for first in "abcdefg" for second in "abcde")
    assert index.find("T", "Systems") == index.find("U", "aax systems") == {}
