"""The connection test. It sends made-up text only: one sentence, and one long prompt."""

from typing import Literal, NamedTuple

from curator.model.candidates import Passage
from curator.model.document import Chunk, Document
from curator.model.errors import ChunkError, ExtractionError
from curator.model.options import Options
from curator.model.schema import Schema

from .dialect import FORMATS
from .extractor import LlmExtractor

_SENTENCE = "Marta Quist works for Halden Marine."
_SCHEMA = {
    "entities": {"Person": {}, "Company": {}},
    "relations": {"WORKS_FOR": {"source": ["Person"], "target": ["Company"]}},
}
# Each word is at least one token in any model, so the long prompt passes the common default limit of 4,096.
_FILLER = "the day was long and we went home to rest " * 260
_WORDS = 2 * len(_FILLER.split())
_CODES = ("heron", "walnut")
_LONG_PROMPT = (
    f"Read all of this note with care. The first code word is {_CODES[0]}.\n{_FILLER}\n"
    f"The second code word is {_CODES[1]}.\n{_FILLER}\nReply with the two code words and nothing else."
)
_ADVICE = "Raise the server's context length to 8,192 tokens or more (for Ollama: OLLAMA_CONTEXT_LENGTH)."


class Finding(NamedTuple):
    level: Literal["ok", "warning", "error"]
    message: str
    """Plain text. It may repeat the server's words, so do not render it as Markdown."""


def probe(extractor: LlmExtractor) -> list[Finding]:
    """What works and what does not. With no finding of level "error", the extractor can be used."""
    document = Document(id="connection-test", text=_SENTENCE)
    try:
        found = extractor.extract(Passage(Chunk(id="1", text=_SENTENCE), document, Schema.parse(_SCHEMA), Options()))
    except ExtractionError as error:
        return [Finding("error", str(error))]
    assert found.usage
    findings = [Finding("ok", f"The model answered in {found.usage.seconds:.1f} s.")]
    names = {entity.key: entity.name for entity in found.entities}
    if any((names.get(r.source), names.get(r.target)) == ("Marta Quist", "Halden Marine") for r in found.relations):
        findings.append(Finding("ok", "It found the fact in a test sentence."))
    else:
        findings.append(Finding("warning", "It missed the fact in an easy test sentence. Use a larger model."))
    return [*findings, *_refusals(extractor.refused), _long_prompt(extractor, found.usage.prompt_tokens)]


def _refusals(refused: frozenset[str]) -> list[Finding]:
    findings = []
    if refused & FORMATS:
        instead = "in the prompt alone" if refused >= FORMATS else "in its JSON mode"
        findings.append(Finding("ok", f"The server takes no reply schema, so JSON is asked for {instead}."))
    if others := sorted(refused - FORMATS):
        findings.append(Finding("ok", f"Calls are adapted, since the server refused: {', '.join(others)}."))
    return findings


def _long_prompt(extractor: LlmExtractor, short_prompt_tokens: int) -> Finding:
    try:
        reply = extractor.complete([{"role": "user", "content": _LONG_PROMPT}])
    except ExtractionError as error:
        if isinstance(error, ChunkError) and error.code == "PROMPT_TOO_LONG":
            return Finding("ok", f"The server refuses a prompt of {_WORDS:,} words, and does not silently cut it.")
        return Finding("warning", f"A long prompt could not be tested. {error}")
    # A small model may forget a code word that it was shown, so a count that follows the prompt is believed first.
    counted = reply.prompt_tokens > short_prompt_tokens
    if counted and reply.prompt_tokens < _WORDS:
        cut = f"it read {reply.prompt_tokens:,} tokens of more than {_WORDS:,}"
        return Finding("warning", f"The server silently cuts long prompts: {cut}. {_ADVICE}")
    if counted or all(code in reply.text.lower() for code in _CODES):
        return Finding("ok", f"The server read a prompt of {_WORDS:,} words whole.")
    return Finding("warning", f"The model missed part of a long prompt, so the server may silently cut it. {_ADVICE}")
