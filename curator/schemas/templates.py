"""Ready schemas to start from."""

from pathlib import Path

from curator.documents.data import load_schema
from curator.model.errors import NotFoundError, suggest
from curator.model.schema import Schema

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the data inside the package; a checkout keeps it beside it.
FOLDER = (_PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent / "data") / "templates"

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
