"""The sample knowledge bases, which go through the same pipeline as any user's documents."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .documents.bundled import bundled
from .model.errors import NotFoundError, suggest

if TYPE_CHECKING:
    from .model.document import Document
    from .model.plan import Results
    from .workspace import Workspace

FOLDER = bundled("data") / "samples"


class Sample(NamedTuple):
    name: str
    title: str
    subject: str
    """What its schema covers."""

    @property
    def space(self) -> str:
        return f"sample-{self.name}"

    @property
    def schema(self) -> Path:
        return FOLDER / self.name / "schema.yaml"

    def documents(self, part: str = "documents") -> "list[Document]":
        """The first versions; or the later ones, which are in the parts `updates` and `waiting`."""
        from .documents.files import find_files, read_bytes

        # Read as uploads are, so that no document is tied to a file of this installation.
        return [d for path, id in find_files(FOLDER / self.name / part) for d in read_bytes(path.read_bytes(), id)]


SAMPLES = {
    sample.name: sample
    for sample in (
        Sample("english", "Tidal energy (English)", "people, companies, suppliers and investors"),
        Sample("chinese", "采茶机器人 (中文)", "人物、公司、供应商与投资方"),
    )
}


def find(name: str) -> Sample:
    if sample := SAMPLES.get(name.strip().lower()):
        return sample
    raise NotFoundError(f"There is no sample {name!r}.{suggest(name, SAMPLES)} The samples are: {', '.join(SAMPLES)}.")


def load(workspace: "Workspace", name: str = "english") -> "Results":
    """Fills the sample's own space, and leaves one new version waiting in review.

    It always reads offline, whatever the settings say. Loading again adds only what is missing, and undoes nothing.
    """
    from .extraction.rules.extractor import RulesExtractor

    sample = find(name)
    space = workspace.space(sample.space, extractor=RulesExtractor())
    if space.schema is None:
        space.set_schema(sample.schema)
    first = {document.id: document for document in sample.documents()}
    known = space.stores.ledger.documents(first)
    results = space.ingest([document for id, document in first.items() if id not in known])
    untouched = {
        id
        for id, state in space.stores.ledger.documents(first).items()
        if (state.revision, state.content_hash) == (1, first[id].content_hash)
        and not space.reviews.query(None, document=id, limit=1)
    }
    for part, review in (("updates", False), ("waiting", True)):
        results += space.ingest([d for d in sample.documents(part) if d.id in untouched], review=review)
    return results
