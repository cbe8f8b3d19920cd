"""Tells the text that English models cannot read."""

import re

_LATIN_LETTERS = "A-Za-zÀ-ɏḀ-ỿﬀ-ﬆＡ-Ｚａ-ｚ"
_LATIN = re.compile(f"[{_LATIN_LETTERS}]+")
# Chinese, Japanese and Korean count by the character. A lone Greek letter is a symbol.
_FOREIGN = re.compile(rf"[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|[^\W\d_{_LATIN_LETTERS}]{{3,}}")
_ASIDE = re.compile(r"[(（][^()（）]{1,80}[)）]")


def is_foreign(sentence: str) -> bool:
    """More than a stray word is in another script. A name's own spelling, in brackets after it, does not count."""
    bare = _ASIDE.sub(" ", sentence)
    latin = len(_LATIN.findall(bare))
    foreign = len(_FOREIGN.findall(bare if latin else sentence))
    return foreign > 1 and foreign * 5 > latin
