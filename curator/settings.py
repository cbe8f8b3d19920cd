"""Settings: an argument or flag, else the environment, else the workspace's settings.json. No key is among them."""

import json
import os
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from .documents.data import load_data, read_input
from .model.errors import InputError, StorageError, explain
from .model.value import ANY_CASE, Value
from .model.variant import ExtractorKind

MEMORY = ":memory:"
FILE = "settings.json"


class Settings(Value):
    folder: Path | None = None
    """None for a workspace in memory."""
    space: str = "default"
    extractor: Annotated[ExtractorKind | None, ANY_CASE] = None
    model: str | None = None
    base_url: str | None = None
    concurrency: int = Field(16, ge=1, le=256)
    prompt_price: float | None = Field(None, ge=0)
    completion_price: float | None = Field(None, ge=0)
    """For a million tokens, in the user's own currency. With no price, no money is shown."""
    ner_model: str | None = None
    nli_model: str | None = None
    chunk_size: int | None = Field(None, ge=50)
    database_url: str | None = Field(None, repr=False)
    graph_url: str | None = Field(None, repr=False)
    lock_timeout: float = Field(120.0, ge=0)
    crash_after: Literal["PREPARED", "GRAPH_APPLIED", "STATE_COMMITTED", "COMPLETED"] | None = None
    given: frozenset[str] = frozenset()
    """The settings that came from an argument or the environment, and so outrank anything saved."""

    @classmethod
    def load(cls, workspace: str | os.PathLike[str] | None = None, **arguments: Any) -> "Settings":
        folder = _folder(workspace)
        given = {name: value for name in _NAMES if (value := os.environ.get(variable(name), "").strip())}
        if folder is None:  # A throwaway workspace must not reach the user's real servers, or end their process.
            given = {name: value for name, value in given.items() if name not in _SERVERS | {"crash_after"}}
        given |= {name: value for name, value in arguments.items() if value is not None}
        return _validated({**_saved(folder), **given, "folder": folder, "given": frozenset(given)})

    def save(self, **changes: Any) -> None:
        """Writes settings to the workspace. None removes one."""
        if self.folder is None:
            raise InputError("A workspace in memory keeps no settings.")
        saved = {name: value for name, value in (_saved(self.folder) | changes).items() if value not in (None, "")}
        if unfit := saved.keys() & {"folder", "given", "crash_after"}:
            raise InputError(f"{min(unfit)} cannot be saved in a workspace.")
        for name in saved.keys() & (_SERVERS | {"base_url"}):
            if _holds_secret(str(saved[name])):
                raise InputError(f"A password or key is never stored in the workspace. Set {variable(name)} instead.")
        text = json.dumps(_validated(saved).model_dump(mode="json", include=set(saved)), indent=2, ensure_ascii=False)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            draft = self.folder / f".{FILE}.{os.getpid()}"
            draft.write_text(text + "\n", encoding="utf-8")
            draft.replace(self.folder / FILE)
        except OSError as error:
            raise StorageError(f"{self.folder / FILE} cannot be written ({error.strerror}).") from None


_NAMES = [name for name in Settings.model_fields if name not in ("folder", "given")]
_SERVERS = {"database_url", "graph_url"}


def variable(name: str) -> str:
    """The environment variable of a setting."""
    return "OPENAI_BASE_URL" if name == "base_url" else f"CURATOR_{name.upper()}"


def _holds_secret(url: str) -> bool:
    # A URL parser would miss a password with a bare / ? or # in it.
    login = url.split("://", 1)[-1].rpartition("@")[0]
    return ":" in login or bool(re.search(r"(?i)(pass(word|wd)?|pwd|secret|token|(api|\b|_)key)\s*=", url))


def _folder(workspace: str | os.PathLike[str] | None) -> Path | None:
    if not (named := workspace or os.environ.get("CURATOR_WORKSPACE", "").strip()):
        from platformdirs import user_data_path

        return user_data_path("curator", appauthor=False)
    return None if named == MEMORY else Path(named).expanduser().absolute()


def _saved(folder: Path | None) -> dict[str, Any]:
    if folder is None or not (path := folder / FILE).is_file():
        return {}
    if not isinstance(saved := load_data(read_input(path, InputError), str(path), InputError), dict):
        raise InputError(f"{path} must hold one JSON object. Mend it, or delete it to start again from the defaults.")
    return saved


def _validated(values: dict[str, Any]) -> Settings:
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        places = f"Check the flag, {variable(str(error.errors()[0]['loc'][0]))} and the workspace's {FILE}."
        raise InputError(f"A setting is not valid: {explain(error)}. {places}") from None
