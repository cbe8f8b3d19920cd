"""A small schema, and a model that knows a few sentence forms, for tests of everything above extraction."""

import json
import re

import curator

SCHEMA = {
    "entities": {"Person": {"properties": {"born": {"type": "integer"}}}, "Company": {}, "City": {}},
    "relations": {
        "WORKS_FOR": {"source": ["Person"], "target": ["Company"], "cardinality": "one", "phrases": ["works for"]},
        "LIVES_IN": {"source": ["Person"], "target": ["City"], "phrases": ["lives in"]},
        "MENTORS": {"source": ["Person"], "target": ["Person"], "phrases": ["mentors"]},
        "BASED_IN": {"source": ["Company"], "target": ["City"], "phrases": ["is based in"]},
        "INVESTED_IN": {
            "source": ["Company"],
            "target": ["Company"],
            "phrases": ["invested in"],
            "identity": ["round"],
            "properties": {"round": {"type": "string", "required": True}, "amount": {"type": "integer"}},
        },
    },
}
PHRASES = {kind["phrases"][0]: name for name, kind in SCHEMA["relations"].items()}

_NAME = r"([A-Z]\w*(?: [A-Z]\w*)*)(?: \((?:aka ([^)]+)|born (\d+))\))?"
_SENTENCE = re.compile(rf"{_NAME} (perhaps )?({'|'.join(PHRASES)}) {_NAME}(?: in round (\w+))?(?: with (\d+))?\.")


def reply(text):
    """Knows "Ada (born 1980) works for Orrin (aka Orrin Labs)." and "Oak invested in Fern in round A with 5.".

    "perhaps" before the phrase gives a low confidence.
    """
    entities, relations = [], []

    def entity(type, name, alias, born):
        found = {"id": f"e{len(entities)}", "type": type, "name": name, "aliases": [alias] if alias else []}
        entities.append(found | {"properties": {"born": int(born)} if born else {}})
        return found["id"]

    for match in _SENTENCE.finditer(text):
        groups = match.groups()
        type = PHRASES[groups[4]]
        kind = SCHEMA["relations"][type]
        relations.append(
            {
                "source": entity(kind["source"][0], *groups[0:3]),
                "type": type,
                "target": entity(kind["target"][0], *groups[5:8]),
                "quote": match.group(),
                "confidence": 0.2 if groups[3] else 0.9,
                "properties": {k: v for k, v in zip(("round", "amount"), groups[8:], strict=True) if v},
            }
        )
    return json.dumps({"entities": entities, "relations": relations}, ensure_ascii=False)


class Model:
    """A chat function that records its chunks. It fails on those that hold `fails_on`, and overlooks `misses`."""

    def __init__(self):
        self.chunks, self.fails_on, self.misses = [], None, None

    def __call__(self, messages):
        chunk = messages[-1]["content"].partition("<text>\n")[2].rpartition("\n</text>")[0]
        self.chunks.append(chunk)
        if self.fails_on and self.fails_on in chunk:
            raise RuntimeError("the model is overloaded")
        return reply(chunk.replace(self.misses, "") if self.misses else chunk)

    def calls(self):
        """Calls since this was last asked."""
        count, self.chunks = len(self.chunks), []
        return count


def open_space(path=":memory:", model=None, **more):
    space = curator.open(path, extractor=curator.LlmExtractor(model or Model(), model="kit"), **more)
    if space.schema is None:
        space.set_schema(SCHEMA)
    return space


def doc(id, text, **more):
    return curator.Document(id=id, text=text, **more)


def put(space, id, text, **request):
    """Ingests one text, which must not fail, and returns its result."""
    return space.ingest(doc(id, text), **request).raise_for_failure()[0]


def edges(space, **how):
    """{"Ada WORKS_FOR Orrin": status}, of every status."""
    return {f"{r['source']} {r['type']} {r['target']}": r["status"] for r in space.graph.edge_rows(all=True, **how)}
