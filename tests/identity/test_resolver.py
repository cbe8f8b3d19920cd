import pytest

from curator import EntityCandidate
from curator.identity.generic import is_generic
from curator.identity.resolver import NameResolver


def groups(*entities):
    candidates = [EntityCandidate(key=str(n), type=t, name=name, aliases=a) for n, (t, name, *a) in enumerate(entities)]
    return [(identity.name, identity.aliases, identity.candidates) for identity in NameResolver().resolve(candidates)]


def test_aliases_join_transitively_within_a_type_and_the_full_name_leads():
    found = groups(("Co", "星河"), ("Co", "ＸＨ"), ("City", "星河"), ("Co", "星河科技", "星河", "xh"))
    assert found == [("星河科技", ("星河", "ＸＨ"), ("0", "1", "3")), ("星河", (), ("2",))]


def test_a_generic_alias_joins_nothing():
    assert groups(("Co", "星河", "该公司"), ("Co", "青禾", "该公司")) == [("星河", (), ("0",)), ("青禾", (), ("1",))]


@pytest.mark.parametrize("name", ["she", "The Supplier", "Party A", "该公司", "甲方", "我司"])
def test_generic_words(name):
    assert is_generic(name)


@pytest.mark.parametrize("name", ["US", "WHO", "Bank of Lund", "星河公司", "何方"])
def test_names(name):
    assert not is_generic(name)
