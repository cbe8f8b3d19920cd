import keyring
import pytest
from keyring.backend import KeyringBackend
from keyring.backends import fail, null

from curator.extraction.llm import keys
from curator.extraction.llm.extractor import LlmExtractor
from curator.extraction.llm.keys import find_key, forget_key, remember_key
from curator.model.errors import ModelAccessError
from tests.standin import refusal

HERE, THERE = "http://localhost:1/v1", "http://localhost:2/v1"
ENVIRONMENT = {
    "OPENAI_API_KEY": "private-key",
    "OPENAI_ADMIN_KEY": "private-admin",
    "OPENAI_ORG_ID": "private-organisation",
    "OPENAI_PROJECT_ID": "private-project",
    "OPENAI_CUSTOM_HEADERS": "X-Token: private-header\nUser-Agent: private-agent",
}


class MemoryKeyring(KeyringBackend):
    def __init__(self):
        self.passwords = {}

    def get_password(self, service, username):
        return self.passwords.get((service, username))

    def set_password(self, service, username, password):
        self.passwords[service, username] = password

    def delete_password(self, service, username):
        del self.passwords[service, username]


@pytest.fixture
def environment(monkeypatch):
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)


@pytest.mark.parametrize(("backend", "lasts"), [(MemoryKeyring, True), (fail.Keyring, False), (null.Keyring, False)])
def test_a_key_is_kept_for_its_endpoint_alone(monkeypatch, backend, lasts):
    monkeypatch.setattr(keyring.core, "_keyring_backend", backend())
    assert remember_key("HTTP://Localhost:1/v1/", " typed\n") is lasts
    assert (find_key(HERE), find_key(THERE)) == ("typed", None)
    keys._in_this_process.clear()
    assert find_key(HERE) == ("typed" if lasts else None)
    remember_key(HERE, "again")
    forget_key(HERE)
    assert find_key(HERE) is None


def test_the_environments_key_belongs_to_openai_or_to_the_environments_address(environment, monkeypatch):
    assert (find_key("https://api.openai.com:443/v1/"), find_key("http://api.openai.com/v1")) == ("private-key", None)
    monkeypatch.setenv("OPENAI_BASE_URL", HERE)
    assert (find_key("https://api.openai.com/v1"), find_key(HERE)) == (None, "private-key")


def test_the_environments_endpoint_gets_its_key_and_headers(standin, passage, environment, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", standin.url)
    LlmExtractor(model="m").extract(passage())
    headers = standin.calls[0].headers
    assert (headers["authorization"], headers["x-token"]) == ("Bearer private-key", "private-header")


def test_another_endpoint_gets_nothing_from_the_environment(standin, passage, environment):
    LlmExtractor(model="m", base_url=standin.url).extract(passage())
    assert "private" not in str(standin.calls)
    assert "authorization" not in standin.calls[0].headers


def test_a_key_typed_after_a_refusal_is_used(standin, extractor, passage):
    standin.answer = lambda call: call.headers.get("authorization") != "Bearer typed" and refusal(401, "No")
    with pytest.raises(ModelAccessError, match="needs an API key"):
        extractor.extract(passage())
    remember_key(standin.url, "typed")
    assert extractor.extract(passage()).relations


def test_a_key_that_is_echoed_as_a_reply_is_not_passed_on(standin, passage):
    standin.answer = lambda call: f'{{"entities": [], "note": "{call.headers["authorization"]}"}}'
    found = LlmExtractor(model="m", base_url=standin.url, api_key="open-sesame-0123456789").extract(passage())
    assert "Bearer [key]" in found.reply
