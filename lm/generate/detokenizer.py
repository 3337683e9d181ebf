"""Writes drawn tokens out as a sentence, with spaces, capitals and balanced quotes."""

from collections.abc import Sequence

from lm.counts.casing import capitalize
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.chunks import CLOSERS, DASH, QUOTE_PAIRS, STOPS
from lm.text.spacing import needs_space, plain, space_between

_DANGLING = frozenset({*",;:-", DASH, *QUOTE_PAIRS})


def detokenize(
    prompt: str, tokens: Sequence[str], spelled: Sequence[str], tokenized: bool
) -> tuple[str, list[tuple[int, int, int]]]:
    """The text of a sentence, and (start, end, index in `tokens`) of each drawn token in it.

    `tokens` is <s>, the prompt's last sentence and what was drawn; `spelled` is the last part.
    """
    first = len(tokens) - len(spelled)
    kept = list(range(first, len(tokens))) if tokenized else _balanced(tokens, first)
    shown = [*tokens[1:first], *(tokens[index] for index in kept)]
    text, spans = prompt.rstrip(), []
    starts_sentence = not any(token[0].isalnum() for token in tokens[1:first])
    for position, index in enumerate(kept, start=first - 1):
        word = spelled[index - first]
        if tokenized:
            text += " " * bool(text)
        else:
            text += " " * (space_between(shown, position) if position else needs_space(text))
            opens_speech = (
                position > 1 and tokens[index - 1] in "“«" and shown[position - 2] in ",:"
            )
            word = plain(capitalize(word) if starts_sentence or opens_speech else word)
            starts_sentence = word == "." == tokens[index] or (
                starts_sentence and not word[0].isalnum()
            )
        spans.append((len(text), len(text) + len(word), index))
        text += word
    return (text if tokenized else text + _closing(shown)), spans


def _balanced(tokens: Sequence[str], first: int) -> list[int]:
    """The indices from `first` on, without marks that close nothing or dangle at the end."""
    kept: list[int] = []
    expected = _unclosed(tokens[:first])
    for index in range(first, len(tokens)):
        token = tokens[index]
        follows_mark = not kept or tokens[kept[-1]] in _DANGLING
        if token in CLOSERS:
            if expected[-1:] != [token]:
                continue
            expected.pop()
            if kept and tokens[kept[-1]] in QUOTE_PAIRS:  # nothing in between
                kept.pop()
                continue
        elif token in QUOTE_PAIRS:
            if QUOTE_PAIRS[token] in expected:
                continue
            expected.append(QUOTE_PAIRS[token])
        elif (token in ",;:-" or token in STOPS) and follows_mark and (kept or first == 1):
            if token in STOPS and kept and tokens[kept[-1]] not in QUOTE_PAIRS:
                kept[-1] = index
            continue
        kept.append(index)
    while kept and tokens[kept[-1]] in _DANGLING:
        kept.pop()
    return kept


def _unclosed(tokens: Sequence[str]) -> list[str]:
    expected: list[str] = []
    for token in tokens:
        if token in QUOTE_PAIRS:
            expected.append(QUOTE_PAIRS[token])
        elif expected[-1:] == [token]:
            expected.pop()
    return expected


def _closing(tokens: Sequence[str]) -> str:
    last = next((token for token in reversed(tokens) if token not in CLOSERS), ".")
    stop = "" if last in STOPS or last == ABBREVIATION_DOT else "."
    return stop + plain("".join(reversed(_unclosed(tokens))))
