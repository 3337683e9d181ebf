"""Truecasing data. Tokens are counted in lower case; this records each word's usual capitals."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from lm.arrays import (
    Floats,
    Ints,
    Mask,
    Storable,
    Strings,
    bincount,
    factorize,
    index_of,
    locate,
    look_up,
    mask_of,
    ranges,
    run_starts,
)
from lm.corpus.corpus import BREAK_FORM
from lm.counts.numbered_text import NumberedText
from lm.counts.tables import Counts
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.case import (
    LONGEST_HEADING,
    has_inner_capital,
    is_capitalized,
    is_long_lower,
    is_title_case,
)
from lm.text.chunks import DASH, QUOTE_PAIRS, STOPS
from lm.text.token_index import has_capitals

# A capital after one of these says nothing about the word.
OPENERS = frozenset({"<s>", ":", DASH, *QUOTE_PAIRS, *STOPS}) - {"("}
CLOSING_MARKS = frozenset({*",;”»’", ABBREVIATION_DOT, *STOPS})  # no heading ends with one
_LONGEST_ACRONYM = 5
# People also write in all capitals for emphasis, so such a use counts this many times less.
_EMPHASIS_ODDS = 20


@dataclass(frozen=True)
class Casing(Storable):
    capitalized: Strings  # [id]: the commonest spelling with capitals, or ""
    # [id]: the share of mid-sentence uses that have capitals; NaN without any such use.
    capital_share: Floats
    # The bigrams in which a word mostly departs from its usual case, as "york" may after "new".
    # Each is `previous id * vocabulary size + id`; ascending.
    exceptions: Ints

    @classmethod
    def learn(cls, text: NumberedText) -> tuple[Self, Ints]:
        """Count each word's spellings, in a text that did not come tokenized.

        It has no exceptions yet. The second result, for `with_exceptions`, has the bigram of each
        use in an unusual case.
        """
        assert text.sentences is not None
        sentences, forms, uses = text.sentences, text.corpus.forms, text.uses
        vocabulary, token_of_form = text.vocabulary, text.token_of_form
        size, is_word = len(vocabulary), vocabulary.is_word[token_of_form]
        opens = np.isin(token_of_form, [vocabulary.id(token) for token in OPENERS])
        # [position]: any word would have a capital here, so it says nothing about this one.
        is_forced = np.append(True, look_up(opens, sentences[:-1]))
        is_forced[_heading_positions(sentences, forms, is_word)] = True
        inner_uses = uses - bincount(sentences[np.flatnonzero(is_forced)], len(forms))
        has_capital = has_capitals(forms) & is_word

        cased = np.flatnonzero(has_capital)
        spellings = _unspaced(forms.take(cased))
        words = spellings.unpack()
        letters = np.fromiter(map(len, words), int, len(words))
        all_caps = (letters > 1) & mask_of(str.isupper, words)
        is_long = (letters > _LONGEST_ACRONYM) & mask_of(str.isalpha, words)
        evidence = inner_uses.astype(np.float64)
        evidence[cased[all_caps]] /= _EMPHASIS_ODDS
        evidence[cased[all_caps & is_long]] = 0
        with np.errstate(invalid="ignore"):
            capitals = np.bincount(token_of_form[cased], evidence[cased], size)
            share = capitals / np.bincount(token_of_form, evidence, size)

        preference = inner_uses[cased] + uses[cased] / (len(sentences) + 1)
        shouted = np.flatnonzero(all_caps & is_long)
        preference[shouted] = -1
        calmed = Strings.pack([words[at].capitalize() for at in shouted.tolist()])
        choices = np.arange(len(words))
        choices[shouted] = len(words) + np.arange(len(shouted))
        order, chosen = np.argsort(preference, kind="stable"), np.full(size, -1)
        chosen[token_of_form[cased[order]]] = choices[order]  # the last one stays
        capitalized = Strings.join([spellings, calmed, Strings.pack([""])]).take(chosen)

        unusual = (has_capital != (share > 0.5)[token_of_form]) & is_word
        at = np.flatnonzero(look_up(unusual, sentences) & ~is_forced)
        previous = token_of_form[sentences[at - 1]].astype(np.int64)
        bigrams = np.sort(previous * size + token_of_form[sentences[at]])
        return cls(capitalized, share.astype(np.float32), bigrams[:0]), bigrams

    def with_exceptions(self, bigrams: Ints, counts: Counts) -> Self:
        """The same, with the bigrams that are in an unusual case in most of their uses."""
        if counts.trie.order < 2:
            return self
        starts = np.flatnonzero(run_starts(bigrams))
        occurrences = counts.raw[2][locate(counts.trie.keys(2), bigrams[starts])]
        is_majority = 2 * np.diff(starts, append=len(bigrams)) > occurrences
        return replace(self, exceptions=bigrams[starts][is_majority])

    def is_exception(self, previous: int, word: int) -> bool:
        return index_of(self.exceptions, previous * len(self.capital_share) + word) >= 0

    def spell(self, token: str, word: int, previous: int) -> str:
        """The token with id `word`, as it is written mid-sentence after `previous`."""
        capitalized, share = self.capitalized[word], self.capital_share.item(word)
        if not capitalized:
            return token
        if share != share:  # NaN: seen only at the start of a sentence or the like
            return capitalized if has_inner_capital(capitalized) else token
        return capitalized if (share > 0.5) != self.is_exception(previous, word) else token


def _unspaced(forms: Strings) -> Strings:
    return Strings.of_lines(forms.text().removeprefix(" ").replace("\n ", "\n").replace("’", "'"))


def _heading_positions(sentences: Ints, forms: Strings, is_word: Mask) -> Ints:
    """The positions in short sentences that are in title case and end without a mark."""
    ends = np.flatnonzero(sentences == BREAK_FORM)
    starts = np.append(0, ends[:-1] + 1) + 1
    used, last = factorize(sentences[ends - 1], len(forms))
    is_closed = mask_of(CLOSING_MARKS.__contains__, forms.take(used).unpack())
    is_short = (ends - starts <= LONGEST_HEADING) & ~is_closed[last]
    starts, sizes = starts[is_short], (ends - starts)[is_short]
    positions, line = ranges(starts, sizes), np.arange(len(starts)).repeat(sizes)
    used, form_at = factorize(sentences[positions], len(forms))
    words = _unspaced(forms.take(used)).unpack()
    capitalized, long_lower = (
        np.bincount(line, (mask_of(test, words) & is_word[used])[form_at], len(starts))
        for test in (is_capitalized, is_long_lower)
    )
    headings: Ints = positions[is_title_case(capitalized, long_lower)[line]]
    return headings
