"""Writes drawn tokens out as a sentence, with spaces, capitals and balanced quotes."""

from collections.abc import Sequence
from typing import TypeAlias

from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.case import capitalize
from lm.text.chunks import CLOSERS, DASH, QUOTE_PAIRS, STOPS
from lm.text.spacing import needs_space, plain, space_between
from lm.text.tokenizer import Tokenizer

Places: TypeAlias = list[tuple[int, int, int]]  # of tokens in a text: start, end and index
_OPEN, _CLOSE = "“”"  # guillemets and brackets are not supplied: where they belong is less plain
_FOLLOW_WORDS = frozenset({*",;:-", ABBREVIATION_DOT})
_DANGLING = frozenset({*",;:-", DASH, *QUOTE_PAIRS})


def detokenize(
    prompt: str, tokens: list[str], spelled: list[str], tokenizer: Tokenizer, mend: bool = True
) -> tuple[str, Places]:
    """The text of a sentence, and the place of each drawn token in it.

    `tokens` is <s>, the prompt's last sentence and what was drawn; `spelled` is the last part.
    With `mend`, stray marks are dropped and missing ones added.
    """
    tokenized = tokenizer.tokenized
    first, mend = len(tokens) - len(spelled), mend and not tokenized
    kept = _balanced(tokens, first) if mend else list(range(first, len(tokens)))
    shown = [*tokens[1:first], *(tokens[index] for index in kept)]
    text, spans = prompt.rstrip(tokenizer.gap), []
    starts_sentence = not any(token[0].isalnum() for token in tokens[1:first])
    for position, index in enumerate(kept, start=first - 1):
        word = spelled[index - first]
        if tokenized:
            text, word = text + tokenizer.gap * bool(text), tokenizer.written(word)
        else:
            is_spaced = space_between(shown, position) if position else needs_space(text)
            text += " " * is_spaced
            is_quoted = position > 1 and tokens[index - 1] in "“«" and shown[position - 2] in ",:"
            if starts_sentence or is_quoted:
                word = capitalize(word, tokenizer.language)
            word, is_stop = plain(word), tokens[index] == "."
            starts_sentence = is_stop or (starts_sentence and not word[0].isalnum())
        spans.append((len(text), len(text) + len(word), index))
        text += word
    if mend:
        text += _stop(shown) + plain("".join(reversed(unclosed(shown))))
    return text, spans


def as_written(
    prompt: str, opening: Sequence[str], forms: list[str], spaced: list[bool], tokenizer: Tokenizer
) -> tuple[str, Places]:
    """`detokenize` for forms of the training text, which bring their own capitals and spaces.

    `opening` is <s> and the prompt's last sentence. No form is dropped.
    """
    tokenized = tokenizer.tokenized
    before, after = ("", "") if tokenized else missing_quotes(opening[1:], forms) or ("", "")
    text, spans = prompt, []
    if len(opening) == 1:
        text += " " * bool(text) + plain(before)
    is_apart = space_between([*opening[1:], forms[0]], len(opening) - 1)
    spaced = [spaced[0] and (is_apart or (tokenized and len(opening) > 1)), *spaced[1:]]
    starts_sentence = not any(token[0].isalnum() for token in opening[1:])
    previous = opening[-1] if len(opening) > 1 else ""
    for index, (form, is_spaced) in enumerate(zip(forms, spaced, strict=True), len(opening)):
        if DASH in (form, previous) and not text[-1:].isdigit() and previous not in QUOTE_PAIRS:
            # Texts space their dashes in many ways. A range of numbers keeps its own.
            is_range = previous == DASH and text[-2:-1].isdigit()
            is_spaced = is_spaced or bool(previous and form not in CLOSERS and not is_range)
        previous = form
        if form[0].isalnum():
            is_spaced = is_spaced or text[-1:].isalnum()  # an underscore may have stood between
            if starts_sentence and not tokenized:
                form, starts_sentence = capitalize(form, tokenizer.language), False
        word = form if tokenized or form.isalnum() else plain(form)
        text += " " * is_spaced + word
        spans.append((len(text) - len(word), len(text), index))
    return (text if tokenized else text + _stop(forms) + plain(after)), spans


def unclosed(tokens: Sequence[str]) -> list[str]:
    """The closing marks that `tokens` still owes, the outermost first."""
    expected: list[str] = []
    for token in tokens:
        if token in QUOTE_PAIRS:
            expected.append(QUOTE_PAIRS[token])
        elif expected[-1:] == [token]:
            expected.pop()
    return expected


def missing_quotes(prompt: Sequence[str], drawn: Sequence[str]) -> tuple[str, str] | None:
    """The marks to put around a sentence from the middle of a speech, or None if none will do."""
    owed = unclosed(prompt)
    before, expected, is_first = "", list(owed), not prompt
    for token in drawn:
        if token in QUOTE_PAIRS:
            if QUOTE_PAIRS[token] in expected:
                return None
            expected.append(QUOTE_PAIRS[token])
        elif token not in CLOSERS:
            continue
        elif expected[-1:] == [token]:
            expected.pop()
        elif is_first and token == _CLOSE:
            before = _OPEN
        else:
            return None
        is_first = False
    return (before, "".join(reversed(expected))) if {*expected} <= {*owed, _CLOSE} else None


def _balanced(tokens: Sequence[str], first: int) -> list[int]:
    """The indices from `first` on, without marks that close nothing or dangle at the end."""
    kept: list[int] = []
    expected = unclosed(tokens[:first])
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
        elif (token in _FOLLOW_WORDS or token in STOPS) and follows_mark and (kept or first == 1):
            if token in STOPS and kept and tokens[kept[-1]] not in QUOTE_PAIRS:
                while kept and tokens[kept[-1]] in _DANGLING - set(QUOTE_PAIRS):
                    kept.pop()
                kept.append(index)
            continue
        kept.append(index)
    while kept and tokens[kept[-1]] in _DANGLING:
        kept.pop()
    return kept


def _stop(tokens: Sequence[str]) -> str:
    last = next((token for token in reversed(tokens) if token not in CLOSERS), ".")
    return "" if last in STOPS or last == ABBREVIATION_DOT else "."
