"""Against llama.cpp with a small model, as `.ci/model-server start` provides. This tests the protocol, not quality."""

import os

import pytest

import curator
from curator.extraction.llm.extractor import LlmExtractor
from curator.extraction.llm.probe import probe
from curator.model.errors import ChunkError
from tests.standin import SCHEMA

pytestmark = pytest.mark.real_model


@pytest.fixture
def connect():
    url = os.environ.get("CURATOR_TEST_MODEL_URL")
    if not url:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Run .ci/model-server start, and what it prints.")
    return lambda limit=300: LlmExtractor(model="smollm2", base_url=url, parameters={"max_tokens": limit})


def test_a_file_reaches_the_graph_with_its_quote(connect, tmp_path):
    text = "Marta Quist works for Halden Marine."
    path = tmp_path / "staff.txt"
    path.write_text(text, encoding="utf-8")
    with curator.open(tmp_path / "kb", extractor=connect()) as space:
        space.set_schema(SCHEMA)
        space.ingest([path])
        edges = space.edges()[["source", "type", "target"]].to_numpy().tolist()
        assert edges == [["Marta Quist", "WORKS_FOR", "Halden Marine"]]
        [claim] = space.why(*edges[0]).to_dict("records")
    assert claim["document"] == "staff.txt"
    assert claim["quote"] == text[claim["start"] : claim["end"]]
    assert "works for Halden Marine" in claim["quote"]


def test_a_cut_off_reply_is_an_error(connect, passage):
    with pytest.raises(ChunkError) as raised:
        connect(limit=8).extract(passage())
    assert raised.value.code == "REPLY_CUT_OFF"


def test_the_connection_test_passes_with_structured_output(connect):
    extractor = connect()
    findings = probe(extractor)
    assert [finding.level for finding in findings] == ["ok"] * 3, findings
    assert "refuses a prompt" in findings[-1].message
    assert not extractor.refused
