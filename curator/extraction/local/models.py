"""The two networks: one tags names, and one judges whether a sentence states a hypothesis."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from curator.model.errors import ModelAccessError

from . import hub
from .tags import KINDS, Piece

_MOST_TOKENS = 512
_BATCH = 24
# Taggers take any long word in capitals for an organisation. Short or bracketed ones are mostly acronyms.
_SHOUTED = re.compile(r"(?<!\()\b(?:[A-Z]{2,4} )*[A-Z]{5,}\b(?: [A-Z]{2,}\b)*")


class Tagger:
    def __init__(self, name: str) -> None:
        self._tokenizer, self._network, self._labels = _load(name, "AutoModelForTokenClassification")
        if not any(label.split("-", 1)[-1] in KINDS for label in self._labels):
            raise ModelAccessError(f"{name} does not tag names. Choose a model with labels such as B-PER and B-ORG.")

    def __call__(self, sentence: str) -> list[Piece]:
        windows = self._tokenizer(
            _SHOUTED.sub(lambda words: words[0].title(), sentence),
            max_length=_MOST_TOKENS,
            truncation=True,
            padding=True,
            return_overflowing_tokens=True,
            return_offsets_mapping=True,
            return_tensors="pt",
        )
        spans = windows.pop("offset_mapping").flatten(0, 1).tolist()
        del windows["overflow_to_sample_mapping"]
        rows = _logits(self._network, windows).softmax(-1).flatten(0, 1).tolist()
        return [
            Piece(start, end, dict(zip(self._labels, row, strict=True)))
            for (start, end), row in zip(spans, rows, strict=True)
            if start < end
        ]


class Judge:
    def __init__(self, name: str) -> None:
        self._tokenizer, self._network, labels = _load(name, "AutoModelForSequenceClassification")
        if "ENTAILMENT" not in labels:
            raise ModelAccessError(f"{name} does not judge entailment. Choose a model with the label `entailment`.")
        trim_positions(self._network)
        self._yes = labels.index("ENTAILMENT")
        self._no = [index for index in range(len(labels)) if index != self._yes]

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each premise and hypothesis, the log odds that the one entails the other."""
        # Pairs of like length share a batch, since padding costs as much as text.
        unique = sorted(set(pairs), key=lambda pair: (len(pair[0]) + len(pair[1]), pair))
        odds: dict[tuple[str, str], float] = {}
        for start in range(0, len(unique), _BATCH):
            batch = unique[start : start + _BATCH]
            inputs = self._tokenizer(batch, max_length=_MOST_TOKENS, truncation=True, padding=True, return_tensors="pt")
            logits = _logits(self._network, inputs)
            odds.update(zip(batch, (logits[:, self._yes] - logits[:, self._no].logsumexp(-1)).tolist(), strict=True))
        return [odds[pair] for pair in pairs]


def trim_positions(network: Any) -> None:
    """Gives DeBERTa's layers only the relative positions that a batch has, which leaves their answers as they were.

    Otherwise each layer works through all 512 for every pair, and a sentence has about a fifth of them.
    """

    def trim(layer: Any, args: Any, kwargs: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        table, positions = kwargs.get("rel_embeddings"), kwargs.get("relative_pos")
        if table is not None and positions is not None:
            middle = len(table) // 2
            layer.pos_ebd_size = reach = min(int(positions.abs().max()) + 1, middle)
            kwargs["rel_embeddings"] = table[middle - reach : middle + reach]
        return args, kwargs

    for layer in network.modules():
        if hasattr(layer, "pos_ebd_size"):
            layer.register_forward_pre_hook(trim, with_kwargs=True)


def _logits(network: Any, inputs: Any) -> Any:
    import torch

    with torch.inference_mode():
        return network(**inputs).logits.float()


def _load(name: str, task: str) -> tuple[Any, Any, list[str]]:
    import torch
    import transformers

    folder = hub.folder(name)
    # Without these instructions bf16 is emulated, and slower than fp32.
    native = any(torch.cpu.get_capabilities().get(flag) for flag in ("avx512_bf16", "amx_bf16"))
    try:
        with _quiet(transformers.logging):
            tokenizer = transformers.AutoTokenizer.from_pretrained(
                folder, local_files_only=True, trust_remote_code=False
            )
            network = getattr(transformers, task).from_pretrained(
                folder,
                local_files_only=True,
                trust_remote_code=False,
                use_safetensors=True,
                dtype=torch.bfloat16 if native else torch.float32,
            )
    except Exception as error:  # A damaged file raises whatever its reader happens to raise.
        cause = str(error).strip().partition("\n")[0]
        raise ModelAccessError(
            f"{name} could not be loaded from {folder}. Get a fresh copy, or choose another model. ({cause})"
        ) from error
    labels = network.config.id2label
    return tokenizer, network.eval(), [labels[index].upper() for index in sorted(labels)]


@contextmanager
def _quiet(logging: Any) -> Iterator[None]:
    """Hides the progress bar and the table of unused weights, and leaves a notebook's own settings as they were."""
    verbosity, bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if bars:
            logging.enable_progress_bar()
