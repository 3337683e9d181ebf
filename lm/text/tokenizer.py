"""The tokenizers: for prose, for text that is already split into tokens, and for characters."""

import re
import unicodedata
from abc import ABC, abstractmethod
from functools import lru_cache
from typing import Self

import numpy as np

from lm.arrays import Arrays, Mask, Strings, from_group, mask_of, to_group
from lm.redaction import PLACEHOLDERS, TOO_LONG, redact_chunk, redact_text
from lm.redaction.spans import PARAGRAPH_END
from lm.text import chunks, words
from lm.text.abbreviations import Abbreviations, with_ordinals
from lm.text.lines import BREAK, NEWLINE, mark_lines, rejoin_compounds
from lm.weak import weakly

# Prose too may have a space before ; : ! and ?, as French does, and between an ellipsis's dots.
_MARK_APART = re.compile(r"(?<!\S)(?:,|(?<!\. )\.(?! \.)|<unk>|</?s>)(?!\S)")
_MARK_AGAINST = re.compile(r"\w\w[,.;:!?](?!\S)")
_LEARNED = "never_last", "sometimes_last"
_SENTENCE_MARK = re.compile("</?[sS]>")  # as typed in from a textbook
_RUN_OF_MARKS = re.compile(r"(?<=[^\w\s]{4})([^\w\s]{100})")  # the first few stay with their letter
_ASCII_SPACING = [(space, " ") for space in "\v\f\x1c\x1d\x1e\x1f"]
_SPACING = [
    *_ASCII_SPACING,
    *((space, " ") for space in "\x85\xa0\u1680\u2028\u202f\u205f\u3000"),
    *((chr(code), " ") for code in range(0x2000, 0x200B)),
    *((stop, f"{stop} ") for stop in "。！？"),  # these take no space after them
]


class Tokenizer(ABC):
    """Text becomes chunks, chunks become forms, and a form is counted as a token."""

    tokenized: bool
    gap = " "  # between two tokens of tokenized text
    language = ""  # set only for one that has capitals of its own
    block_end: re.Pattern[str]  # text can be cut after a match, and the parts tokenized apart
    # A match ends at a certain start of a sentence, so tokenizing can begin there.
    sure_start: re.Pattern[str]

    @abstractmethod
    def mark(self, text: str) -> str:
        """`text` as chunks between plain spaces, with BREAK and NEWLINE for its line ends."""

    @abstractmethod
    def split(self, chunk: str) -> tuple[list[str], int]:
        """The forms in a chunk, and its sentence-boundary flags (see `lm.text.chunks`)."""

    @abstractmethod
    def is_word(self, token: str) -> bool:
        """Whether a token may be offered."""

    @abstractmethod
    def typed(self, text: str) -> str:
        """The unfinished word at the end of `text`."""

    def __init__(self) -> None:
        self._split = lru_cache(maxsize=1 << 15)(weakly(self.split))

    def written(self, token: str) -> str:
        return token

    def fold(self, form: str) -> str:
        """The token that a form is counted as."""
        return form

    def fold_lines(self, forms: str) -> str:
        """`fold` for a form a line."""
        return forms

    def are_words(self, tokens: list[str]) -> Mask:
        is_word = mask_of(str.isalpha, tokens)
        others = np.flatnonzero(~is_word)
        is_word[others] = [self.is_word(tokens[at]) for at in others.tolist()]
        return is_word

    def tokens(self, text: str) -> list[str]:
        """Those of a short text, without its sentence ends."""
        return [self.fold(form) for form in self.forms(text) if form != BREAK]

    def forms(self, text: str) -> list[str]:
        """The forms of a short text, with one BREAK after each sentence that is known to end.

        `lm.corpus.form_reader` does the same to long texts with arrays.
        """
        marked = self.mark(text).split(" ")
        pieces = [self._split(chunk) for chunk in marked if chunk and chunk != NEWLINE]
        flags = [flag for _, flag in pieces] + [0, 0]
        forms = [BREAK]
        for index, (piece, flag) in enumerate(pieces):
            for form in piece:
                if form != BREAK or forms[-1] != BREAK:
                    forms.append(form)
            if flag and chunks.ends_sentence(flag, flags[index + 1], flags[index + 2]):
                forms.append(BREAK)
        return forms[1:]


class ProseTokenizer(Tokenizer):
    """Finds sentences, words and punctuation, folds case, and hides secrets."""

    tokenized = False
    block_end = re.compile(PARAGRAPH_END)
    # A blank line, or a sentence's end before a capital. The latter counts in mid-line only after
    # 100 characters, as the rules for hard wrapping depend on the length of shorter lines.
    # The blank line must not follow what may be a label, whose secret would be parted from it.
    sure_start = re.compile(
        r"\n(?:(?<=[^\w\s:*]\n)|(?<=[^\w\s:*]\r\n)|(?<=[^\n]{60}[^:]\n))[ \t\r]*\n"
        r"|[.!?](?<=[a-zа-я]{4}.)(?<!essrs.)(?:[\"”»]?[ \r]*\n|(?<=[^\n]{100}) +)(?=[A-ZА-Я])"
    )

    def __init__(self, learned: Abbreviations | None = None, is_turkish: bool = False) -> None:
        """`learned` has the abbreviations that a stored model adds. In Turkish, I goes with ı."""
        super().__init__()
        self.learned, self.is_turkish = learned or Abbreviations(), is_turkish
        self.language = "tr" if is_turkish else ""
        self.splitter = chunks.ChunkSplitter(self.learned)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        never, sometimes = (Strings(**from_group(name, arrays)).unpack() for name in _LEARNED)
        learned = Abbreviations(frozenset(never), frozenset(sometimes))
        return cls(learned, bool(arrays["is_turkish"][0]))

    def arrays(self) -> Arrays:
        arrays = {"is_turkish": np.array([self.is_turkish])}
        for name in _LEARNED:
            arrays |= to_group(name, Strings.pack(sorted(getattr(self.learned, name))).arrays())
        return arrays

    def mark(self, text: str) -> str:
        text = _composed(unix_lines(text.replace("‐", "-").replace("‑", "-")))
        for old, new in _ASCII_SPACING if text.isascii() else _SPACING:
            if old in text:
                text = text.replace(old, new)
        # Tabs stay until now, as they show the columns of a table.
        marked = with_ordinals(mark_lines(redact_text(text).replace("\t", " ")))
        return rejoin_compounds(_SENTENCE_MARK.sub(f" {BREAK} ", marked))

    def split(self, chunk: str) -> tuple[list[str], int]:
        return self.splitter.split(chunk)

    def fold(self, form: str) -> str:
        if self.is_turkish and len(form.lstrip(" ")) > 1:  # a lone I is English, or a numeral
            form = form.replace("I", "ı")
        return words.fold(form)

    def fold_lines(self, forms: str) -> str:
        if self.is_turkish:
            return "\n".join(map(self.fold, forms.split("\n")))
        return words.fold_lines(forms)

    def is_word(self, token: str) -> bool:
        return words.is_word(token)

    def typed(self, text: str) -> str:
        return words.unfinished_word(text)


class SpaceTokenizer(Tokenizer):
    """One sentence a line, split at spaces and tabs, and otherwise untouched."""

    tokenized = True
    block_end = sure_start = re.compile(r"\n")

    def mark(self, text: str) -> str:
        text = unix_lines(text).replace(BREAK, "").replace(NEWLINE, "")
        return text.replace("\t", " ").replace("\n", f" {BREAK} {NEWLINE} ")

    def split(self, chunk: str) -> tuple[list[str], int]:
        if chunk in ("<s>", "</s>"):  # dropped, as each line gets its own <s> and </s> anyway
            return [], 0
        return [TOO_LONG if len(chunk) > chunks.MAX_TOKEN_LENGTH else chunk], 0

    def is_word(self, token: str) -> bool:
        return token.isalpha() or (token[0] != "<" and any(map(str.isalpha, token)))

    def typed(self, text: str) -> str:
        return text[max(map(text.rfind, " \t\r\n")) + 1 :]


class CharacterTokenizer(SpaceTokenizer):
    """A line is a sentence and each character a token, in its own case. Secrets are left out."""

    gap, space = "", "▁"

    def mark(self, text: str) -> str:
        text = re.sub(r"\S+", lambda run: redact_chunk(run[0]), redact_text(unix_lines(text)))
        text = re.sub("|".join(PLACEHOLDERS), "", _composed(text))
        return super().mark(" ".join(re.sub(r"[^\S\n]+", self.space, text)))

    def written(self, token: str) -> str:
        return " " if token == self.space else token

    def is_word(self, token: str) -> bool:
        return len(token) == 1

    def typed(self, text: str) -> str:
        return ""


def _composed(text: str) -> str:
    """NFC. It sorts a run of accents in quadratic time, so an absurd run is done in parts."""
    if unicodedata.is_normalized("NFC", text):
        return text
    return "".join(unicodedata.normalize("NFC", part) for part in _RUN_OF_MARKS.split(text))


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


PROSE, SPACES, CHARACTERS = ProseTokenizer(), SpaceTokenizer(), CharacterTokenizer()


def tokenizer_for(tokenized: bool, characters: bool = False) -> Tokenizer:
    return CHARACTERS if characters else SPACES if tokenized else PROSE


def looks_tokenized(text: str) -> bool:
    """Whether more commas and dots stand apart than marks against words, or it has no letters."""
    if not any(map(str.isalpha, text)):
        return True
    return len(_MARK_APART.findall(text)) > len(_MARK_AGAINST.findall(text))
