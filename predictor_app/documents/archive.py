"""Reads the zipped XML of Word, OpenDocument and EPUB files, within the limits."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from lm.redaction.marked_tables import PasswordCells
from predictor_app.documents import limits, text
from predictor_app.documents.document import Document, UnreadableError

_ENCRYPTED_FLAG = 1
_BLOCK = 1 << 18
Hides = Callable[[str, dict[str, str]], bool]  # of an element's tag and attributes
_Name = TypeVar("_Name")  # of a style


class Archive:
    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        self._encoding = encoding
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._packed = len(data)
        self._unpacked = self._markup = 0
        self.names = frozenset(self._zip.namelist())
        self.left_out: list[str] = []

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
            data = stream.read(member.file_size)
        self._markup += sum(map(data.count, b"<=&")) - data.count(b"</")
        limits.check_packed_markup(self._markup, self._packed)
        return data

    def markup(self, name: str) -> str:
        """A member as text. XML is in UTF-8 unless it says otherwise."""
        data = self.read(name)
        member = text.read_markup(data, None, "utf-8")
        # `--encoding` is given for a folder's text files, and must not spoil the books beside them.
        if self._encoding and (member.encoding or member.left_out):
            member = text.read_markup(data, self._encoding)
        self.left_out += [f"in {name}, {note}" for note in member.left_out]
        return member.text

    def document(self, paragraphs: Iterable[str]) -> Document:
        document = Document.from_paragraphs(paragraphs)
        notes, rest = self.left_out[: limits.MOST_NOTES], len(self.left_out) - limits.MOST_NOTES
        return replace(document, left_out=(*notes, *[f"{rest:,} more parts"] * (rest > 0)))

    def elements(
        self, name: str, tags: Set[str], skipped: Set[str] = frozenset(), hides: Hides | None = None
    ) -> Iterator[Element]:
        """What `outermost` would find in a member. Only one element at a time is held as a tree.

        Names have no namespace, as that differs between a format's versions. An element that
        `hides` is left out with its content, wherever it stands.
        """
        data, collector = self.markup(name).encode(), _Collector(tags, skipped, hides)
        parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.EntityDeclHandler = parser.AttlistDeclHandler = _refuse_declarations
        parser.StartElementHandler = collector.start
        parser.EndElementHandler = collector.end
        parser.CharacterDataHandler = collector.data
        for start in range(0, len(data) or 1, _BLOCK):
            parser.Parse(data[start : start + _BLOCK], start + _BLOCK >= len(data))
            # expat starts an unfinished tag again with each block, which takes quadratic time.
            unfinished = start - parser.CurrentByteIndex
            limits.check_count(unfinished, limits.LONGEST_RUN, "bytes in one tag")
            yield from collector.finished
            collector.finished.clear()


class _Collector:
    """Builds the tree of each wanted element from a parser's events."""

    def __init__(self, tags: Set[str], skipped: Set[str], hides: Hides | None) -> None:
        self.finished: list[Element] = []
        self._tags, self._skipped, self._hides = tags, skipped, hides
        self._hidden_depth = 0
        self._cells = PasswordCells()
        self._builder: TreeBuilder | None = None
        self._depth = 0  # inside a wanted or a skipped element

    def start(self, name: str, attributes: dict[str, str]) -> None:
        tag = _local(name)
        if attributes:
            attributes = {_local(key): value for key, value in attributes.items()}
        if self._hidden_depth or (attributes and self._hides and self._hides(tag, attributes)):
            self._hidden_depth += 1
            return
        self._cells.start(tag, attributes)
        if not self._depth and tag in self._tags:
            self._builder = TreeBuilder()
        if self._builder:
            self._builder.start(tag, attributes)
            if self._depth >= limits.MAX_XML_DEPTH:
                limits.check_count(self._depth + 1, limits.MAX_XML_DEPTH, "levels of nesting")
        if self._depth or self._builder or tag in self._skipped:
            self._depth += 1

    def end(self, name: str) -> None:
        if self._hidden_depth:
            self._hidden_depth -= 1
            return
        self._cells.end(_local(name))
        if self._depth:
            self._depth -= 1
        if self._builder:
            element = self._builder.end(_local(name))
            if not self._depth:
                self.finished.append(element)
                self._builder = None

    def data(self, characters: str) -> None:
        if self._builder and not self._hidden_depth:
            self._builder.data(self._cells.shown(characters))


def outermost(parent: Element, tags: Set[str], skipped: Set[str]) -> Iterator[Element]:
    """The elements with one of `tags`, in order, not looking inside them or inside `skipped`."""
    pending = parent[::-1]
    while pending:
        element = pending.pop()
        if element.tag in tags:
            yield element
        elif element.tag not in skipped:
            pending += element[::-1]


def inherited(own: Mapping[_Name, bool], parents: Mapping[_Name, _Name]) -> dict[_Name, bool]:
    """The value of a property for each style that sets it, or else from its nearest ancestor."""
    children: defaultdict[_Name, list[_Name]] = defaultdict(list)
    for child, parent in parents.items():
        children[parent].append(child)
    values, pending = dict(own), list(own)
    while pending:
        parent = pending.pop()
        for child in children[parent]:
            if child not in values:
                values[child] = values[parent]
                pending.append(child)
    return values


@lru_cache(maxsize=1024)
def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _refuse_declarations(*_declaration: object) -> None:
    raise UnreadableError("declares XML entities or attributes, which can unpack without limit")
