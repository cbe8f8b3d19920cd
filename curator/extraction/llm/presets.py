"""The settings that well-known servers need."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .endpoint import OPENAI


class Preset(NamedTuple):
    base_url: str
    concurrency: int
    """A local server queues what it cannot run at once, and a queued call may time out."""
    needs_key: bool
    note: str = ""
    parameters: Mapping[str, Any] = {}
    """Sent with every call to this address, whether or not it was chosen as a preset."""


# Qwen's open models think by default, and then refuse any call that is not streamed.
_NO_THINKING = {"enable_thinking": False}
_REGIONAL = "A key works only in the region that issued it."

PRESETS = {
    "OpenAI": Preset(OPENAI, 16, True),
    "Azure OpenAI": Preset(
        "https://YOUR-RESOURCE.openai.azure.com/openai/v1",
        8,
        True,
        "Put your resource's name in the address. The model is the name of your deployment.",
    ),
    "DeepSeek": Preset("https://api.deepseek.com/v1", 16, True),
    "Qwen": Preset("https://dashscope.aliyuncs.com/compatible-mode/v1", 8, True, _REGIONAL, _NO_THINKING),
    "Qwen (international)": Preset(
        "https://dashscope-intl.aliyuncs.com/compatible-mode/v1", 8, True, _REGIONAL, _NO_THINKING
    ),
    "Ollama": Preset(
        "http://localhost:11434/v1",
        1,
        False,
        "Ollama cuts long prompts without an error. Start it with OLLAMA_CONTEXT_LENGTH=8192 or more.",
    ),
    "LM Studio": Preset("http://localhost:1234/v1", 1, False, "Start the server in LM Studio's Developer tab."),
    "vLLM": Preset("http://localhost:8000/v1", 8, False, "It needs a key only if it was started with --api-key."),
    "llama.cpp": Preset("http://localhost:8080/v1", 1, False, "Raise the concurrency to llama-server's --parallel."),
}
