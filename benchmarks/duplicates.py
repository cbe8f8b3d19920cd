"""Scores duplicate suggestions on the aliases in a gold file: python benchmarks/duplicates.py GOLD.jsonl

Every name and alias enters one space as a node of its own, so that nothing tells Curator which belong together.
Relations go to the entity's main name. Two nodes are truly one if a chain of labelled aliases joins them.
"""

import argparse
from collections import defaultdict
from itertools import combinations

import networkx

import curator
from curator.evaluation.gold import load_gold
from curator.model.candidates import Candidates, EntityCandidate, RelationCandidate
from curator.model.document import Chunk
from curator.model.names import normalise


class Unlinked:
    """An extractor that gives the labels, with each spelling as another entity."""

    def __init__(self, examples):
        self.examples = examples

    def extract(self, passage):
        example = self.examples[int(passage.document.id)]
        spellings = {name: entity.type for entity in example.entities for name in (entity.name, *entity.aliases)}
        return Candidates(
            entities=[EntityCandidate(key=name, type=type, name=name) for name, type in spellings.items()],
            relations=[
                RelationCandidate(key=f"r{n}", source=r.source, type=r.type, target=r.target)
                for n, r in enumerate(example.relations)
            ],
        )


def suggestions(examples):
    types = sorted({entity.type for example in examples for entity in example.entities})
    relations = {r.type: {"source": types, "target": types} for example in examples for r in example.relations}
    options = curator.Options(require_evidence=False, max_entities=1000, max_relations=1000)
    with curator.open(":memory:", extractor=Unlinked(examples), options=options) as space:
        space.set_schema({"entities": dict.fromkeys(types), "relations": relations})
        space.ingest(
            curator.Document(id=str(n), text=example.text, chunks=[Chunk(id="all", text=example.text)])
            for n, example in enumerate(examples)
        ).raise_for_failure()
        found = space.upkeep.duplicates(quotes=False)
    return {frozenset((node.type, normalise(node.name)) for node in (d.node, d.into)): d.score for d in found}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("gold")
    parser.add_argument("--mistakes", action="store_true", help="list the wrong and the missed pairs")
    arguments = parser.parse_args()
    examples = load_gold(arguments.gold)
    same, documents, labelled = networkx.Graph(), defaultdict(set), set()
    for number, example in enumerate(examples):
        for entity in example.entities:
            spellings = {(entity.type, normalise(name)) for name in (entity.name, *entity.aliases)}
            networkx.add_path(same, spellings)
            labelled.update(map(frozenset, combinations(spellings, 2)))
            for spelling in spellings:
                documents[spelling].add(number)
    true = {frozenset(pair) for group in networkx.connected_components(same) for pair in combinations(group, 2)}
    found = suggestions(examples)
    print(f"{len(examples)} documents, {len(documents)} nodes, {len(labelled)} labelled pairs")
    print(f"{'Suggestions':<32}{'pairs':>6}{'precision':>11}{'recall':>8}")
    for title, pairs in {
        "all": set(found),
        "scored 0.8 or more": {pair for pair, score in found.items() if score >= 0.8},
        # The labels say nothing about two names that no document has together.
        "within one document": {pair for pair in found if set.intersection(*(documents[name] for name in pair))},
    }.items():
        precision, recall = len(pairs & true) / max(len(pairs), 1), len(pairs & labelled) / max(len(labelled), 1)
        print(f"{title:<32}{len(pairs):>6}{precision:>11.2f}{recall:>8.2f}")
    if arguments.mistakes:
        for word, pairs in (("wrong", found.keys() - true), ("missed", labelled - found.keys())):
            for pair in sorted(pairs, key=lambda pair: (-found.get(pair, 0), sorted(pair))):
                print(word, found.get(pair, ""), " | ".join(name for _, name in sorted(pair)))


if __name__ == "__main__":
    main()
