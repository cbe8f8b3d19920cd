"""E-books, in reading order."""

import posixpath
from urllib.parse import unquote
from xml.etree import ElementTree

from .archive import open_archive
from .html import add_html
from .reading import Reading, Source, one_line

_ENCRYPTION = "META-INF/encryption.xml"


def read(source: Source) -> Reading:
    archive = open_archive(source)
    container = ElementTree.fromstring(archive.read("META-INF/container.xml"))
    root = container.findall(".//{*}rootfile")[0].attrib["full-path"]
    package = ElementTree.fromstring(archive.read(root))
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    encrypted = set()
    if _ENCRYPTION in archive.namelist():
        references = ElementTree.fromstring(archive.read(_ENCRYPTION)).iterfind(".//{*}CipherReference")
        encrypted = {unquote(reference.get("URI", "")) for reference in references}
    reading = Reading(source)
    reading.title = one_line(package.findtext(".//{*}title", ""))
    for id in dict.fromkeys(entry.get("idref") for entry in package.iterfind(".//{*}itemref")):
        name = posixpath.normpath(posixpath.join(posixpath.dirname(root), unquote(items[id].attrib["href"])))
        if name in encrypted:
            raise source.refusal("is locked by copy protection (DRM). Get a copy without it.")
        if "html" in items[id].get("media-type", "html"):
            add_html(reading, source._replace(data=archive.read(name)).text())
    return reading
