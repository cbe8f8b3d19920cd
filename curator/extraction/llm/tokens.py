"""Token counts before a run, without any model's tokenizer."""

import math
from collections.abc import Iterable

from curator.model.protocols import Message


def estimate_tokens(messages: Iterable[Message]) -> int:
    """About four ASCII characters a token, one token for any other character, and four for each message's frame."""
    total = 0.0
    for message in messages:
        plain = len(message["content"].encode("ascii", "ignore"))
        total += 4 + plain / 4 + len(message["content"]) - plain
    return math.ceil(total)
