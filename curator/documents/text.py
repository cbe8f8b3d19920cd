"""Plain text, Markdown and reStructuredText, which stay as they are written."""

from curator.model.errors import InputError


def decode(data: bytes, name: str, error: type[InputError], encoding: str | None = None) -> str:
    import chardet

    encoding = encoding or chardet.detect(data, max_bytes=len(data) or 1)["encoding"]
    try:
        return data.decode(encoding or "utf-8").removeprefix("\ufeff").replace("\r\n", "\n")
    except (UnicodeError, LookupError):
        raise error(f"{name} is not text in {encoding}. Save it as UTF-8.") from None
