"""Learns from examples which names to take, and which pairs of them a sentence relates."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from curator.model.document import Chunk
from curator.model.errors import InputError
from curator.model.gold import Example
from curator.model.names import normalise
from curator.model.schema import Schema

from . import spans
from .pairs import FIRM, STATED, UNSTATED, pairs
from .reading import Reader, Reading
from .trained import Trained, Weights, hashed

_FOLDS = 3
_NAME_C, _PAIR_C = 0.5, 0.1
_HIT_WEIGHT = 2.0
"""Right names and pairs are rare, and labels miss some, so each counts for more."""
_PRIOR_WEIGHT = 40.0


class _Row(NamedTuple):
    keys: tuple[int, ...]
    right: bool
    weight: float


def _row(features: list[str], right: bool, weight: float | None = None) -> _Row:
    return _Row(tuple(map(hashed, features)), right, weight or (_HIT_WEIGHT if right else 1))


def train(examples: Sequence[Example], schema: Schema) -> Trained:
    """Types that the schema lacks are passed over. The same examples give the same model."""
    spelt = {normalise(name): name for name in schema.relations}
    shown = {spelt.get(normalise(relation.type)) for example in examples for relation in example.relations}
    if not (relations := [name for name in schema.relations if name in shown]):
        raise InputError(
            f"No example has a relation of the schema ({', '.join(schema.relations)}), so there is nothing to learn. "
            "Accept some reviews first, or give a gold file for this schema."
        )
    lessons = _Lessons(examples, schema)
    everything = range(len(examples))
    name_rows = [list(lessons.name_rows(index)) for index in everything]
    # The rules count as examples too, so that a handful of real ones cannot overturn them.
    pair_rows = [_row(["bias", FIRM, STATED], True, _PRIOR_WEIGHT), _row(["bias", UNSTATED], False, _PRIOR_WEIGHT)]
    for fold in range(_FOLDS):
        # Pairs are learned on names found in unseen texts, since those are what they will meet.
        weights = _fit([row for index in everything if index % _FOLDS != fold for row in name_rows[index]], _NAME_C)
        pair_rows += [row for index in everything[fold::_FOLDS] for row in lessons.pair_rows(index, weights, relations)]
    return Trained(
        types=tuple(lessons.types),
        relations=tuple(relations),
        known=tuple(sorted(hashed(f"{type}|{name}") for name, type in lessons.holders)),
        names=_fit([row for rows in name_rows for row in rows], _NAME_C),
        pairs=_fit(pair_rows, _PAIR_C),
    )


class _Lessons:
    """Turns examples into labelled rows of features."""

    def __init__(self, examples: Sequence[Example], schema: Schema) -> None:
        self.examples, self.reader = examples, Reader(schema)
        self.readings: list[list[Reading]] = [
            [each for each in self.reader.read(Chunk(id="", text=example.text)) if not each.is_row]
            for example in examples
        ]
        self.holders: dict[tuple[str, str], set[int]] = defaultdict(set)
        """The examples that have each name with each type."""
        for index, example in enumerate(examples):
            for name, type in _typed_names(example, schema):
                self.holders[name, type].add(index)
        self.types = [type for type in schema.entities if any(type == held for _, held in self.holders)]

    def knows(self, index: int) -> spans.Knows:
        """An example does not vouch for its own names."""
        return lambda name, type: bool(self.holders.get((name, type), set()) - {index})

    def name_rows(self, index: int) -> Iterator[_Row]:
        knows, kinds = self.knows(index), self.reader.linker.kinds
        for sentence in (reading.sentence for reading in self.readings[index]):
            for span in spans.spans(sentence, self.types, knows):
                for type in self.types:
                    right = index in self.holders.get((normalise(span.mention.name), type), ())
                    yield _row(spans.features(sentence.text, span, type, kinds, knows), right)

    def pair_rows(self, index: int, weights: Weights, relations: list[str]) -> Iterator[_Row]:
        example, linker = self.examples[index], self.reader.linker
        gold = {
            (source, normalise(relation.type), target)
            for relation in example.relations
            for source in example.spellings(relation.source)
            for target in example.spellings(relation.target)
        }
        for read in self.readings[index]:
            sentence, chances = spans.choose(read.sentence, weights, self.types, linker.kinds, self.knows(index))
            for pair in pairs(sentence, chances, linker.link(sentence), read.facts, relations, linker):
                right = tuple(map(normalise, pair.facts[0].key)) in gold
                yield _row(pair.features, right)


def _typed_names(example: Example, schema: Schema) -> Iterator[tuple[str, str]]:
    types = {normalise(name): name for name in schema.entities}
    for entity in example.entities:
        if type := types.get(normalise(entity.type)):
            yield from ((normalise(name), type) for name in (entity.name, *entity.aliases))
    definitions = {normalise(name): relation for name, relation in schema.relations.items()}
    for relation in () if example.entities else example.relations:
        if definition := definitions.get(normalise(relation.type)):
            ends = ((relation.source, definition.source), (relation.target, definition.target))
            yield from ((normalise(name), allowed[0]) for name, allowed in ends if len(allowed) == 1)


def _fit(rows: list[_Row], freedom: float) -> Weights:
    """Logistic regression. `freedom` is the inverse of its regularisation."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import MultiLabelBinarizer

    if len({row.right for row in rows}) < 2:
        return {hashed("bias"): -5.0}
    columns = MultiLabelBinarizer(sparse_output=True)
    matrix = columns.fit_transform([row.keys for row in rows])
    model = LogisticRegression(C=freedom, fit_intercept=False, solver="liblinear", random_state=0)
    matrix.indices, matrix.indptr = matrix.indices.astype("int32"), matrix.indptr.astype("int32")  # For liblinear.
    model.fit(matrix, [row.right for row in rows], sample_weight=[row.weight for row in rows])
    weights = zip(columns.classes_.tolist(), model.coef_[0].round(3).tolist(), strict=True)
    return {key: weight for key, weight in weights if abs(weight) >= 0.005}
