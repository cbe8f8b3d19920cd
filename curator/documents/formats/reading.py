"""What every format is given, and what it fills in."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import NamedTuple

from curator.model.document import Document, Section
from curator.model.errors import DocumentError

from ..decoding import decode
from ..limits import MAX_MARKUP_DEPTH, MAX_TEXT

MAX_LABEL = 200


class Source(NamedTuple):
    data: bytes
    name: str
    encoding: str | None = None

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    def text(self) -> str:
        return decode(self.data, self.name, DocumentError, self.encoding)

    def refusal(self, reason: str) -> DocumentError:
        return DocumentError(f"{self.name} {reason}")

    def damaged(self) -> DocumentError:
        return self.refusal(
            f"is damaged, or is not a {self.suffix} file. Open it and save it again, or get a new copy."
        )

    def locked(self) -> DocumentError:
        return self.refusal("is password-protected. Save a copy without the password.")

    def too_deep(self) -> DocumentError:
        return self.refusal(f"is nested more than {MAX_MARKUP_DEPTH} levels deep. Save it as plain text or PDF.")

    def too_long(self) -> DocumentError:
        return self.refusal(f"holds more than the limit of {MAX_TEXT:,} characters. Split it into smaller files.")


class Reading:
    """The text of one file, gathered paragraph by paragraph."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.title = ""
        self.notes: list[str] = []
        self.unread: list[str] = []
        self.sections: list[Section] = []
        self.length = 0
        self._parts: list[str] = []
        self._label = ""

    def section(self, label: str) -> None:
        """Names the place of the text that is added next."""
        self._label = label[:MAX_LABEL]

    def add(self, text: str, joint: str = "\n\n") -> None:
        if not text.strip():
            return
        if self._parts:
            self._parts.append(joint)
            self.length += len(joint)
        if self._label:
            self.sections.append(Section(start=self.length, label=self._label))
            self._label = ""
        self._parts.append(text)
        self.length += len(text)
        if self.length > MAX_TEXT:
            raise self.source.too_long()

    def add_lines(self, lines: Iterable[str]) -> None:
        for index, line in enumerate(lines):
            self.add(line, "\n" if index else "\n\n")

    @property
    def text(self) -> str:
        return "".join(self._parts)

    def document(self, id: str, path: str | None) -> Document | None:
        if not self._parts:
            return None
        return Document(
            id=id,
            text=self.text.replace("\0", " "),
            title=self.title[:MAX_LABEL],
            sections=tuple(self.sections),
            notes=tuple(self.notes),
            unread=tuple(self.unread),
            path=path,
        )


def one_line(text: str) -> str:
    return " ".join(text.split())
