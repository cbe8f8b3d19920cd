"""The prompt lab: try, score, compare and train variants. Nothing here writes to the graph."""

import json
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from curator.documents.data import load_schema
from curator.extraction.pipeline import Pipeline
from curator.extraction.reader import Estimate, Reader
from curator.model.document import Document
from curator.model.errors import InputError, NotFoundError, suggest
from curator.model.gold import Example
from curator.model.names import normalise
from curator.model.progress import Progress
from curator.model.protocols import Extractor, Message
from curator.model.schema import Schema
from curator.model.value import digest
from curator.model.variant import Variant
from curator.storage.stores import Stores

from . import seen, trial
from .comparison import Comparison, compare
from .gold import load_gold
from .goldsets import REVIEWS, GoldSet, from_reviews
from .measuring import measure
from .runs import Run
from .variants import Variants

Gold = GoldSet | Iterable[Example] | str | Path
"""A gold set, examples, the name of a saved set, "reviews", or the path of a JSON Lines file."""
Choice = Variant | str | None
"""A variant, the name of a saved one, or None for the one in use."""
SchemaSource = Schema | Mapping[str, Any] | str | Path | None

MAX_TRIAL = 20_000


class Training(NamedTuple):
    variant: Variant
    examples: int
    held_out: int


class Lab:
    def __init__(
        self, stores: Stores, pipeline_for: Callable[[Variant | None], Pipeline], current_variant: Callable[[], Variant]
    ) -> None:
        self._stores, self._records, self._pipeline_for = stores, stores.records, pipeline_for
        self.variants = Variants(stores, current_variant)

    # One text

    def extractor(self, variant: Choice = None) -> Extractor:
        extractor = self._pipeline(variant).extractor
        assert extractor is not None
        return extractor

    def prompts(self, text: str | Document, variant: Choice = None) -> dict[str, list[Message]]:
        """The exact messages for each chunk, with no call."""
        return trial.prompts(self._reader(variant, None), _document(text))

    def try_text(self, text: str | Document, variant: Choice = None, *, schema: SchemaSource = None) -> trial.Trial:
        """Reads the text afresh, and stores nothing."""
        return trial.attempt(self._reader(variant, schema, cache=False), _document(text))

    # Gold

    def gold_names(self) -> list[str]:
        return list(self._records.names("gold"))

    def gold(self, source: Gold) -> GoldSet:
        if isinstance(source, GoldSet):
            return source
        if not isinstance(source, str | Path):
            examples = tuple(e if e.id else e.replace(id=f"example-{n}") for n, e in enumerate(source, 1))
            if not examples or len({example.id for example in examples}) < len(examples):
                raise InputError("Give at least one example, and no two with the same id.")
            return GoldSet(name="examples", examples=examples)
        if isinstance(source, str) and not Path(source).is_file():
            if source in self.gold_names():
                return self.saved_gold(source)
            if source == REVIEWS:
                return self.reviewed()
            if hint := suggest(source, self.gold_names()):
                raise NotFoundError(f"{source} is neither a file nor a saved gold set.{hint}")
        return GoldSet(name=Path(source).name, examples=tuple(load_gold(source)))

    def reviewed(self) -> GoldSet:
        """Each active document as it was last accepted in review."""
        return from_reviews(self._stores)

    def saved_gold(self, name: str) -> GoldSet:
        if (saved := self._records.get("gold", name)) is None:
            raise NotFoundError(f"This space has no gold set {name!r}.{suggest(name, self.gold_names())}")
        return GoldSet.model_validate_json(saved)

    def save_gold(self, source: Gold, name: str | None = None) -> GoldSet:
        """Keeps a copy. Gold from reviews is kept as it stands now, as "accepted reviews" unless it is named."""
        gold = self.gold(source)
        gold = gold.replace(name=name or ("accepted reviews" if gold.name == REVIEWS else gold.name))
        if gold.name == REVIEWS:
            raise InputError(f"{REVIEWS!r} stands for the accepted reviews of the moment. Choose another name.")
        self._stores.schemas.create_space()
        self._records.put("gold", gold.name, gold.model_dump_json(), gold.titles)
        return gold

    def delete_gold(self, name: str) -> None:
        self._records.delete("gold", self.saved_gold(name).name)

    # Runs

    def estimate(self, gold: Gold, variant: Choice = None) -> Estimate:
        """What `evaluate` would have to read. It calls no model."""
        unseen = self._unseen(self.gold(gold), self._variant(variant))
        return self._reader(variant, None).estimate([unseen.document(example) for example in unseen.examples])

    def evaluate(
        self,
        gold: Gold,
        variant: Choice = None,
        *,
        schema: SchemaSource = None,
        fresh: bool = False,
        save: bool = True,
        progress: Progress | None = None,
    ) -> Run:
        """Scores a variant. `schema` stands in for the space's, and `fresh` reads past the reply cache."""
        chosen, whole = self._variant(variant), self.gold(gold)
        unseen = self._unseen(whole, chosen)
        run = measure(unseen, chosen, self._reader(variant, schema, progress=progress), fresh=fresh)
        run = run.replace(left_out=len(whole.examples) - len(unseen.examples))
        return self.save_run(run) if save else run

    def save_run(self, run: Run) -> Run:
        """Returns it with its number."""
        with self._stores.database.write():
            self._stores.schemas.create_space()
            number = int(self._records.get("counter", "runs") or 0) + 1
            run = run.replace(id=str(number))
            self._records.put("counter", "runs", run.id)
            self._records.put("run", run.id, run.model_dump_json(), run.gold.titles)
            # Kept apart, so that the list of runs loads none of their texts.
            self._records.put("run summary", run.id, json.dumps(run.summary()), run.gold.titles)
        return run

    def runs(self, limit: int | None = None) -> list[dict[str, Any]]:
        """The summary of each saved run, newest first."""
        ids = sorted(self._records.names("run summary"), key=int, reverse=True)[:limit]
        return [json.loads(saved) for id in ids if (saved := self._records.get("run summary", id))]

    def run(self, id: str | int) -> Run:
        if (saved := self._records.get("run", str(id))) is None:
            raise NotFoundError(f"This space has no run {id}. `curator lab runs` lists them.")
        return Run.model_validate_json(saved)

    def delete_run(self, id: str | int) -> None:
        self.run(id)
        with self._stores.database.write():
            for kind in ("run", "run summary"):
                self._records.delete(kind, str(id))

    def compare(self, first: Run | str | int, second: Run | str | int) -> Comparison:
        """Takes runs or their numbers."""
        first, second = (run if isinstance(run, Run) else self.run(run) for run in (first, second))
        return compare(first, second)

    # Training

    def train(
        self, gold: Gold = REVIEWS, *, name: str = "trained", hold_out: float = 0.0, schema: SchemaSource = None
    ) -> Training:
        """Teaches the `rules` extractor, and saves it as a variant. `hold_out` is the share kept back for scoring."""
        from curator.extraction.rules.training import train

        if not 0 <= hold_out < 1:
            raise InputError(f"The share to hold out must be at least 0 and below 1, not {hold_out}.")
        known = self.variants.get(name) if name in self.variants.names() else None
        if known and not known.trained:
            raise InputError(f"The variant {name} is not a trained one, so it stays. Train under another name.")
        before, whole = known or Variant(options=self._variant().options), self.gold(gold)
        # Ordered by a hash, so that the choice repeats and does not follow the order of the file.
        ordered = sorted(whole.examples, key=lambda example: digest(normalise(example.text)))
        held = {example.id for example in ordered[: int(len(ordered) * hold_out)]}
        taught = whole.only(example for example in whole.examples if example.id not in held)
        body = train(taught.examples, self._schema(schema)).to_json()
        training = f"{name[:100]}-{digest(body, length=8)}"
        with self._stores.database.write():
            self._records.put("training", training, body, taught.titles)
            marks = sorted(seen.marks(example.text for example in taught.examples))
            self._records.put("trained on", training, json.dumps(marks), taught.titles)
            variant = self.variants.save(before.replace(name=name, extractor="rules", model=None, trained=training))
        return Training(variant, len(taught.examples), len(held))

    def trainings(self) -> list[str]:
        """Newest first."""
        return list(self._records.names("training"))

    def _variant(self, choice: Choice = None) -> Variant:
        if choice is None:
            return self.variants.current()
        return choice if isinstance(choice, Variant) else self.variants.get(choice)

    def _pipeline(self, choice: Choice) -> Pipeline:
        return self._pipeline_for(None if choice is None else self._variant(choice))

    def _schema(self, schema: SchemaSource) -> Schema:
        return self._stores.schemas.require() if schema is None else load_schema(schema)

    def _reader(
        self, choice: Choice, schema: SchemaSource, *, cache: bool = True, progress: Progress | None = None
    ) -> Reader:
        options = self._variant(choice).options.replace(keep_going=True)
        replies = self._stores.replies if cache else None
        return Reader(self._pipeline(choice), self._schema(schema), options, replies, progress)

    def _unseen(self, gold: GoldSet, variant: Variant) -> GoldSet:
        trained = (
            set(json.loads(self._records.get("trained on", variant.trained) or "[]")) if variant.trained else set()
        )
        worked = [example.text for example in variant.examples]
        unseen = gold.only(example for example in gold.examples if not seen.is_seen(example.text, trained, worked))
        if not unseen.examples:
            raise InputError(
                f"{variant.name} was shown the answer to every example in {gold.name}, so none can be scored. "
                "Score it on other examples, or hold some out of its training (curator train --hold-out 0.2)."
            )
        return unseen


def _document(text: str | Document) -> Document:
    words = text if isinstance(text, str) else text.text
    if not words.strip():
        raise InputError("The text is blank. Give a sentence or a paragraph to try.")
    if len(words) > MAX_TRIAL:
        raise InputError(f"A trial takes at most {MAX_TRIAL:,} characters, and this has {len(words):,}. Try a part.")
    return Document(id="text", text=text) if isinstance(text, str) else text
