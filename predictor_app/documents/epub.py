"""EPUB books: the chapters in reading order, each read as HTML."""

import posixpath
import zlib
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import BadZipFile

from predictor_app.documents import html
from predictor_app.documents.archive import Archive
from predictor_app.documents.document import Document, ReadOptions, UnreadableError

_ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes, options: ReadOptions) -> Document:
    archive = Archive(data, options.encoding)
    chapters = dict.fromkeys(_spine(archive))  # A spine may repeat a chapter.
    # Books without DRM may list their fonts as encrypted, so only the chapters are checked.
    if _ENCRYPTION in archive.names:
        references = archive.elements(_ENCRYPTION, {"CipherReference"})
        if {unquote(each.get("URI", "")) for each in references}.intersection(chapters):
            raise UnreadableError("encrypted")
    return archive.document(each for name in chapters for each in _chapter(archive, name))


def _chapter(archive: Archive, name: str) -> list[str]:
    if name not in archive.names:
        archive.left_out.append(f"{name} (missing from the book)")
        return []
    try:
        markup = archive.markup(name)
    except (BadZipFile, zlib.error):
        archive.left_out.append(f"{name} (damaged)")
        return []
    if not markup.strip():
        archive.left_out.append(f"{name} (empty)")
    parser = html.ProseParser()
    paragraphs = parser.paragraphs(markup)
    archive.left_out += [f"in {name}, {note}" for note in parser.left_out()]
    return [paragraph for _, paragraph in paragraphs]


def _spine(archive: Archive) -> Iterator[str]:
    [first, *_] = archive.elements("META-INF/container.xml", {"rootfile"})
    package_name = first.attrib["full-path"]
    package = list(archive.elements(package_name, {"item", "itemref", "reference"}))
    pages = {
        item.get("id"): unquote(item.get("href", ""))
        for item in package
        if item.tag == "item"
        and "html" in item.get("media-type", "html")
        and "nav" not in item.get("properties", "").split()
    }
    spine = [pages[each.get("idref")] for each in package if each.get("idref", "") in pages]
    # EPUB 2 names its page of contents in the guide. A link with `#` is to a part of a page only.
    contents = {unquote(each.get("href", "")) for each in package if each.get("type") == "toc"}
    for page in [page for page in spine if page not in contents] or spine:
        yield posixpath.normpath(posixpath.join(posixpath.dirname(package_name), page))
