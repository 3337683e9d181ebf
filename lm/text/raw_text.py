"""Notices raw text where tokenized text is expected, which would only show as a bad perplexity."""

from lm.text.tokenizer import PROSE
from lm.text.vocabulary import UNKNOWN, Vocabulary

_SAMPLE_TOKENS = 1000
# Capitals and attached punctuation spoil about a fifth of raw prose, and next to none of tokens.
_TELLING_SHARE = 0.05


def untokenized_example(text: str, vocabulary: Vocabulary) -> str | None:
    """A run such as `Hello,` if the text has many that are unknown only for want of tokenizing."""
    runs = text[: 20 * _SAMPLE_TOKENS].split()[:_SAMPLE_TOKENS]
    spoiled = [
        run
        for run in runs
        if run not in ("<unk>", "<UNK>")
        and vocabulary.id(run) == UNKNOWN
        and any(vocabulary.id(token) != UNKNOWN for token in _readings(run))
    ]
    return spoiled[0] if len(spoiled) > _TELLING_SHARE * len(runs) else None


def _readings(run: str) -> list[str]:
    """Its tokens in lower case, as written, and in the capitals of many speech models."""
    forms = [form.lstrip(" ") for form in PROSE.split(run)[0]]
    return [token for form in forms for token in (PROSE.fold(form), form, form.upper())]
