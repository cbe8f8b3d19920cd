"""Named sets of labelled examples, from a file or from accepted reviews."""

from collections.abc import Iterable

from curator.model.document import Document
from curator.model.errors import NotFoundError
from curator.model.extraction import Extraction
from curator.model.gold import Example, GoldEntity, GoldRelation
from curator.model.value import Value
from curator.storage.stores import Stores

REVIEWS = "reviews"
CAVEAT = (
    "This gold comes from accepted reviews. It lacks the facts that the extractor missed and nobody noticed, so recall "
    "looks better than it is, most of all for the variant that made the first reading."
)


class GoldSet(Value):
    name: str
    examples: tuple[Example, ...]
    titles: dict[str, str] = {}
    """For each example that is a document of the space: its id, which is the example's too, and its title."""

    @property
    def caveat(self) -> str:
        return CAVEAT if self.titles else ""

    def only(self, examples: Iterable[Example]) -> "GoldSet":
        kept = tuple(examples)
        return self.replace(examples=kept, titles={e.id: self.titles[e.id] for e in kept if e.id in self.titles})

    def document(self, example: Example) -> Document:
        """A document of the space keeps its id, so that a purge finds the replies that are cached for it."""
        if example.id in self.titles:
            return Document(id=example.id, text=example.text, title=self.titles[example.id])
        return Document(id=f"gold:{example.id}"[:200], text=example.text)


def from_reviews(stores: Stores, name: str = REVIEWS) -> GoldSet:
    """Each active document as it was last accepted in review, with the reviewer's corrections."""
    latest: dict[str, str] = {}
    for summary in stores.tasks.query(("COMPLETED", "ARCHIVED"), None, None, 0):
        if summary.kind == "INGESTION" and summary.document:
            latest[summary.id] = summary.document
    states = stores.ledger.documents(set(latest.values()))
    accepted: dict[str, tuple[int, Extraction]] = {}
    for id, document in latest.items():
        task = stores.tasks.get(id) if document in states and states[document].status == "ACTIVE" else None
        if not task or not task.plan.extraction or all(event.status != "COMPLETED" for event in task.events):
            continue
        if document not in accepted or task.plan.base > accepted[document][0]:
            accepted[document] = task.plan.base, task.plan.extraction
    # What stands in a chunk that failed was never seen, and would count as false when it is found.
    whole = {id: extraction for id, (_, extraction) in sorted(accepted.items()) if not extraction.errors}
    if not whole:
        raise NotFoundError("No document has been accepted in review yet. Accept some first, or use a gold file.")
    titles = {id: extraction.document.title for id, extraction in whole.items()}
    return GoldSet(name=name, examples=tuple(map(as_example, whole.values())), titles=titles)


def as_example(extraction: Extraction) -> Example:
    return Example(
        id=extraction.document.id,
        text=extraction.document.text,
        entities=tuple(GoldEntity(type=i.type, name=i.name, aliases=i.aliases) for i in extraction.identities),
        relations=tuple(GoldRelation(source=s, type=kind, target=t) for s, kind, t in extraction.triples),
    )
