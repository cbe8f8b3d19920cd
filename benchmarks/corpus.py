"""Seeded documents of about 3,000 characters with 10 facts each, and an instant model that reads them.

Eight facts are a document's own, and two repeat earlier documents'. The pools of names grow with the document's
number, so early names become hubs.
"""

import json
import random
import re

KINDS = {
    "joined": ("PERSON", "JOINED", "COMPANY"),
    "moved to": ("PERSON", "MOVED_TO", "TOWN"),
    "advises": ("PERSON", "ADVISES", "PERSON"),
    "trades from": ("COMPANY", "TRADES_FROM", "TOWN"),
    "buys from": ("COMPANY", "BUYS_FROM", "COMPANY"),
}
SCHEMA = {
    "entities": {"PERSON": {}, "COMPANY": {}, "TOWN": {}},
    "relations": {
        name: {"source": [source], "target": [target], "phrases": [phrase]}
        for phrase, (source, name, target) in KINDS.items()
    },
}
SCHEMA["relations"]["MOVED_TO"]["cardinality"] = "one"

_POOLS = {"PERSON": (40, 6), "COMPANY": (20, 3), "TOWN": (10, 0.5)}
_PARTS = ["ba", "cor", "del", "fin", "gor", "hal", "jor", "kel", "lin", "mar", "nes", "ov", "par", "ril", "sol", "tam"]
_GIVEN = ["Anna", "Boris", "Carla", "David", "Elena", "Felix", "Greta", "Hugo", "Irene", "Jonas", "Karin", "Lucas"]
_TRADES = ["Mills", "Freight", "Optics", "Textiles", "Marine", "Software"]
_PLACES = ["Bay", "Falls", "Harbour"]
_FILLER = (
    "orders rose slowly through the spring although shipping costs stayed high and managers reported little change in "
    "demand from smaller customers who had delayed several contracts until prices for fuel and packaging became clearer"
)
_FACT = re.compile(rf"([A-Z][a-z]+ [A-Z][a-z]+) ({'|'.join(KINDS)}) ([A-Z][a-z]+ [A-Z][a-z]+)\.")


def _name(kind, number, chance):
    first, growth = _POOLS[kind]
    index = chance.randrange(int(first + growth * number))
    stem = "".join(_PARTS[int(digit, 16)] for digit in f"{index:03x}").title()
    if kind == "PERSON":
        return f"{_GIVEN[index % len(_GIVEN)]} {stem}"
    endings = _TRADES if kind == "COMPANY" else _PLACES
    return f"{stem} {endings[index % len(endings)]}"


def _own_facts(number):
    chance, facts = random.Random(number), {}
    while len(facts) < 8:
        phrase = chance.choice(list(KINDS))
        source, target = (_name(KINDS[phrase][end], number, chance) for end in (0, 2))
        if source != target:
            facts[f"{source} {phrase} {target}."] = None
    return list(facts)


def text(number):
    chance, words = random.Random(-number - 1), _FILLER.split()
    sentences = _own_facts(number) + [chance.choice(_own_facts(chance.randrange(number or 2))) for _ in range(2)]
    while sum(map(len, sentences)) + len(sentences) < 2950:
        sentences.append(" ".join(chance.choices(words, k=chance.randint(8, 18))).capitalize() + ".")
    chance.shuffle(sentences)
    return "\n\n".join(" ".join(sentences[start : start + 6]) for start in range(0, len(sentences), 6))


def texts(count, start=0):
    return {f"report-{number:05}": text(number) for number in range(start, start + count)}


def texts_on_one_hub(count, start=0):
    """Each has one more fact, about the same company."""
    return {
        id: f"{words} {_name('PERSON', 1000, random.Random(id))} joined Central Mills."
        for id, words in texts(count, start).items()
    }


def facts(words):
    """Each fact as (source, source type, relation, target, target type, quote)."""
    found = {match.group(): match.groups() for match in _FACT.finditer(words)}
    return [(s, KINDS[p][0], KINDS[p][1], t, KINDS[p][2], quote) for quote, (s, p, t) in found.items()]


def chat(messages):
    """Curator's model."""
    ids, relations = {}, []
    for source, source_type, relation, target, target_type, quote in facts(
        messages[-1]["content"].partition("<text>")[2]
    ):
        ends = [ids.setdefault(end, f"e{len(ids)}") for end in ((source_type, source), (target_type, target))]
        relations.append({"source": ends[0], "type": relation, "target": ends[1], "quote": quote})
    entities = [{"id": id, "type": type, "name": name} for (type, name), id in ids.items()]
    return json.dumps({"entities": entities, "relations": relations})
