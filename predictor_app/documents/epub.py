"""EPUB books: the chapters in reading order, each read as HTML."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote

from predictor_app.documents import html
from predictor_app.documents.archive import Archive
from predictor_app.documents.document import Document, UnreadableError
from predictor_app.documents.options import NO_OPTIONS, ReadOptions

_ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes, options: ReadOptions = NO_OPTIONS) -> Document:
    archive = Archive(data)
    # A spine may repeat a chapter, or name one that was left out of the book.
    chapters = [name for name in dict.fromkeys(_spine(archive)) if name in archive.names]
    # Books without DRM may list their fonts as encrypted, so only the chapters are checked.
    if _ENCRYPTION in archive.names:
        references = archive.xml(_ENCRYPTION).iter("CipherReference")
        if {unquote(each.get("URI", "")) for each in references}.intersection(chapters):
            raise UnreadableError("encrypted")
    return Document.from_paragraphs(html.read(archive.read(name)).text for name in chapters)


def _spine(archive: Archive) -> Iterator[str]:
    [first, *_] = archive.xml("META-INF/container.xml").iter("rootfile")
    package_name = first.attrib["full-path"]
    package = archive.xml(package_name)
    pages = {
        item.get("id"): unquote(item.get("href", ""))
        for item in package.iter("item")
        if "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
    }
    for reference in package.iter("itemref"):
        if page := pages.get(reference.get("idref")):
            yield posixpath.normpath(posixpath.join(posixpath.dirname(package_name), page))
