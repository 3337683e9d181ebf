"""The counts and the network side by side: on each word of a text, and on what comes next.

The figures are those of `explain`: the mixture without the network, and the network as a source.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from lm.arrays import Floats
from lm.errors import PredictorError
from lm.mixture.top_k import DenseTopK
from lm.model.sentence import split_sentences
from lm.progress import Progress, silent
from lm.suggest.suggester import Offer, Suggester
from lm.text.forgotten import holds_forgotten
from lm.text.matching import match_key
from lm.text.spacing import plain
from lm.text.tokenizer import Tokenizer
from lm.text.vocabulary import UNKNOWN

if TYPE_CHECKING:
    from lm.neural.source import NeuralPrediction

MOST_WORDS = 200
SIDES = "counts", "network"

_FORMS = 4  # spare candidates for a forgotten word, with its possessive and compounds


@dataclass(frozen=True)
class WordOutcome:
    probability: float | None  # None for a word that no source knows
    bits: float | None
    guess: str  # the likeliest word in that place
    is_guessed: bool


@dataclass(frozen=True)
class ComparedWord:
    word: str
    counts: WordOutcome
    network: WordOutcome


@dataclass(frozen=True)
class Total:
    """Over the words that both sides score."""

    words: int
    bits: float
    guessed: int


@dataclass(frozen=True)
class SideBySide:
    text: str
    words: tuple[ComparedWord, ...]
    counts: Total
    network: Total


def compare_words(suggester: Suggester, text: str, progress: Progress = silent) -> SideBySide:
    """Marks and numbers are read as context, but not scored."""
    places = list(_places(suggester.tokenizer, text))
    if not places:
        raise PredictorError("The sentence has no words.")
    words: list[ComparedWord] = []
    for before, word in places:
        progress("Asking the network", len(words) / len(places))
        words.append(ComparedWord(word, *_Distributions(suggester, before, word, True).scores()))
    counts, network = [word.counts for word in words], [word.network for word in words]
    return SideBySide(text, tuple(words), _total(counts), _total(network))


def top_words(suggester: Suggester, text: str, k: int) -> dict[str, list[Offer]]:
    """Letters at the end of `text` are the start of the word."""
    typed = suggester.tokenizer.typed(text)
    place = _Distributions(suggester, text[: len(text) - len(typed)], typed, bool(typed))
    return {name: place.best(side, typed, k) for name, side in zip(SIDES, place.sides, strict=True)}


def _places(tokenizer: Tokenizer, text: str) -> Iterator[tuple[str, str]]:
    """Each word, after the text before it."""
    before, words = "", 0
    for forms in split_sentences(tokenizer.forms(text)):
        for index, form in enumerate(forms):
            before += " " * (bool(before) and (index == 0 or form[0] == " "))
            written = plain(form.lstrip(" "))
            if tokenizer.is_word(tokenizer.fold(form)):
                if (words := words + 1) > MOST_WORDS:
                    raise PredictorError(f"The network is compared on {MOST_WORDS} words at most.")
                yield before, written
            before += written


def _total(scores: list[WordOutcome]) -> Total:
    bits = [score.bits for score in scores if score.bits is not None]
    return Total(len(bits), sum(bits), sum(score.is_guessed for score in scores))


class _Distributions:
    """Both distributions for one place in a text. They hold until the suggester is asked again."""

    def __init__(self, suggester: Suggester, before: str, word: str, is_begun: bool) -> None:
        self.suggester, self.token = suggester, suggester.tokenizer.fold(word) if word else ""
        self.completer, language = suggester.completer(before, word)
        with self.completer.engine.lock:
            mixed = self.completer.predict(before, word, "", is_begun, language).mixed
        suggester.rescoring.require_source()
        neural = cast("NeuralPrediction", mixed.parts[-1][2])
        self.context, self.is_word = mixed.context, neural.groups.is_word
        self.sides = neural.counts, neural.probabilities()

    def scores(self) -> Iterator[WordOutcome]:
        word = self.context.words.id(self.token)
        is_known = word != UNKNOWN and all(word < len(side) and side[word] for side in self.sides)
        for side in self.sides:
            guess = next((offer.word for offer in self.best(side, "", 1)), "")
            if is_known:
                is_guessed = bool(guess) and self.suggester.tokenizer.fold(guess) == self.token
                yield WordOutcome(side.item(word), -math.log2(side[word]), guess, is_guessed)
            else:
                yield WordOutcome(None, None, guess, False)

    def best(self, side: Floats, typed: str, k: int) -> list[Offer]:
        words, forgotten = self.context.words, self.suggester.forgotten
        key = match_key(typed)
        start, end = words.vocabulary.prefix_range(key)
        ids, probabilities = DenseTopK(side, self.is_word).top(
            start, end, words.new_words(key), k + _FORMS * len(forgotten)
        )
        return [
            Offer(self._spell(word, typed), probability, typed)
            for word, probability in zip(ids.tolist(), probabilities.tolist(), strict=True)
            if not holds_forgotten(words[word], forgotten)
        ][:k]

    def _spell(self, word: int, typed: str) -> str:
        truecaser = self.completer.truecaser
        return truecaser.spell(word, self.context, typed) if truecaser else self.context.words[word]


@dataclass(frozen=True)
class Example:
    title: str
    sentence: str
    word: str  # the one to look at
    look_at: str  # says nothing of the figures, which differ from model to model


EXAMPLES = (
    Example(
        "A long-range dependency",
        "The keys to the cabinet in the old kitchen are lost.",
        "are",
        "Look at “are”. It agrees with “keys”, eight words back: out of an n-gram's sight, but "
        "not of a network's.",
    ),
    Example(
        "A similar word in a new place",
        "I ate a ripe peach, and she ate a ripe plum.",
        "plum",
        "Look at “plum”. Counting “ripe peach” adds nothing to “ripe plum”, but a network can "
        "learn that the two fruits are alike.",
    ),
)


def compare_examples(
    suggester: Suggester, progress: Progress = silent
) -> list[tuple[Example, SideBySide]]:
    return [(one, compare_words(suggester, one.sentence, progress)) for one in EXAMPLES]
