"""Reads the zipped XML of Word, OpenDocument and EPUB files, within the size limits."""

import io
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from predictor_app.documents import limits
from predictor_app.documents.document import UnreadableError

_ENCRYPTED_FLAG = 1


class Archive:
    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._packed = len(data)
        self._unpacked = 0
        self.names = frozenset(self._zip.namelist())

    def read(self, name: str) -> bytes:
        member = self._zip.getinfo(name)
        if member.flag_bits & _ENCRYPTED_FLAG:
            raise UnreadableError("encrypted")
        # The formats allow no other method, and zipfile would unpack those without a bound.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise UnreadableError("packed by an unsupported method")
        self._unpacked += member.file_size
        limits.check_unpacked_size(self._unpacked, self._packed)
        with self._zip.open(member) as stream:
            # Read no more than the declared size, which is what was checked against the limit.
            return stream.read(member.file_size)

    def xml(self, name: str) -> Element:
        """A member's tree. Names have no namespace, as that differs between a format's versions."""
        builder = TreeBuilder()
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.EntityDeclHandler = _refuse_entities
        parser.StartElementHandler = lambda tag, attributes: builder.start(
            _local(tag), {_local(key): value for key, value in attributes.items()}
        )
        parser.EndElementHandler = lambda tag: builder.end(_local(tag))
        parser.CharacterDataHandler = builder.data
        parser.Parse(self.read(name), True)
        return builder.close()


def outermost(parent: Element, tags: frozenset[str], skipped: frozenset[str]) -> Iterator[Element]:
    """The elements with one of `tags`, in order, not looking inside them or inside `skipped`."""
    for child in parent:
        if child.tag in tags:
            yield child
        elif child.tag not in skipped:
            yield from outermost(child, tags, skipped)


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_entities(*_declaration: object) -> None:
    raise UnreadableError("declares XML entities, which can unpack without limit")
