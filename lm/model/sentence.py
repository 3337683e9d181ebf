"""A sentence whose every token can be asked about: generated, or typed in for a closer look."""

from collections.abc import Sequence
from dataclasses import dataclass

from lm.counts.casing import capitalize
from lm.counts.ngrams import Ngrams
from lm.counts.tables import sentence_depths
from lm.errors import PredictorError
from lm.explanation import OWN_SOURCE, Explanation, SourceExplanation
from lm.model.ngram_model import Model
from lm.model.scoring import score
from lm.text.chunks import ABBREVIATION_DOT, CLOSERS, DASH, QUOTE_PAIRS, STOPS
from lm.text.lines import BREAK
from lm.text.spacing import needs_space, plain, space_between
from lm.text.vocabulary import UNKNOWN

_DANGLING = frozenset({*",;:-", DASH, *QUOTE_PAIRS})


@dataclass(frozen=True, slots=True)
class Piece:
    """One token of a sentence."""

    start: int
    end: int  # where it stands in the sentence's text
    index: int  # and among the sentence's tokens
    probability: float
    order: int  # the highest order that had seen it there, or 0


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: tuple[str, ...]  # as the model saw them, from <s> on
    pieces: tuple[Piece, ...]  # a prompt, and a mark added to close the sentence, have none
    is_copy: bool = False  # of a sentence in the training text


def split_sentences(forms: list[str]) -> list[list[str]]:
    """The forms of each sentence; the last is the unfinished one, and may be empty."""
    sentences: list[list[str]] = [[]]
    for form in forms:
        if form == BREAK:
            sentences.append([])
        else:
            sentences[-1].append(form)
    return sentences


def score_text(ngrams: Ngrams, model: Model, text: str) -> list[Sentence]:
    """Each sentence of a short text, with the probability of each token."""
    tokenizer, sentences = ngrams.tokenizer, []
    for forms in filter(None, split_sentences(tokenizer.forms(text))):
        tokens = ["<s>", *map(tokenizer.fold, forms)]
        ids = ngrams.vocabulary.ids(tokens)
        scores = score(model, ids, sentence_depths(ids))
        written, pieces = "", []
        for index, form in enumerate(forms, start=1):
            written += " " * (bool(written) and (tokenizer.tokenized or form[0] == " "))
            start = len(written)
            written += form if tokenizer.tokenized else plain(form.lstrip(" "))
            probability, order = scores.probabilities.item(index), scores.matched.item(index)
            pieces.append(Piece(start, len(written), index, probability, order))
        sentences.append(Sentence(written, tuple(tokens), tuple(pieces)))
    if not sentences:
        raise PredictorError("The sentence has no words.")
    return sentences


def explain_piece(ngrams: Ngrams, model: Model, sentence: Sentence, piece: Piece) -> Explanation:
    """Why the n-gram model gave one token of a sentence its probability."""
    names = sentence.tokens[: piece.index + 1][-model.order :]
    *context, word = map(ngrams.vocabulary.id, names)
    levels = model.path(context).explain(word, names[:-1])
    probability = sum(level.contribution for level in levels)
    return Explanation(
        word=sentence.text[piece.start : piece.end],
        token=names[-1],
        probability=probability,
        context=names[:-1],
        method=model.method.name,
        is_probability=model.method.is_probability,
        known=word != UNKNOWN,
        sources=(SourceExplanation(OWN_SOURCE, 1.0, probability, probability, levels),),
    )


def write_out(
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
