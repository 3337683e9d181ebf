"""Writes a stored corpus out again, so that today's rules can read a text whose file is gone."""

import re

from lm.corpus.corpus import Corpus
from lm.redaction import hide, secrets_in
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.lines import BREAK, NEWLINE, rejoin_compounds

_UNSPACED = "\x03"  # marks the start of a form that no space came before
_LOST_UNDERSCORE = re.compile(rf"(?<=\w){_UNSPACED}(?=\w)")
# These BREAKs stand for a space or for nothing. Any other stands for the end of a block or a cell.
_AS_SPACE = re.compile(rf"{BREAK}(?:(?<=[.!?…\n]{BREAK})|(?<=[.!?…][”’»)]{BREAK}))")
_AS_READ = {BREAK: "\u2029", ABBREVIATION_DOT: ".", "“": '"', "”": '"'}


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
        text = hide(text, secrets_in(as_read))
        # Whether a dot ends its sentence is decided anew.
        text = text.replace(f".{BREAK}", ". ").replace(ABBREVIATION_DOT, ".")
        return rejoin_compounds(text.replace(BREAK, f" {BREAK} ").replace("\n", f" {NEWLINE} "))
