"""The headers of a message, or of one part of it."""

import re
from email.errors import MessageError
from email.header import decode_header, make_header

from predictor_app.documents.mail.scanner import Scanner, take

_MOST_BYTES = 1 << 20
_LONGEST_VALUE = 4096

# A line of spaces continues a header, unless text that is no header follows it.
_BLANK_LINE = re.compile(rb"\r*(?=\n)|[ \t]+\r*(?=\n(?![\w-]+:|[ \t]))")
_HEADER = re.compile(r"^([\w-]+)[ \t]*:(.*(?:\n[ \t].*)*)", re.MULTILINE)
_PARAMETER = re.compile(r';\s*([\w-]++)[*\d]*\s*=\s*(?:"([^"]*)|([^\s;]*))')
# Quoted strings, comments and encoded words are display names, though they may hold an address.
_DISPLAY_NAME = re.compile(r'"(?:[^"\\]|\\.)*+"?|\([^()]*\)|=\?[^?\s]+\?[bq]\?[^?]*\?=')
_ADDRESS = re.compile(r'(?<![^\s<>,;:"()])[^\s<>,;:"()@]+@[^\s<>,;"()]+')
_IN_BRACKETS = re.compile(r"<[^<>@]*@[^<>]*>")


class Headers:
    """Values by lower-case name, parsed only when asked for. Of a repeated header, the first."""

    def __init__(self, scanner: Scanner) -> None:
        """Reads up to the blank line, and leaves `scanner` at the line end before the body."""
        block = take(scanner.until(b"\n", _BLANK_LINE), _MOST_BYTES).decode(errors="replace")
        self._values = {name.lower(): value for name, value in reversed(_HEADER.findall(block))}

    def __bool__(self) -> bool:
        return bool(self._values)

    def __getitem__(self, name: str) -> str:
        return " ".join(self._values.get(name, "")[:_LONGEST_VALUE].split())

    def keyword(self, name: str) -> str:
        """The value without its parameters, such as `text/plain`."""
        return self[name].partition(";")[0].partition(" ")[0].lower()

    def parameters(self, name: str) -> dict[str, str]:
        found = _PARAMETER.findall(self[name])
        return {key.lower(): quoted or bare for key, quoted, bare in found}

    def decoded(self, name: str) -> str:
        """With its encoded words (RFC 2047) as text."""
        if "=?" not in (value := self[name]):
            return value
        try:
            return str(make_header(decode_header(value)))
        except (MessageError, LookupError, ValueError):
            return value

    def addresses(self, name: str) -> list[str]:
        """In lower case. `email.utils` finds none after a name with a bare comma or `@` in it."""
        value = _DISPLAY_NAME.sub(" ", self[name].lower())
        if "@" not in value:  # some programs encode the address along with the name
            value = self.decoded(name).lower()
        return [
            address
            for entry in value.split(",")
            for address in _ADDRESS.findall("".join(_IN_BRACKETS.findall(entry)) or entry)
        ]
