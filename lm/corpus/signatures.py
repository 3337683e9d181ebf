"""Finds the signature that the training text has under a closing such as "Best regards,".

The n-grams can't know it: they have no line ends, and the name begins a new sentence.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from lm.corpus.concordance import spans
from lm.corpus.corpus import BREAK_FORM, NEWLINE_FORM, Corpus
from lm.corpus.stored_text import StoredText
from lm.redaction import PLACEHOLDERS
from lm.text.chunks import STOPS
from lm.text.spacing import plain

_LETTERS = 25  # how many uses of the closing are read
_LINES, _LINE_FORMS = 3, 8  # at most, in a signature and in each of its lines


def signature(texts: Iterable[tuple[StoredText, Sequence[int]]]) -> str:
    """The lines that more than half of the closing's uses have, each after a line end.

    Each text comes with the closing in its own ids.
    """
    uses = (
        _lines_from(text.corpus, end)
        for text, closing in texts
        for _, end in spans(text.corpus, text.token_of_form, closing)
    )
    found = list(islice(uses, _LETTERS))
    counts = Counter("".join(lines[: n + 1]) for lines in found for n in range(len(lines)))
    return max((text for text in counts if 2 * counts[text] > len(found)), key=len, default="")


def _lines_from(corpus: Corpus, start: int) -> list[str]:
    """The short lines right under the one that ends at `start`, up to a sentence or a secret."""
    document_end = int(corpus.starts[corpus.starts.searchsorted(start, "right")])
    end = min(document_end, start + (_LINES + 1) * (_LINE_FORMS + 3))
    rows: list[list[str]] = [[]]
    for form in corpus.stream[start:end].tolist():
        if form == NEWLINE_FORM:
            rows.append([])
        elif form != BREAK_FORM:
            rows[-1].append(corpus.forms[form])
    lines = []
    for forms in [] if rows[0] else rows[1 : _LINES + 1]:
        text = plain("".join(forms)).strip()
        is_name = 0 < len(forms) <= _LINE_FORMS and forms[-1] not in STOPS
        if not is_name or any(placeholder in text for placeholder in PLACEHOLDERS):
            break
        lines.append(f"\n{text}")
    return lines
