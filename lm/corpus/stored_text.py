"""A training text as it is stored, and as today's rules can read it once its files are gone."""

import re
from dataclasses import dataclass

from lm.arrays import Ints, Storable
from lm.corpus.corpus import Corpus, token_stream
from lm.redaction import redact_text
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.lines import BREAK, NEWLINE, rejoin_compounds

_UNSPACED = "\x03"  # marks the start of a form that no space came before
_LOST_UNDERSCORE = re.compile(rf"(?<=\w){_UNSPACED}(?=\w)")
# These BREAKs stand for a space or for nothing. Any other stands for the end of a block or a cell.
_AS_SPACE = re.compile(rf"{BREAK}(?:(?<=[.!?…\n]{BREAK})|(?<=[.!?…][”’»)]{BREAK}))")
_AS_READ = {BREAK: "\u2029", ABBREVIATION_DOT: ".", "“": '"', "”": '"'}


@dataclass(frozen=True)
class StoredText(Storable):
    """The training text, with secrets already hidden."""

    corpus: Corpus
    token_of_form: Ints

    def tokens(self) -> Ints:
        return token_stream(self.corpus.sentences(), self.token_of_form, in_place=True)


class MarkedDocuments:
    """Gives each document of any format as `Tokenizer.mark` would, with today's redaction."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        written = [form if form[0] == " " else _UNSPACED + form for form in corpus.forms.unpack()]
        self._written = [BREAK, "\n", *written[2:]]

    def __getitem__(self, index: int) -> str:
        text = "".join(map(self._written.__getitem__, self._corpus.document(index).tolist()))
        text = _LOST_UNDERSCORE.sub("_", text).replace(_UNSPACED, "")
        text = text.replace("\n ", "\n").replace(f"{BREAK} ", BREAK)
        # Secrets are sought in a copy of the same length that looks as the file did.
        as_read = _AS_SPACE.sub(" ", text)
        for stored, read in _AS_READ.items():
            as_read = as_read.replace(stored, read)
        text = redact_text(text, as_read)
        # Whether a dot ends its sentence is decided anew.
        text = text.replace(f".{BREAK}", ". ").replace(ABBREVIATION_DOT, ".")
        return rejoin_compounds(text.replace(BREAK, f" {BREAK} ").replace("\n", f" {NEWLINE} "))
