"""A sentence with the probability of each of its tokens, whether generated or typed in."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import islice

from lm.arrays import Floats
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.explanation import OWN_SOURCE, Explanation, SourceExplanation
from lm.model.backoff import ZERO
from lm.model.ngram_model import Model
from lm.model.scoring import score_sentences
from lm.text.forgotten import holds_forgotten
from lm.text.lines import BREAK
from lm.text.spacing import plain
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import UNKNOWN, Vocabulary


@dataclass(frozen=True, slots=True)
class TokenScore:
    """One token of a sentence."""

    start: int  # offsets into the sentence's text
    end: int
    index: int  # into the sentence's tokens
    probability: float
    order: int  # the highest order that had seen it there, or 0


@dataclass(frozen=True)
class Sentence:
    text: str
    tokens: tuple[str, ...] = field(repr=False)  # as the model saw them, from <s> on
    scored: tuple[TokenScore, ...] = field(repr=False)  # without the prompt or an added mark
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


def opening_tokens(tokenizer: Tokenizer, text: str) -> list[str]:
    """<s>, and the tokens of the text's last sentence if that is unfinished."""
    # A word added at the end joins that sentence, or else begins the next.
    extended = f"{text.rstrip()} X" if tokenizer.gap else f"{text}X"
    return ["<s>", *map(tokenizer.fold, split_sentences(tokenizer.forms(extended))[-1][:-1])]


def likeliest_tokens(
    vocabulary: Vocabulary, shares: Floats, k: int, without: Collection[str] = ()
) -> list[tuple[str, float]]:
    """Of a distribution, with marks and </s>. <unk> is no one token, and is left out."""
    ranked = (-shares).argsort(kind="stable")[: int((shares > ZERO).sum())]
    pairs = ((vocabulary[token], shares.item(token)) for token in map(int, ranked) if token)
    return list(islice((x for x in pairs if not holds_forgotten(x[0], without)), max(k, 0)))


def score_text(ngrams: Ngrams, model: Model, text: str, with_end: bool = False) -> list[Sentence]:
    """Each sentence of a short text, with the probability of each token, and perhaps of </s>."""
    tokenizer, sentences = ngrams.tokenizer, []
    with_end &= model.table.conventions.sentence_marks
    for forms in filter(None, split_sentences(tokenizer.forms(text))):
        tokens = ("<s>", *map(tokenizer.fold, forms), *["</s>"] * with_end)
        probabilities, orders = (x.tolist() for x in score_sentences(model, ngrams.ids(tokens)))
        written, scored = "", []
        for at, form in enumerate(forms, start=1):
            written += tokenizer.gap * (bool(written) and (tokenizer.tokenized or form[0] == " "))
            start = len(written)
            written += form if tokenizer.tokenized else plain(form.lstrip(" "))
            scored.append(TokenScore(start, len(written), at, probabilities[at], orders[at]))
        if with_end:
            start, written, at = len(written) + 1, f"{written} </s>", len(tokens) - 1
            scored.append(TokenScore(start, len(written), at, probabilities[at], orders[at]))
        sentences.append(Sentence(written, tokens, tuple(scored)))
    if not sentences:
        raise PredictorError("The sentence has no words.")
    return sentences


def explain_token(
    ngrams: Ngrams, model: Model, sentence: Sentence, token_score: TokenScore
) -> Explanation:
    """Why the n-gram model gave one token of a sentence its probability."""
    names = sentence.tokens[: token_score.index + 1]
    first = len(names) - 1 - names[::-1].index("<s>")  # a paragraph has several
    names = names[first + (not model.table.conventions.sentence_marks) :][-model.order :]
    *context, word = map(ngrams.vocabulary.id, names)
    levels = model.path(context).explain(word, names[:-1])
    probability = sum(level.contribution for level in levels)
    return Explanation(
        word=sentence.text[token_score.start : token_score.end],
        token=names[-1],
        probability=probability,
        context=names[:-1],
        method=model.method.name,
        is_probability=model.method.is_probability,
        known=word != UNKNOWN,
        sources=(SourceExplanation(OWN_SOURCE, 1.0, probability, probability, levels),),
        before=sentence.text[: token_score.start],
    )
