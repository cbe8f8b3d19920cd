import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from curator.extraction.llm.extractor import LlmExtractor
from curator.model.errors import ChunkError, ModelAccessError
from tests.standin import Response, StandIn, read, refusal, reply


def format_of(call):
    return call.body.get("response_format", {}).get("type")


@pytest.mark.parametrize(
    ("refused", "complaint", "sent"),
    [
        ([], "", ["json_schema"] * 2),
        (["json_schema"], "This response_format type is unavailable now", ["json_schema", *["json_object"] * 2]),
        (["json_schema", "json_object"], "Unknown field: response_format", ["json_schema", "json_object", None, None]),
        (["json_schema", "json_object"], "Bad request", ["json_schema", None, None]),
    ],
)
def test_structured_output_steps_down_once(standin, extractor, passage, refused, complaint, sent):
    standin.answer = lambda call: format_of(call) in refused and refusal(400, complaint)
    assert all(extractor.extract(passage()).relations for _ in range(2))
    assert list(map(format_of, standin.calls)) == sent


def test_one_refused_chunk_does_not_turn_structured_output_off(standin, extractor, passage):
    standin.answer = lambda call: call.text == "No." and refusal(400, "Bad request")
    with pytest.raises(ChunkError, match=r"HTTP 400.*Bad request"):
        extractor.extract(passage("No."))
    extractor.extract(passage())
    assert format_of(standin.calls[-1]) == "json_schema"


def test_refused_parameters_are_renamed_or_dropped_once(standin, passage):
    def answer(call):
        if "max_tokens" in call.body:
            return refusal(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
        if call.body["messages"][0]["role"] == "system":
            return refusal(400, "System role not supported")
        return "temperature" in call.body and refusal(400, "Only the default is supported.", param="temperature")

    standin.answer = answer
    extractor = LlmExtractor(model="m", base_url=standin.url, parameters={"max_tokens": 900, "seed": 1})
    assert all(extractor.extract(passage()).relations for _ in range(2))
    last = standin.calls[-1].body
    assert len(standin.calls) == 5
    assert last.keys() == {"model", "messages", "response_format", "max_completion_tokens", "seed"}
    assert "WORKS_FOR" in last["messages"][0]["content"]


def test_a_server_that_blames_everything_is_given_up_on(standin, passage):
    standin.answer = lambda call: refusal(400, "response_format max_tokens max_completion_tokens temperature")
    parameters = {"max_tokens": 9, "response_format": {"type": "text"}}
    with pytest.raises(ChunkError):
        LlmExtractor(model="m", base_url=standin.url, parameters=parameters).extract(passage())
    assert standin.calls[-1].body.keys() == {"model", "messages"}


def test_retry_after_is_waited_out(standin, extractor, passage):
    times = []

    def answer(call):
        times.append(time.monotonic())
        return len(times) == 1 and refusal(429, "Slow down", {"Retry-After": "0.2"})

    standin.answer = answer
    assert extractor.extract(passage()).relations
    assert times[1] - times[0] >= 0.18


@pytest.mark.parametrize(
    ("response", "code", "calls"),
    [
        (refusal(429, "Slow down"), "RATE_LIMITED", 6),
        (refusal(429, "Tomorrow", {"Retry-After": "Fri, 01 Jan 2100 00:00:00 GMT"}), "RATE_LIMITED", 1),
        (Response(503, "<html>Down</html>"), "CALL_FAILED", 4),
        (refusal(200, "The upstream failed"), "CALL_FAILED", 4),
        (reply(None), "EMPTY_REPLY", 1),
        (reply(read(""), "content_filter"), "MODEL_REFUSED", 1),
        (Response(200, {"choices": [{"message": {"refusal": "No."}}]}), "MODEL_REFUSED", 1),
    ],
)
def test_a_failing_call_is_tried_a_bounded_number_of_times(standin, extractor, passage, response, code, calls):
    standin.answer = lambda call: response
    with pytest.raises(ChunkError) as raised:
        extractor.extract(passage())
    assert (raised.value.code, len(standin.calls)) == (code, calls)


@pytest.mark.parametrize("trickles", [False, True])
def test_a_call_times_out(standin, passage, trickles):
    def slowly():
        for _ in range(20):
            time.sleep(0.02)
            yield b"\n"

    standin.answer = lambda call: Response(200, slowly()) if trickles else time.sleep(0.4)
    with pytest.raises(ChunkError) as raised:
        LlmExtractor(model="m", base_url=standin.url, timeout=0.1).extract(passage())
    assert raised.value.code == "TIMEOUT"


@pytest.mark.parametrize(
    ("response", "message"),
    [
        (refusal(401, "Wrong key: open-sesame-42, or open***42"), r"refused the API key.*key: \[key\], or \[key\]$"),
        (Response(403, "No entry for open-sesame-42"), r"No entry for \[key\]$"),
        (refusal(404, "model 'm' not found"), "has no model 'm'"),
        (refusal(400, "Model Not Exist"), "has no model 'm'"),
        (refusal(429, "You exceeded your quota", code="insufficient_quota"), "no credit"),
        (Response(200, "<html>Welcome</html>"), "does not answer as a model server"),
    ],
)
def test_a_fault_that_every_call_would_meet_stops_the_batch(standin, passage, response, message):
    standin.answer = lambda call: response
    with pytest.raises(ModelAccessError, match=message) as raised:
        LlmExtractor(model="m", base_url=standin.url, api_key="open-sesame-42").extract(passage())
    assert len(standin.calls) == 1
    assert raised.value.__context__ is None


def test_a_server_that_is_not_running(passage):
    with StandIn() as stopped:
        pass
    with pytest.raises(ModelAccessError, match="cannot be reached"):
        LlmExtractor(model="m", base_url=stopped.url).extract(passage())


def test_a_bad_key_ends_other_threads_retries_but_not_the_next_batch(standin, extractor, passage):
    both_arrived = threading.Barrier(2, timeout=10)

    def answer(call):
        both_arrived.wait()
        return refusal(401, "No") if call.text == "A." else refusal(429, "Wait", {"Retry-After": "5"})

    standin.answer = answer
    with ThreadPoolExecutor() as pool:
        futures = [pool.submit(extractor.extract, passage(text)) for text in ("A.", "B.")]
    assert [type(future.exception()) for future in futures] == [ModelAccessError] * 2
    assert len(standin.calls) == 2
    standin.answer = None
    assert extractor.extract(passage()).relations


def test_neither_a_redirect_nor_a_proxy_takes_local_text_elsewhere(standin, extractor, passage, monkeypatch):
    with StandIn() as elsewhere:
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("http_proxy", elsewhere.url.removesuffix("/v1"))
        standin.answer = lambda call: Response(307, "", {"Location": f"{elsewhere.url}/chat/completions"})
        with pytest.raises(ModelAccessError, match="Check the address"):
            extractor.extract(passage())
    assert (len(standin.calls), elsewhere.calls) == (1, [])
