"""The API for designing a space's schema. Only `save` writes."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from curator.documents.data import load_schema, read_input
from curator.evaluation.lab import Lab
from curator.model.document import Document
from curator.model.errors import InputError, NotFoundError, OutdatedError, SchemaError
from curator.model.schema import Schema
from curator.storage.schemas import SchemaVersion
from curator.storage.stores import Stores

from . import additions, templates
from .drafts import checked
from .impact import Impact, impact
from .proposal import Proposal
from .suggestion import MAX_SAMPLES, suggest_schema

SchemaSource = Schema | Mapping[str, Any] | str | Path


class Designer:
    def __init__(self, stores: Stores, lab: Lab, writing: Callable[[], AbstractContextManager[object]]) -> None:
        self._stores, self._lab, self._writing = stores, lab, writing

    def versions(self, limit: int | None = None) -> list[SchemaVersion]:
        """Newest first."""
        return self._stores.schemas.versions(limit)

    def version(self, number: int) -> Schema:
        for version in self.versions():
            if version.number == number:
                return version.schema
        raise NotFoundError(f"This space has no schema version {number}. `curator schema versions` lists them.")

    def impact(self, schema: SchemaSource) -> Impact:
        """What saving this schema would mean for the graph and the documents."""
        return impact(self._stores, checked(load_schema(schema)))

    def save(self, schema: SchemaSource, *, based_on: int | None = None) -> int:
        """Returns the version's number. With `based_on`, it is refused unless that version (0: none) is the newest."""
        loaded = checked(load_schema(schema))
        with self._writing():
            newest = next((version.number for version in self.versions(1)), 0)
            if based_on not in (None, newest):
                raise OutdatedError(
                    f"These edits began from version {based_on}, and the schema is now at version {newest}. "
                    "Nothing was saved. Look at what has changed, and save again."
                )
            return self._stores.schemas.add(loaded)

    def template(self, name: str) -> Schema:
        return templates.template(name)

    def from_ontology(self, path: str | Path, *, language: str = "en") -> Proposal:
        from .ontology import read_ontology

        return read_ontology(read_input(path, SchemaError), Path(path).name, language)

    def suggest(self, samples: Iterable[str | Document] | str | None = None, *, purpose: str = "") -> Proposal:
        """Asks the space's language model. The samples are texts, by default those of the newest documents."""
        if (ask := getattr(self._lab.extractor(), "ask", None)) is None:
            raise InputError("A suggestion needs a language model. Name one in Settings, or set CURATOR_MODEL.")
        given = self._newest() if samples is None else [samples] if isinstance(samples, str) else samples
        return suggest_schema(ask, [each if isinstance(each, str) else each.text for each in given], purpose)

    def additions(self, schema: Schema | None = None) -> list[additions.Addition]:
        """The types that recent plans and lab runs proposed more than once, and the schema lacks."""
        return additions.additions(additions.recent(self._stores, self._lab), schema or self._stores.schemas.require())

    def with_additions(self, *types: str) -> Schema:
        """The space's schema with these proposed types."""
        schema, offered = self._stores.schemas.require(), self.additions()
        for addition in (found for name in types for found in additions.pick(offered, name)):
            schema = additions.extended(schema, addition)
        return schema

    def _newest(self) -> list[str]:
        ledger = self._stores.ledger
        active = [state for state in ledger.documents().values() if state.status == "ACTIVE"]
        newest = sorted(active, key=lambda state: str(state.committed_at), reverse=True)[:MAX_SAMPLES]
        return [found.text or "" for state in newest for found in ledger.revisions([state.id], state.revision)]
