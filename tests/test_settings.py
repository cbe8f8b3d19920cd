import pytest

import curator
from curator.settings import Settings


def test_an_argument_outranks_the_environment_which_outranks_the_workspace(tmp_path, monkeypatch):
    Settings.load(tmp_path).save(space="saved", chunk_size=300, concurrency=2)
    monkeypatch.setenv("CURATOR_SPACE", "environment")
    monkeypatch.setenv("CURATOR_CHUNK_SIZE", "400")
    monkeypatch.setenv("CURATOR_CONCURRENCY", " ")
    with curator.open(tmp_path, chunk_size=500) as space:
        assert (space.name, space.options.chunk_size, space.settings.concurrency) == ("environment", 500, 2)


def test_a_key_alone_names_no_model(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    with curator.open(tmp_path) as offline, curator.open(tmp_path, model="m") as named:
        assert (offline.pipeline().model, named.pipeline().model) == ("rules", "llm:m")


def test_a_bad_setting_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("CURATOR_EXTRACTOR", "spacy")
    with pytest.raises(curator.InputError, match=r"'rules', 'llm' or 'local'.*CURATOR_EXTRACTOR"):
        curator.open(tmp_path)


@pytest.mark.parametrize(
    "url", ["me:secret@127.0.0.1/kb", "me:se#c/ret@127.0.0.1/kb", "127.0.0.1/kb?password=secret", "[::1?api-key=secret"]
)
def test_a_password_is_never_saved(tmp_path, url):
    with pytest.raises(curator.InputError, match="never stored"):
        Settings.load(tmp_path).save(database_url=f"postgresql://{url}")
    assert list(tmp_path.iterdir()) == []


def test_a_workspace_in_memory_ignores_the_real_servers(monkeypatch):
    monkeypatch.setenv("CURATOR_DATABASE_URL", "postgresql://127.0.0.1/kb")
    assert Settings.load(":memory:").database_url is None


def test_every_public_name_exists():
    assert [getattr(curator, name).__name__ for name in curator.__all__] == curator.__all__
