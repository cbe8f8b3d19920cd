import pytest

from curator.extraction.llm import keys, server
from curator.extraction.llm.extractor import LlmExtractor
from curator.model.candidates import Passage
from curator.model.document import Chunk, Document
from curator.model.options import Options
from curator.model.schema import Schema
from tests.standin import SCHEMA, StandIn


@pytest.fixture(autouse=True)
def _short_waits_and_no_keys(monkeypatch):
    monkeypatch.setattr(server, "FIRST_WAIT", 0.001)
    monkeypatch.setattr(keys, "_in_this_process", {})


@pytest.fixture(scope="session")
def passage():
    def make(text="Ann Lee works for Acme.", *, schema=SCHEMA, title="", context="", terms=None, **options):
        chunk = Chunk(id="c1", text=text, context=context, terms=terms or {})
        return Passage(chunk, Document(id="d", text=text, title=title), Schema.parse(schema), Options(**options))

    return make


@pytest.fixture
def standin():
    with StandIn() as running:
        yield running


@pytest.fixture
def extractor(standin):
    return LlmExtractor(model="m", base_url=standin.url)
