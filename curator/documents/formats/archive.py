"""The ZIP container of DOCX, PPTX, XLSX and EPUB."""

import io
import zipfile

from ..limits import MAX_MARKUP, MAX_UNPACKED, MB
from .reading import Source

# Office wraps an encrypted file in the container of its older formats.
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_MARKUP = (".xml", ".rels", ".html", ".xhtml", ".htm", ".opf")


def open_archive(source: Source) -> zipfile.ZipFile:
    """The archive, once its table of contents shows that it is safe to unpack."""
    if source.data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in source.data:
            raise source.locked()
        raise source.refusal(f"is in an older Office format, whatever its name says. Save it again as {source.suffix}.")
    archive = zipfile.ZipFile(io.BytesIO(source.data))
    members = archive.infolist()
    if any(member.flag_bits & 1 for member in members):
        raise source.locked()
    markup = [member for member in members if member.filename.lower().endswith(_MARKUP)]
    for part, limit in ((members, MAX_UNPACKED), (markup, MAX_MARKUP)):
        if sum(member.file_size for member in part) > limit:
            raise source.refusal(f"unpacks to more than the limit of {limit // MB} MB. Split it into smaller files.")
    return archive
