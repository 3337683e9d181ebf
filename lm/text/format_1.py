"""The tokens of format 1, where a hyphen or an ampersand divided words and no word had a digit.

A model of that format is asked with the tokenizer that counted it, until it is trained again.
"""

import regex

from lm.text.abbreviations import FORMAT_1_ABBREVIATIONS
from lm.text.chunks import ChunkSplitter
from lm.text.tokenizer import ProseTokenizer
from lm.text.words import ALPHANUMERIC, APOSTROPHES, LETTERS

_WORD_OR_NUMBER = rf"{ALPHANUMERIC}(?:(?:['’](?=\p{{L}})|(?<=\d)[.,:](?=\d)){ALPHANUMERIC})*+"
_ASCII_WORD_OR_NUMBER = r"[A-Za-z0-9]++(?:(?:'(?=[A-Za-z])|(?<=\d)[.,:](?=\d))[A-Za-z0-9]++)*+"
_WORD = regex.compile(rf"{LETTERS}(?:'{LETTERS})*+")
_TYPED = regex.compile(rf"(?r)(?:{LETTERS[:-1]}[{APOSTROPHES}])*(?:{LETTERS[:-1]})?")


class Format1Tokenizer(ProseTokenizer):
    hides_phones = False

    def __init__(self) -> None:
        super().__init__()
        self.splitter = ChunkSplitter(
            FORMAT_1_ABBREVIATIONS, _WORD_OR_NUMBER, _ASCII_WORD_OR_NUMBER, knows_numbers=False
        )

    def mark(self, text: str) -> str:
        return self.mark_lines(text)

    def is_word(self, token: str) -> bool:
        return _WORD.fullmatch(token) is not None

    def typed(self, text: str) -> str:
        found = _TYPED.match(text[-100:])
        return found[0] if found else ""
