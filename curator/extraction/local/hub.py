"""Where the models are on this machine, and the one place that fetches them."""

from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from curator.model.errors import ModelAccessError

NER_MODEL = "dslim/bert-base-NER"
NLI_MODEL = "MoritzLaurer/deberta-v3-base-zeroshot-v2.0"


class _Known(NamedTuple):
    revision: str
    megabytes: int


# Pinned, so that every user gets the weights that were measured. The size is known without asking the web.
_KNOWN = {
    NER_MODEL: _Known("d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc", 434),
    NLI_MODEL: _Known("8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8", 378),
}
_SMALL_FILES = ["*.json", "*.txt", "*.model"]
# Other formats are pickles, which can run code.
_WEIGHTS = "*.safetensors"


def require_extra() -> None:
    if not all(map(find_spec, ("torch", "transformers"))):
        raise ModelAccessError(
            "The local extractor needs torch and transformers. Install Curator with its `local` extra "
            "(in a checkout: uv sync --extra local), or choose the `rules` extractor."
        )


def version(model: str) -> str:
    """What tells these weights from others, the same before and after the download."""
    weights = sorted(Path(model).expanduser().glob(_WEIGHTS))
    stamps = [f"{file.stat().st_size}-{file.stat().st_mtime_ns}" for file in weights]
    return " ".join([model, *(stamps or [_revision(model)])])


def folder(model: str) -> Path | None:
    """The model's files, if they are all here. It asks nothing of the web."""
    require_extra()
    from huggingface_hub import try_to_load_from_cache
    from huggingface_hub.utils import validate_repo_id

    path = Path(model).expanduser()
    if path.is_dir():
        return path
    try:
        validate_repo_id(model)
    except ValueError:
        raise ModelAccessError(
            f"{model!r} is neither a folder nor the name of a Hugging Face model, such as {NER_MODEL}."
        ) from None
    config = try_to_load_from_cache(model, "config.json", revision=_revision(model))
    return Path(config).parent if isinstance(config, str) and any(Path(config).parent.glob(_WEIGHTS)) else None


def notice(models: list[str]) -> str:
    sizes = [
        f"{_KNOWN[model].megabytes} MB" if model in _KNOWN else "its page there gives the size" for model in models
    ]
    named = " and ".join(f"{model} ({size})" for model, size in zip(models, sizes, strict=True))
    return f"The local extractor needs a one-time download from Hugging Face: {named}."


def fetch(model: str) -> None:
    from huggingface_hub import constants, snapshot_download

    # The environment variable is read on import, which in a notebook may be long past.
    constants.HF_HUB_DISABLE_TELEMETRY = True
    try:
        # The weights come last, so that they are there only once the download is whole.
        for files in (_SMALL_FILES, [_WEIGHTS]):
            snapshot_download(model, revision=_revision(model), allow_patterns=files, ignore_patterns=["*/*"])
    except Exception as error:  # The hub lets the errors of its HTTP and storage libraries through.
        cause = str(error).strip().partition("\n")[0]
        raise ModelAccessError(
            f"{model} could not be downloaded. Check its name, the connection and the free disk space, "
            f"or name a folder that holds the model. ({cause})"
        ) from error
    if folder(model) is None:
        raise ModelAccessError(f"{model} has no weights in the safetensors format. Choose a model that has them.")


def _revision(model: str) -> str:
    return _KNOWN[model].revision if model in _KNOWN else "main"
