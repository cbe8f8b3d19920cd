"""Scores an offline extractor on each gold set of a folder: python benchmarks/quality.py DATA [--extractor rules]

DATA/SET/gold.jsonl is read with the schema benchmarks/schemas/SET.yaml, through the whole pipeline and at the default
threshold. `trained` is cross-validated: each fifth of a set is read by a model that was trained on the other four.
"""

import argparse
import time
from pathlib import Path

import curator
from curator.documents.data import load_schema
from curator.evaluation.gold import load_gold
from curator.evaluation.scoring import FoundRelation, judge_relations, score, score_by_type
from curator.extraction.rules.training import train

SCHEMAS = Path(__file__).parent / "schemas"
FOLDS = 5


def readers(kind, examples, schema):
    """Each extractor, with the examples that it is to read."""
    if kind != "trained":
        yield curator.LocalExtractor() if kind == "local" else curator.RulesExtractor(), examples
        return
    for fold in range(FOLDS):
        held = examples[fold::FOLDS]
        texts = {example.text for example in held}
        yield curator.RulesExtractor(train([each for each in examples if each.text not in texts], schema)), held


def verdicts(kind, examples, schema):
    for extractor, held in readers(kind, examples, schema):
        for example in held:
            triples = curator.extract(example.text, schema, extractor=extractor).triples
            yield from judge_relations(example, [FoundRelation(*triple) for triple in triples])


def row(name, result):
    figures = [f"{figure:.2f}" for figure in (result.precision, result.recall, result.f1)]
    return f"| {' | '.join([name, *figures, *map(str, result)])} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--extractor", choices=["rules", "trained", "local"], default="rules")
    parser.add_argument("--sets", nargs="+", help="by default, every set that has both a gold file and a schema")
    parser.add_argument("--by-type", action="store_true")
    arguments = parser.parse_args()
    found = [path.stem for path in sorted(SCHEMAS.glob("*.yaml")) if (arguments.data / path.stem).is_dir()]
    if not (names := arguments.sets or found):
        parser.error(f"{arguments.data} has no folder that is named like a schema in {SCHEMAS}.")

    print("| Set | Precision | Recall | F1 | Right | False | Missed | CPU seconds |\n" + "|---" * 8 + "|")
    for name in names:
        examples, schema = load_gold(arguments.data / name / "gold.jsonl"), load_schema(SCHEMAS / f"{name}.yaml")
        began = time.process_time()
        judged = list(verdicts(arguments.extractor, examples, schema))
        print(f"{row(name, score(judged))} {time.process_time() - began:.1f} |", flush=True)
        for type, result in score_by_type(judged).items() if arguments.by_type else ():
            print(f"{row(f'{name}: {type}', result)} |")


if __name__ == "__main__":
    main()
