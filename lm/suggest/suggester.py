"""Turns the mixture's prediction into offers for one document, and explains them."""

import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import partial

import numpy as np

from lm.arrays import Floats, Ints
from lm.errors import PredictorError
from lm.explanation import Explanation
from lm.mixture.document import DocumentModel, NextToken
from lm.mixture.engine import Engine
from lm.mixture.history import OpenVocabulary
from lm.suggest.corrections import Corrector
from lm.suggest.offer import Offer
from lm.suggest.truecasing import Truecaser, opens_sentence
from lm.suggest.wrong_layout import with_layout_corrections
from lm.text.chunks import CLOSERS, STOPS
from lm.text.lines import BREAK
from lm.text.matching import may_begin
from lm.text.spacing import join, needs_space
from lm.text.vocabulary import KEY_BYTES, SPECIAL_TOKENS, UNKNOWN

__all__ = ["Offer", "Suggester"]

PHRASE_CERTAINTY = 0.5  # of each further word
PHRASE_WORDS = 5
_NAME_CANDIDATES = 100
_TRAILING = frozenset({*",;:", *CLOSERS, *STOPS})


class Suggester:
    """Keeps its work from call to call, so that following a typist is cheap.

    Use each from one thread at a time. Several may share an engine across threads.
    """

    def __init__(self, engine: Engine, forgotten: Collection[str] = ()) -> None:
        self.engine = engine
        self.model, self.lexicon, self.own = engine.own.model, engine.lexicon, engine.own
        self.tokenizer, casing = engine.ngrams.tokenizer, engine.ngrams.casing
        self.truecaser = Truecaser(casing, engine.lexicon) if casing else None
        self.forgotten = forgotten
        self.corrector = Corrector(engine, self.truecaser, forgotten)
        self.document = DocumentModel(engine)

    @property
    def words(self) -> OpenVocabulary:
        return self.document.words

    def suggest(self, text: str, k: int = 5, after: str = "") -> list[Offer]:
        with self.engine.lock:
            offers = self._suggest(text, k, after)
            if self.tokenizer.tokenized:
                return offers
            complete = partial(self._suggest, after=after)
            return with_layout_corrections(text, offers, k, complete, bool(self.engine.auxiliary))

    def _suggest(self, text: str, k: int, after: str) -> list[Offer]:
        typed = self.tokenizer.typed(text)
        before = text[: len(text) - len(typed)]
        if k < 1 or (typed and before[-1:].isdigit()):  # format 1 has no word with a digit
            return []
        at = self.document.predict(before, typed, after, bool(typed))
        letters = typed if self.tokenizer.tokenized else unicodedata.normalize("NFC", typed)
        offers = self._completions(at, typed, letters, k)
        return self.corrector.with_corrections(at, typed, letters, offers, k)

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
        with self.engine.lock:
            if self.truecaser and (token in _TRAILING or token == "</s>"):
                # A comma stands in for the mark, so that the sentence is not taken to be over.
                mixed = self.document.predict_last(before.rstrip() + ",", after).mixed
            else:
                mixed = self.document.predict(before, word, after, is_begun).mixed
            word_id = self.words.id(token)
            if word_id >= self.words.size and not mixed.probability(word_id):
                word_id = UNKNOWN  # the document had it once, but no longer
            sources, names = mixed.explain(word_id), mixed.context.names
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
        text = " ".join([*tokens, ""]) if self.tokenizer.tokenized else join(tokens)
        with self.engine.lock:
            at = self.document.predict(text, "", "")
            probabilities = at.top_k.of_tokens(slice(0, self.words.size))
            probabilities[UNKNOWN] = at.mixed.probability(UNKNOWN)
        return probabilities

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

    def _completions(self, at: NextToken, typed: str, letters: str, k: int) -> list[Offer]:
        context, is_mixed = at.mixed.context, bool(self.engine.auxiliary)
        chosen: list[tuple[int, Offer]] = []
        finished = None
        for word, probability in self._matches(at, letters, k + 2):
            spelled = (
                self.truecaser.spell(word, context, letters) if self.truecaser else self.words[word]
            )
            if is_mixed and spelled == letters.replace("’", "'"):
                # Already typed in full, so it saves nothing: it only fills a spare place.
                finished = len(chosen), (word, Offer(spelled, probability, typed))
            elif not (is_mixed and self.corrector.is_slip(at, word, [w for w, _ in chosen])):
                chosen.append((word, Offer(spelled, probability, typed)))
            if len(chosen) == k:
                break
        if finished and len(chosen) < k:
            chosen.insert(*finished)
        return [offer for _, offer in chosen]

    def _matches(self, at: NextToken, letters: str, batch: int) -> Iterator[tuple[int, float]]:
        """The words that `letters` may begin, best first."""
        key = self.lexicon.vocabulary.key(letters)
        starts, ends = self.lexicon.vocabulary.prefix_ranges([key])
        new_words = self.words.new_words(key)
        is_plain = self.truecaser and key == letters.lower() and len(key.encode()) <= KEY_BYTES
        # A capital in mid-sentence says that a name is coming.
        wants_name = (
            letters.istitle()
            and bool(self.engine.auxiliary)
            and not opens_sentence(at.mixed.context)
        )
        begins = may_begin if self.truecaser else str.startswith
        count, done = _NAME_CANDIDATES if wants_name and self.truecaser else batch, 0
        while True:
            words, probabilities = at.top_k.top(starts.item(), ends.item(), new_words, count)
            words, probabilities = words[done:], probabilities[done:]
            if wants_name and self.truecaser:
                likelihood = self.truecaser.capital_shares(words, at.mixed.context)
                words, probabilities = _best_first(words, probabilities, likelihood)
            for word, probability in zip(words.tolist(), probabilities.tolist(), strict=True):
                token = self.words[word]
                if token.lower() not in self.forgotten and (is_plain or begins(token, letters)):
                    yield word, probability
            if done + len(words) < count:
                return
            count, done = count * 8, count


def _best_first(words: Ints, probabilities: Floats, factors: Floats | float) -> tuple[Ints, Floats]:
    order = np.argsort(-probabilities * factors, kind="stable")
    return words[order], probabilities[order]
