"""From the text before the cursor to offers, and to the reasons for them."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.explanation import Explanation
from lm.mixture.history import MAX_NEW_WORDS, History, IncrementalReader, OpenVocabulary
from lm.mixture.interpolation import MixedPrediction, Mixture
from lm.mixture.lexicon import Lexicon
from lm.mixture.sources.ngram import NgramSource
from lm.mixture.sources.source import Source
from lm.mixture.top_k import TopK
from lm.mixture.window import AFTER_CURSOR, STEP, WINDOW
from lm.model.backoff import ZERO
from lm.model.ngram_model import Model
from lm.suggest import typos
from lm.suggest.truecasing import Truecaser, opens_sentence
from lm.text.chunks import CLOSERS, STOPS
from lm.text.lines import BREAK
from lm.text.spacing import join, needs_space
from lm.text.vocabulary import KEY_BYTES, SPECIAL_TOKENS, UNKNOWN, match_key

PHRASE_CERTAINTY = 0.5  # of each further word
PHRASE_WORDS = 5
_NAME_CANDIDATES = 100
_SLIP_RARITY = 5
_TRAILING = frozenset({*",;:", *CLOSERS, *STOPS})


@dataclass(frozen=True)
class Offer:
    word: str  # whole, and cased for its place
    probability: float  # P(word | the words before it)
    typed: str = ""  # the letters before the cursor that it replaces
    is_correction: bool = False  # it does not begin with them, even without accents and case


class Suggester:
    """Keeps its work from call to call, so that following a typist is cheap. Not thread-safe."""

    def __init__(
        self,
        ngrams: Ngrams,
        model: Model,
        lexicon: Lexicon | None = None,
        sources: Sequence[Source] = (),
        forgotten: Collection[str] = (),
    ) -> None:
        """Without a lexicon and its sources, the n-gram model answers alone."""
        self.model = model
        self.tokenizer = ngrams.tokenizer
        self.lexicon = lexicon = lexicon or Lexicon.of_model(ngrams)
        self.sources = sources or [NgramSource(model, lexicon.from_model, lexicon)]
        assert isinstance(self.sources[0], NgramSource)
        self.own = self.sources[0]
        self.truecaser = Truecaser(ngrams.casing, lexicon, self.own) if ngrams.casing else None
        self.forgotten = forgotten
        self._top_k = TopK(lexicon.vocabulary)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.words = OpenVocabulary(self.lexicon.vocabulary, self.tokenizer)
        self._document, self._later = IncrementalReader(self.words), IncrementalReader(self.words)
        counted = self.model.unigram_level.followers.counts.sum() if self.model.is_counted else 0
        self.mixture = Mixture(self.sources, self.lexicon, int(counted))
        self._read = ("", "")
        self._blend: MixedPrediction | None = None
        self._blend_length = 0

    def suggest(self, text: str, k: int = 5, after: str = "") -> list[Offer]:
        typed = self.tokenizer.typed(text)
        before = text[: len(text) - len(typed)]
        if k < 1 or (typed and before[-1:].isdigit()):
            return []
        blend = self._blend_at(before, typed, after, bool(typed))
        letters = typed if self.tokenizer.tokenized else unicodedata.normalize("NFC", typed)
        offers = self._completions(blend, typed, letters, k)
        if len(offers) < k and self.truecaser and not letters.endswith(("'", "’")):
            key = match_key(letters)
            if any(match_key(offer.word) == key for offer in offers):  # a word, so no typo
                return offers
            words = typos.corrections(self.lexicon.vocabulary, key)
            offers += islice(self._corrections(blend, words, typed), k - len(offers))
        return offers

    def phrase(self, text: str, offer: Offer, after: str = "") -> list[str]:
        """The words that are near certain to follow once `offer` is taken."""
        text = self.accepted(text, offer)
        words = [offer.word]
        while len(words) <= PHRASE_WORDS:
            best = self.suggest(f"{text} ", 1, after)
            if not best or best[0].probability < PHRASE_CERTAINTY or best[0].word in words[-3:]:
                break
            words.append(best[0].word)
            text += f" {best[0].word}"
        return words[1:]

    def accepted(self, text: str, offer: Offer) -> str:
        """`text` with the offer taken."""
        before = text[: len(text) - len(offer.typed)]
        return before + " " * (not offer.typed and needs_space(before)) + offer.word

    def explain(
        self, before: str, word: str, after: str = "", is_begun: bool = False
    ) -> Explanation:
        """Why `word` has its probability as the next token after `before`.

        `is_begun` says that its first letters follow `before` at once, with no space to be added.
        """
        token = self.token(before, word)
        if self.truecaser and (token in _TRAILING or token == "</s>"):
            blend = self._read_up_to(before.rstrip() + ",", after)  # the sentence is not over
        else:
            blend = self._blend_at(before, word, after, is_begun)
        word_id = self.words.id(token)
        if word_id >= self.words.size and not blend.probability(word_id):
            word_id = UNKNOWN  # the document had it once, but no longer
        sources, names = blend.explain(word_id), blend.context.names
        return Explanation(
            word=word,
            token=token,
            probability=sum(source.contribution for source in sources),
            context=tuple(names[max(0, len(names) - self.model.order + 1) :]),
            method=self.model.method.name,
            is_probability=self.model.method.is_probability,
            known=word_id != UNKNOWN,
            sources=sources,
        )

    def distribution(self, tokens: Sequence[str]) -> Floats:
        """The probability of each token of the lexicon, after the first tokens of a sentence."""
        self._blend_at(
            " ".join([*tokens, ""]) if self.tokenizer.tokenized else join(tokens), "", ""
        )
        return self._top_k.of_tokens(slice(0, self.words.size))

    def token(self, before: str, word: str) -> str:
        """The one token that `word` is after `before`."""
        if word in SPECIAL_TOKENS:
            return word
        closes = word in ('"', "'") and not self.tokenizer.tokenized and before[-1:].strip()
        forms = [
            form for form in self.tokenizer.forms(f"x{word}" if closes else word) if form != BREAK
        ]
        forms = forms[1:] if closes else forms
        if len(forms) != 1:
            raise PredictorError(f"Ask about one word or mark; {word!r} is {len(forms)} tokens.")
        return self.tokenizer.fold(forms[0])

    def _blend_at(
        self, before: str, word: str, after: str, is_begun: bool = False
    ) -> MixedPrediction:
        # Whether a sentence ends at the cursor may hang on the case of the next word, so a letter
        # stands in for it. Between two words it can't, and then one reading serves every key.
        between_words = before[-1:] == " " and (before[-2:-1].isalpha() or before[-2:-1] == ",")
        stand_in = "x" if word[:1].islower() and not between_words else "X"
        if not is_begun and (self.tokenizer.tokenized or needs_space(before)):
            stand_in = f" {stand_in}"
        return self._read_up_to(before + stand_in, after)

    def _read_up_to(self, text: str, after: str) -> MixedPrediction:
        """The mixture in the place of the last token of `text`."""
        after = after[:AFTER_CURSOR] if len(self.sources) > 1 else ""
        if self._blend is not None and self._read == (text, after):
            return self._blend
        if len(self.words.new) > MAX_NEW_WORDS - 2 * (WINDOW + STEP):
            self._start_afresh()
        history, unchanged = self._document.read(text, drop_last=True)
        same = unchanged == len(history) == self._blend_length and after == self._read[1]
        if self._blend is None or not same:
            self._blend = self.mixture.blend(
                self.words, history, unchanged, self._read_later(after)
            )
            self._blend_length = len(history)
            self._top_k.load(self._blend)
        self._read = text, after
        return self._blend

    def _read_later(self, after: str) -> History | None:
        # From the next space on, as the rest of the word at the cursor is no word.
        rest = after[len(after.split(maxsplit=1)[0]) :] if after[:1].strip() else after
        return self._later.read(rest)[0] if rest.strip() else None

    def _completions(self, blend: MixedPrediction, typed: str, letters: str, k: int) -> list[Offer]:
        context, is_mixed = blend.context, len(self.sources) > 1
        chosen: list[tuple[int, Offer]] = []
        finished = None
        for word, probability in self._matches(blend, letters, k + 2):
            spelled = (
                self.truecaser.spell(word, context, letters) if self.truecaser else self.words[word]
            )
            if is_mixed and spelled == letters.replace("’", "'"):
                # Already typed in full, so it saves nothing: it only fills a spare place.
                finished = len(chosen), (word, Offer(spelled, probability, typed))
            elif not (is_mixed and self._is_slip(word, [other for other, _ in chosen])):
                chosen.append((word, Offer(spelled, probability, typed)))
            if len(chosen) == k:
                break
        if finished and len(chosen) < k:
            chosen.insert(*finished)
        return [offer for _, offer in chosen]

    def _matches(
        self, blend: MixedPrediction, letters: str, batch: int
    ) -> Iterator[tuple[int, float]]:
        """The words that `letters` may begin, best first."""
        key = match_key(letters)
        starts, ends = self.lexicon.vocabulary.prefix_ranges([key])
        new_words = self.words.new_words(key)
        is_plain = self.truecaser and key == letters.lower() and len(key.encode()) <= KEY_BYTES
        # A capital in mid-sentence says that a name is coming.
        wants_name = (
            letters.istitle() and len(self.sources) > 1 and not opens_sentence(blend.context)
        )
        begins = typos.may_begin if self.truecaser else str.startswith
        count, done = _NAME_CANDIDATES if wants_name and self.truecaser else batch, 0
        while True:
            words, probabilities = self._top_k.top(starts.item(), ends.item(), new_words, count)
            words, probabilities = words[done:], probabilities[done:]
            if wants_name and self.truecaser:
                likelihood = self.truecaser.capital_shares(words, blend.context)
                words, probabilities = _best_first(words, probabilities, likelihood)
            for word, probability in zip(words.tolist(), probabilities.tolist(), strict=True):
                token = self.words[word]
                if token.lower() not in self.forgotten and (is_plain or begins(token, letters)):
                    yield word, probability
            if done + len(words) < count:
                return
            count, done = count * 8, count

    def _corrections(self, blend: MixedPrediction, words: Ints, typed: str) -> Iterator[Offer]:
        assert self.truecaser
        words, probabilities = _best_first(words, self._top_k.probabilities(words), 1.0)
        for word, probability in zip(words.tolist(), probabilities.tolist(), strict=True):
            if probability > ZERO and self.words[word] not in self.forgotten:
                spelled = self.truecaser.spell(word, blend.context, typed)
                yield Offer(spelled, probability, typed, is_correction=True)

    def _is_slip(self, word: int, offered: list[int]) -> bool:
        """Whether `word` is a typo, learned from the user's own text, of a word already offered."""
        return not self.lexicon.is_general(word) and any(
            self.lexicon.is_general(other)
            and typos.is_slip(self.words[word], self.words[other])
            and 0 < self.own.uses(word) * _SLIP_RARITY <= self.own.uses(other)
            for other in offered
        )


def _best_first(words: Ints, probabilities: Floats, factors: Floats | float) -> tuple[Ints, Floats]:
    order = np.argsort(-probabilities * factors, kind="stable")
    return words[order], probabilities[order]
