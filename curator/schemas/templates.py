"""Ready schemas to start from."""

from curator.documents.bundled import bundled
from curator.documents.data import load_schema
from curator.model.errors import NotFoundError, suggest
from curator.model.schema import Schema

FOLDER = bundled("data") / "templates"

TITLES = {
    "organisations": "Organisations and people",
    "organisations-zh": "机构与人物",
    "research": "Research",
    "film": "Film and books",
    "supply-chain": "Contracts and supply",
}


def template(name: str) -> Schema:
    if (wanted := name.strip().lower()) not in TITLES:
        raise NotFoundError(f"There is no template {name!r}.{suggest(name, TITLES)} There are: {', '.join(TITLES)}.")
    return load_schema(FOLDER / f"{wanted}.yaml")
