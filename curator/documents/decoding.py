"""Bytes as text."""

import codecs

from curator.model.errors import InputError

# What Windows and older editors save. Rarer encodings would win on short files and garble them.
_DETECTED = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5", "cp932", "euc-jp", "cp949"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256"),
)
# Damaged Chinese scores under 0.003, as some other script. Right guesses score more.
_LEAST_CONFIDENCE = 0.01


def decode(data: bytes, name: str, error: type[InputError], encoding: str | None = None) -> str:
    """The text without a byte order mark, and with one line end, so that it is the same from every system."""
    import chardet

    chosen = encoding
    if not chosen:
        guess = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=_DETECTED)
        chosen = guess["encoding"]
        if chosen and (guess["confidence"] < _LEAST_CONFIDENCE or _is_damaged_utf8(data, chosen)):
            raise error(
                f"{name} mixes encodings, or has too little text to show which it uses. "
                "Check it in an editor, and save it again as UTF-8."
            )
    try:
        text = data.decode(chosen or "utf-8")
    except LookupError:
        raise error(f"{name}: {chosen!r} is not an encoding. Try utf-8, gb18030, big5 or cp1252.") from None
    except UnicodeError:
        raise error(f"{name} is not text in {chosen or 'a known encoding'}. Save it again as UTF-8.") from None
    if "\0" in text:
        raise error(f"{name} holds binary data, so it is damaged or is not text. Save it again as UTF-8 text.")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _is_damaged_utf8(data: bytes, guess: str) -> bool:
    """One stray byte makes UTF-8 pass for a Windows code page, which would garble every accent and curly quote."""
    if not codecs.lookup(guess).name.startswith("cp125"):
        return False
    sound = data.decode("utf-8", "ignore")
    stray_bytes = len(data) - len(sound.encode())
    beyond_ascii = len(sound) - len(sound.encode("ascii", "ignore"))
    return 0 < stray_bytes <= beyond_ascii
