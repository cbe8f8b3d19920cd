import subprocess
import sys

import pytest

from curator.extraction.llm.extractor import LlmExtractor
from curator.extraction.llm.parser import JsonParser
from curator.extraction.llm.presets import PRESETS
from curator.extraction.llm.prompt import JsonPrompt
from curator.model.errors import ChunkError, InputError, ModelAccessError
from tests.standin import Response, read, refusal, reply

THREE = "Ann Lee works for Acme. 张三任职于星河科技。Bo Ek works for Nordia."


def facts(found):
    names = {entity.key: entity.name for entity in found.entities}
    return [(names[relation.source], names[relation.target]) for relation in found.relations]


def test_a_chunk_is_read(standin, extractor, passage):
    found = extractor.extract(passage(THREE))
    assert facts(found) == [("Ann Lee", "Acme"), ("张三", "星河科技"), ("Bo Ek", "Nordia")]
    assert found.reply == read(THREE)
    assert (found.usage.calls, found.usage.prompt_tokens, found.usage.completion_tokens) == (1, 100, 20)
    assert standin.calls[0].body["messages"] == extractor.messages(passage(THREE))


def cut_by_ollama(text):
    return Response(200, reply(read(""), prompt_tokens=4096).body | {"system_fingerprint": "fp_ollama"})


@pytest.mark.parametrize(
    "too_much",
    [
        lambda text: reply(read(""), "length"),
        lambda text: read(text)[:-2],
        lambda text: refusal(400, "request (5000 tokens) exceeds the available context size"),
        cut_by_ollama,
    ],
    ids=["announced", "unannounced", "prompt too long", "prompt cut silently"],
)
def test_a_chunk_that_does_not_fit_is_read_in_parts(standin, extractor, passage, too_much):
    standin.answer = lambda call: too_much(call.text) if len(call.text) > 30 else None
    found = extractor.extract(passage(THREE))
    assert facts(found) == [("Ann Lee", "Acme"), ("张三", "星河科技"), ("Bo Ek", "Nordia")]
    assert "张三任职于星河科技。</context>" in standin.calls[-1].body["messages"][-1]["content"]


def test_splitting_is_bounded_and_one_unread_part_fails_the_chunk(standin, extractor, passage):
    standin.answer = lambda call: "Bo Ek" in call.text and reply(read(call.text), "length")
    with pytest.raises(ChunkError) as raised:
        extractor.extract(passage("Ann Lee works for Acme. " * 30 + "Bo Ek works for Nordia."))
    assert (raised.value.code, len(standin.calls)) == ("REPLY_CUT_OFF", 5)


def test_a_free_question_gets_a_whole_answer_without_reasoning(standin, extractor):
    question = [{"role": "user", "content": "Suggest a schema."}]
    standin.answer = lambda call: "<think>hm</think>\nentities: {}"
    assert extractor.ask(question) == "entities: {}"
    assert "response_format" not in standin.calls[0].body
    standin.answer = lambda call: reply("entities:", "length")
    with pytest.raises(ChunkError, match="cut off"):
        extractor.ask(question)


def test_the_fingerprint_covers_what_shapes_a_reply_and_nothing_else():
    class OtherParser(JsonParser):
        fingerprint = "other"

    def fingerprint(**changes):
        return LlmExtractor(**{"model": "m", "base_url": "http://localhost:1/v1"} | changes).fingerprint

    assert fingerprint() == fingerprint(api_key="k", concurrency=2, timeout=1, base_url="http://LOCALHOST:1/v1/")
    changes = {
        "model": "n",
        "base_url": "http://localhost:2/v1",
        "parameters": {"seed": 1},
        "prompt": JsonPrompt("Skip ships."),
        "parser": OtherParser(),
    }
    assert len({fingerprint(), *(fingerprint(**{name: value}) for name, value in changes.items())}) == 6


def chat_from(source, **names):
    exec(source, names)
    return names["chat"]


def test_two_functions_never_share_a_fingerprint():
    def closure(value):
        return lambda messages: str(value)

    state = ["a"]
    functions = [
        lambda messages: "a",
        lambda messages: "b",
        *map(closure, ("a", "b", state, state)),
        *(chat_from("def chat(m): return [REPLY for _ in m][0]", REPLY=text) for text in "ab"),
        *[chat_from("def chat(m):\n import os\n return os.environ['REPLY']")] * 2,
        *[state.pop] * 2,
    ]
    assert len({LlmExtractor(chat).fingerprint for chat in functions}) == len(functions)
    assert len({LlmExtractor(chat, model="mine").fingerprint for chat in functions}) == 1


def test_another_process_knows_a_plain_function_and_needs_no_openai_for_it():
    source = "def chat(messages): return str(len(messages))\n"
    script = f"import sys\nfrom {LlmExtractor.__module__} import LlmExtractor\n{source}"
    script += "print(LlmExtractor(chat).fingerprint, LlmExtractor(model='m').name, 'openai' in sys.modules)"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [LlmExtractor(chat_from(source)).fingerprint, "llm:m", "False"]


@pytest.mark.parametrize(("status", "error"), [(500, ChunkError), (401, ModelAccessError)])
def test_a_functions_error_is_reported_without_a_key(passage, status, error):
    def chat(messages):
        failure = RuntimeError("no luck with sk-abc123")
        failure.status_code = status
        raise failure

    with pytest.raises(error, match=r"RuntimeError: no luck with \[key\]$"):
        LlmExtractor(chat).extract(passage())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "No model is named"),
        ({"chat": "gpt"}, "model="),
        ({"chat": str, "api_key": "k"}, "its own calls"),
        ({"model": "m", "base_url": "localhost:11434"}, "must look like"),
        ({"model": "m", "base_url": "https://me:secret@localhost/v1"}, "cannot hold a password"),
        ({"model": "m", "api_key": "secret\nmore"}, "line break"),
        ({"model": "m", "concurrency": 0}, "at least 1"),
        ({"model": "m", "parameters": {"stream": True}}, "'stream'"),
        ({"model": "m", "parameters": {"stop": {1}}}, "JSON values"),
    ],
)
def test_bad_settings_are_refused_at_once(arguments, message):
    with pytest.raises(InputError, match=message) as raised:
        LlmExtractor(**arguments)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_presets_address_brings_its_parameters_and_says_where_text_goes(preset):
    by_address = LlmExtractor(model="m", base_url=preset.base_url)
    in_full = LlmExtractor(model="m", base_url=preset.base_url, parameters=preset.parameters)
    assert by_address.fingerprint == in_full.fingerprint
    destination = by_address.destination
    assert preset.base_url.lower() in destination
    assert ("leaves this computer" in destination) == preset.needs_key
