import pytest

import curator
from curator import configuration
from curator.settings import Settings


def test_each_setting_names_what_outranks_the_saved_one(monkeypatch):
    configuration.save(Settings.load(), {"model": "saved", "concurrency": "3", "chunk_size": 500})
    monkeypatch.setenv("CURATOR_CHUNK_SIZE", "700")
    described = configuration.describe(Settings.load(), curator.Variant(name="terse", model="adopted"))
    assert {name: described[name][1:3] for name in ("model", "concurrency", "chunk_size", "prompt_price")} == {
        "model": ("adopted", "variant"),
        "concurrency": (3, "saved"),
        "chunk_size": (700, "given"),
        "prompt_price": (None, "default"),
    }
    assert "CURATOR_CHUNK_SIZE" in described["chunk_size"].note


@pytest.mark.parametrize(
    "url",
    [
        "pg://u:secret@h/db",
        "pg://u:a/b#@secret@h/db",
        "pg://h/db?password=secret",
        "pg://h?password=a@secret",
        "secret",
    ],
)
def test_no_password_is_shown(url):
    shown = configuration.describe(Settings(database_url=url), curator.Variant())["database_url"].value
    assert shown in ("pg://h/db", "pg://…", "…")


@pytest.mark.parametrize(
    ("changes", "advice"),
    [
        ({"api_key": "secret"}, "never saved"),
        ({"modle": "x"}, "Did you mean 'model'"),
        ({"base_url": "http://localhost/v1?key=secret"}, "on its own"),
        ({"base_url": configuration.preset("azure openai").base_url}, "your own Azure resource"),
    ],
)
def test_what_cannot_be_saved_is_refused(changes, advice):
    with pytest.raises(curator.InputError, match=advice):
        configuration.save(Settings.load(), changes)
    assert not Settings.load().folder.exists()


def test_money_needs_a_price_for_every_token_counted():
    assert configuration.cost(Settings(prompt_price=2), 500_000, 10) is None
    assert configuration.cost(Settings(prompt_price=2, completion_price=10), 500_000, 100_000) == 2
