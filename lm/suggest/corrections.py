"""A noisy-channel corrector: it ranks words by P(word | context) * P(typed | word).

A completion needs no error, so its second factor is 1, and both kinds of offer share one scale.
"""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import islice

import numpy as np

from lm.arrays import Floats, Ints, ranges
from lm.mixture.document import NextToken
from lm.mixture.engine import Engine
from lm.model.backoff import ZERO
from lm.suggest import error_model
from lm.suggest.keyboards import keyboard_for
from lm.suggest.learned_typos import LearnedTypos
from lm.suggest.offer import Offer
from lm.suggest.truecasing import Truecaser, opens_sentence
from lm.text.forgotten import holds_forgotten
from lm.text.matching import match_key
from lm.text.vocabulary import KEY_BYTES, UNKNOWN
from lm.weak import weakly

_SHORTEST = 2
_SHORTEST_PREFIX = 4  # one edit turns anything shorter into the beginning of too many words
_SHORTEST_TWICE = 5  # letters; two edits turn fewer into nearly anything
_VOWELS, _VOWELS_LEFT_OUT, _MOST_SKELETONS = "aeiouyаеиоуыэюя", 1e-4, 200
_LONGEST_BYTES = KEY_BYTES * 3 // 2
_UNFINISHED = 0.1  # people look for a correction mostly once they have typed the whole word
# To push a completion off the list, a correction must be this many times likelier than it, and
_MARGIN = 100
_TO_DISPLACE = 0.3  # at least this likely beside all the completions together.
_TO_FILL = 1e-3  # the same, to take a spare place
_REAL_WORD = 30  # letters that are a word count this many times, as doubting them annoys
_LIKELY_ERROR = 2e-4  # rarer errors are not tried when there is no spare place
_PLAUSIBLE = 3e-5  # completions this likely are seldom the work of a typo
_NOT_A_NAME = 0.2  # the mixture knows little of where names come, so a capital says more
_JOINERS = re.compile("['’ʼ‐‑&-]")
_LONGEST_HEAD = 2  # as in qu'il and e-mail

Scored = tuple[float, Offer]
Candidates = tuple[Ints, Floats, Floats]  # words, which may repeat; P(typed | w); P(w | context)


class Corrector:
    def __init__(self, engine: Engine, truecaser: Truecaser, forgotten: Collection[str]) -> None:
        self.lexicon, self.truecaser, self.forgotten = engine.lexicon, truecaser, forgotten
        self.is_mixed = bool(engine.auxiliary)  # if not, completions keep their places
        self.typos = LearnedTypos(engine, truecaser, forgotten)
        self._near_words = lru_cache(maxsize=512)(weakly(self._find_near_words))

    def corrected(
        self, at: NextToken, typed: str, letters: str, offers: list[Offer], k: int
    ) -> list[Offer]:
        """The best `k` of the completions in `offers` and the corrections of `letters`."""
        spare, as_typed = k - len(offers), sum(offer.probability for offer in offers)
        if not spare and not (self.is_mixed and _is_doubtful(at, letters, as_typed)):
            return offers
        key = match_key(letters)
        if len(key) < _SHORTEST or not _is_correctable(letters):
            return offers
        is_word = any(match_key(offer.word) == key for offer in offers)
        if is_word and not self.is_mixed:
            return offers
        whole = at.mixed.context.words.id_of_form(letters)
        if whole != UNKNOWN and self._stands(at, whole):
            is_word, as_typed = True, as_typed + _REAL_WORD * at.mixed.probability(whole)
        floor = as_typed * (_TO_FILL if spare and not is_word else _TO_DISPLACE)
        corrections = self._best(at, typed, self._candidates(at, key, bool(spare)), floor, k)
        if self.is_mixed and not (offers or corrections) and len(key) >= _SHORTEST_TWICE:
            corrections = self._best(at, typed, self._far_candidates(at, key), 0, k)
        if not self.is_mixed:
            return offers + [offer for _, offer in corrections[:spare]]
        return _merged(offers, corrections, k, as_typed * _TO_DISPLACE)

    def _stands(self, at: NextToken, word: int) -> bool:
        """Whether a word is neither forgotten nor a learned typo."""
        is_forgotten = holds_forgotten(at.mixed.context.words[word], self.forgotten)
        return not is_forgotten and self.typos.meant(at, word) is None

    def _best(
        self, at: NextToken, typed: str, candidates: Candidates, floor: float, k: int
    ) -> list[Scored]:
        """Up to `k` that score above `floor`, best first."""
        words, likelihoods, probabilities = candidates
        context, key = at.mixed.context, match_key(typed)
        scores = probabilities * likelihoods
        kept = np.flatnonzero((scores > floor) & (probabilities > ZERO))
        if len(kept) and typed.istitle() and not opens_sentence(context):  # a name is coming
            shares = self.truecaser.capital_shares(words[kept], context)
            scores[kept] *= np.where(shares > 0.5, shares, shares * _NOT_A_NAME)
        best: dict[int, Scored] = {}
        for index in kept[np.argsort(-scores[kept], kind="stable")].tolist():
            word, score = words.item(index), scores.item(index)
            if score <= floor or len(best) == k:
                break
            token = context.words[word]
            is_new = word not in best and not match_key(token).startswith(key)
            if is_new and _keeps_parts(typed, token) and self._stands(at, word):
                floor = max(floor, score * _TO_FILL)
                spelled = self.truecaser.spell(word, context, typed)
                offer = Offer(spelled, probabilities.item(index), typed, is_correction=True)
                best[word] = score, offer
        return list(best.values())

    def _candidates(self, at: NextToken, key: str, is_thorough: bool) -> Candidates:
        """Words one error away. A thorough search adds rare errors and the document's words."""
        words, likelihoods = self._near_words(key, is_thorough)
        probabilities, tokens = at.top_k.probabilities(words), at.mixed.context.words
        new_words = tokens.new_words(key[0]) if is_thorough and len(key) >= _SHORTEST_PREFIX else []
        if new_words:
            new, of_new = at.top_k.top(0, 0, new_words, len(new_words))
            sources, lengths = self._sources(key, True), range(len(key) - 1, len(key) + 2)
            sources.pop(key[:-1], None)
            keys = (match_key(tokens[word]) for word in new.tolist())
            errors = [max(sources.get(other[:size], 0.0) for size in lengths) for other in keys]
            likelihoods = np.append(likelihoods, np.array(errors) * _UNFINISHED)
            words, probabilities = np.append(words, new), np.append(probabilities, of_new)
        return words, likelihoods, probabilities

    def _sources(self, key: str, is_thorough: bool) -> dict[str, float]:
        keyboard = keyboard_for(key[0], self.lexicon.frequencies)
        return error_model.sources(key, keyboard, 0.0 if is_thorough else _LIKELY_ERROR)

    def _far_candidates(self, at: NextToken, key: str) -> Candidates:
        """For letters that nothing else fits: words two errors away, or with vowels left out."""
        keyboard = keyboard_for(key[0], self.lexicon.frequencies)
        sources = error_model.sources_twice(key, keyboard, _LIKELY_ERROR)
        words, likelihoods = self._beginning_as(key, sources)
        vocabulary = self.lexicon.vocabulary
        start, end = vocabulary.prefix_range(key[0])
        if sum(letter in _VOWELS for letter in key[1:]) <= 1:  # as in "whlchr"
            lines = vocabulary.tokens.take(np.arange(start, end)).text()
            spread = f"[{_VOWELS}]*".join(f"{re.escape(letter)}+" for letter in key)
            found = islice(re.finditer(f"(?m)^{spread}", lines), _MOST_SKELETONS)
            ids = [start + lines.count("\n", 0, one.start()) for one in found]
            words = np.append(words, np.array(ids, np.int64))
            likelihoods = np.append(likelihoods, [_VOWELS_LEFT_OUT] * len(ids))
        return words, likelihoods, at.top_k.probabilities(words)

    def _find_near_words(self, key: str, is_thorough: bool) -> tuple[Ints, Floats]:
        """Words one edit away from `key`, or that begin so, and P(key | word). They may repeat."""
        return self._beginning_as(key, self._sources(key, is_thorough))

    def _beginning_as(self, key: str, sources: dict[str, float]) -> tuple[Ints, Floats]:
        keys = self.lexicon.vocabulary.keys
        spellings = [spelling.encode(errors="replace") for spelling in sources]
        likelihoods = np.fromiter(sources.values(), float, len(sources))
        lowest = np.array(spellings, dtype=keys.dtype)
        starts = keys.searchsorted(lowest)
        # Most spellings begin no word, and one look at the next key shows it.
        real = np.flatnonzero(np.char.startswith(keys.take(starts, mode="clip"), lowest))
        starts, likelihoods = starts[real], likelihoods[real]
        whole_ends = ends = keys.searchsorted(lowest[real], "right")
        if len(key) >= _SHORTEST_PREFIX:
            highest = np.array([spellings[i] + b"\xff" for i in real.tolist()], dtype=keys.dtype)
            # Without its last letter, `key` begins every word that has another letter there.
            is_cut = lowest[real] == key[:-1].encode(errors="replace")
            is_cut &= key[-1] != key[-2]
            ends = np.where(is_cut, whole_ends, keys.searchsorted(highest, "right"))
        sizes = ends - starts
        words = ranges(starts, sizes)
        is_whole = words < np.repeat(whole_ends, sizes)
        return words, np.repeat(likelihoods, sizes) * np.where(is_whole, 1.0, _UNFINISHED)


def _merged(offers: list[Offer], corrections: list[Scored], k: int, floor: float) -> list[Offer]:
    """Completions stay in their order. A correction that displaces one must score above `floor`."""
    completions = list(offers)
    taken: list[Scored] = []
    for score, correction in corrections:
        if len(completions) + len(taken) >= k:
            if not completions or score < max(floor, _MARGIN * completions[-1].probability):
                break
            completions.pop()
        taken.append((score, correction))
    merged = []
    for offer in completions:
        while taken and taken[0][0] > max(offer.probability, floor):
            merged.append(taken.pop(0)[1])
        merged.append(offer)
    return merged + [correction for _, correction in taken]


def _is_doubtful(at: NextToken, letters: str, as_typed: float) -> bool:
    """A cheap test of whether a search for corrections could change a full list of offers."""
    if as_typed < _PLAUSIBLE:
        return True
    # Only a very common word can compete with likely completions, as "to" does after "want ot".
    needed = as_typed * _TO_DISPLACE / error_model.SWAPPED
    if needed >= 1 or not _SHORTEST <= len(letters) <= _SHORTEST_PREFIX:
        return False
    ids = map(at.mixed.context.words.id, error_model.transpositions(letters.lower()))
    return any(word != UNKNOWN and at.top_k.probability(word) > needed for word in ids)


def _is_correctable(letters: str) -> bool:
    """Not a code such as Q4, and not the end of a word's first part."""
    return (
        not any(map(str.isdigit, letters))
        and not _JOINERS.match(letters[-1])
        and len(letters.encode(errors="replace")) < _LONGEST_BYTES
    )


def _keeps_parts(typed: str, token: str) -> bool:
    """An apostrophe or hyphen is typed on purpose, and so is a short head before it."""
    parts, others = _JOINERS.split(typed), _JOINERS.split(token)
    if len(parts) == 1:
        return True
    is_same_head = match_key(parts[0]) == match_key(others[0])
    return len(others) >= len(parts) and (is_same_head or len(parts[0]) > _LONGEST_HEAD)
