import re

import pytest

from curator.extraction.llm.probe import probe
from tests.standin import read, refusal, reply


def model(limit, counts):
    """Sees the last `limit` words of a prompt."""

    def answer(call):
        words = call.body["messages"][-1]["content"].split()[-limit:]
        text = read(call.text) if call.text else " ".join(re.findall(r"code word is (\w+)", " ".join(words)))
        return reply(text, prompt_tokens=len(words) if counts else 0)

    return answer


@pytest.mark.parametrize("counts", [True, False])
def test_a_sound_server(standin, extractor, counts):
    standin.answer = model(8192, counts)
    assert [finding.level for finding in probe(extractor)] == ["ok"] * 3


@pytest.mark.parametrize("counts", [True, False])
def test_a_server_that_silently_cuts_long_prompts(standin, extractor, counts):
    standin.answer = model(4096, counts)
    level, message = probe(extractor)[-1]
    assert level == "warning"
    assert "silently cut" in message


def test_refusals_are_reported_and_are_no_fault(standin, extractor):
    def answer(call):
        if not call.text:
            return refusal(400, "This model's maximum context length is 4096 tokens.")
        return "json_schema" in call.body["response_format"] and refusal(400, "json_schema is not supported")

    standin.answer = answer
    findings = probe(extractor)
    assert {finding.level for finding in findings} == {"ok"}
    assert "JSON mode" in findings[2].message
    assert "refuses a prompt" in findings[3].message


def test_a_model_that_finds_nothing(standin, extractor):
    standin.answer = lambda call: read("")
    assert probe(extractor)[1] == ("warning", "It missed the fact in an easy test sentence. Use a larger model.")


def test_a_bad_key_ends_the_test(standin, extractor):
    standin.answer = lambda call: refusal(401, "No")
    [finding] = probe(extractor)
    assert (finding.level, len(standin.calls)) == ("error", 1)
