"""The everyday text that comes with the program, counted a language at a time."""

import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lm.arrays import Arrays, Strings, from_group, to_group
from lm.corpus.builder import corpus_of
from lm.corpus.stored_text import StoredText
from lm.counts.conventions import DEFAULT_ORDER
from lm.counts.ngrams import Ngrams, count_text
from lm.counts.numbered_text import NumberedText
from lm.languages.names import NAMES
from lm.text.tokenizer import PROSE

SAMPLE_FOLDER = Path(__file__).parents[2] / "sample_corpora"
_MARKS = str.maketrans(",.!?:", "     ")


def sample_files(language: str) -> list[Path]:
    folders = SAMPLE_FOLDER / NAMES[language].lower(), SAMPLE_FOLDER / "everyday" / language
    return [path for folder in folders for path in sorted(folder.glob("*.txt"))]


def samples_stamp(language: str) -> str:
    """An ending for the name of a cached file, which changes when the samples do."""
    sizes = [(path.name, path.stat().st_size) for path in sample_files(language)]
    return f"-{zlib.crc32(ascii(sizes).encode()):08x}"


def sample_words() -> dict[str, set[str]]:
    """By language, for telling which one a sentence is in."""
    texts = {code: [path.read_text("utf-8") for path in sample_files(code)] for code in NAMES}
    return {
        code: {*filter(str.isalpha, " ".join(files).casefold().translate(_MARKS).split())}
        for code, files in texts.items()
    }


@dataclass(frozen=True)
class Samples:
    ngrams: Ngrams
    text: StoredText
    files: Strings  # [document]: its path in SAMPLE_FOLDER

    @classmethod
    def count(cls, paths: list[Path]) -> Self:
        corpus = corpus_of((path.read_text("utf-8") for path in paths), PROSE).packed()
        text = NumberedText.of(corpus, PROSE)
        files = Strings.pack(os.path.relpath(path, SAMPLE_FOLDER) for path in paths)
        return cls(count_text(text, DEFAULT_ORDER), StoredText(corpus, text.token_of_form), files)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        files = Strings(**from_group("files", arrays))
        return cls(Ngrams.from_arrays(arrays), StoredText.from_arrays(arrays), files)

    def arrays(self) -> Arrays:
        files = to_group("files", self.files.arrays())
        return {**self.ngrams.arrays(), **self.text.arrays(), **files}
