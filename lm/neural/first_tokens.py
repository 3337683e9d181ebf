"""Groups a lexicon's words by the network's token that each begins with.

A word has two forms, in lower case and with its capital, and so belongs to two groups. Each form is
another token after a space than at the start of a line or a quotation.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

import numpy as np

from lm.arrays import Floats, Ints, Mask
from lm.mixture.engine import Engine
from lm.neural.network import Network
from lm.text.case import capitalize

_BATCH = 2000  # words tokenized at once, to spare memory and let other threads run
_RARER_CASE = 0.02  # the least share of a word's uses that either form has


@dataclass(frozen=True)
class TokenGroups:
    """For one place in a text, over the ids of its open vocabulary."""

    tokens: Ints  # [form, id]
    shares: Floats  # [form, id]: how much of the word's probability is that form's
    is_word: Mask


def first_token_table(network: Network, engine: Engine) -> Ints:
    """[after a space, form, id]. It takes a second or more, so it is worth storing."""
    lexicon, casing = engine.lexicon, engine.ngrams.casing
    tokens, is_word = lexicon.vocabulary.tokens, lexicon.vocabulary.is_word
    learned: dict[int, str] = {}
    if casing:
        for own in np.flatnonzero(casing.capital_share > 0.5).tolist():
            learned[lexicon.from_model.item(own)] = casing.capitalized[own]
    table, names = np.empty((2, 2, len(is_word)), np.int32), lexicon.names
    for start in range(0, len(is_word), _BATCH):
        ids, part = range(len(is_word))[start : start + _BATCH], slice(start, start + _BATCH)
        capitals = [learned.get(word, names[word] if names else "") for word in ids]
        table[..., part] = _table(network, [tokens[word] for word in ids], capitals, is_word[part])
    return table


def _table(network: Network, tokens: Sequence[str], capitals: Sequence[str], is_word: Mask) -> Ints:
    upper = [name or capitalize(token) for token, name in zip(tokens, capitals, strict=True)]
    spellings = [[gap + word for word in form] for gap in ("", " ") for form in (tokens, upper)]
    table = np.array([*map(network.first_tokens, spellings)]).reshape(2, 2, len(tokens))
    # A mark's two forms are with a space and without. <s> and the like are no text at all.
    table[:, :, ~is_word] = table[:, 0, ~is_word]
    is_symbol = np.array([token[:1] == "<" and len(token) > 1 for token in tokens], bool)
    table[:, :, is_symbol] = network.transformer.tokens
    return table


@dataclass(frozen=True)
class FirstTokens:
    network: Network
    table: Ints
    shares: Floats  # in mid-sentence
    is_word: Mask
    begins_word: Mask  # [after a space, token]
    _groups: dict[tuple[tuple[str, ...], bool, bool], TokenGroups] = field(default_factory=dict)

    @classmethod
    def of(cls, network: Network, engine: Engine, table: Ints) -> Self:
        lexicon, casing = engine.lexicon, engine.ngrams.casing
        is_word = lexicon.vocabulary.is_word
        capital = np.full(len(is_word), np.nan, np.float32)
        if casing:
            capital[lexicon.from_model] = casing.capital_share
        is_name = False if lexicon.is_name is None else lexicon.is_name
        capital = np.where(np.isnan(capital), is_name, capital).clip(_RARER_CASE, 1 - _RARER_CASE)
        begins_word = np.zeros((2, network.transformer.tokens + 1), bool)
        for spaced in (0, 1):
            begins_word[spaced, table[spaced][:, is_word]] = True
        return cls(network, table, np.array([1 - capital, capital]), is_word, begins_word[:, :-1])

    def groups(self, new: Sequence[str], is_spaced: bool, opens_sentence: bool) -> TokenGroups:
        """`new` is the tokens that only the document has. Most places share a result."""
        key = tuple(new), is_spaced, opens_sentence
        if key not in self._groups:
            if len(self._groups) > 1:
                del self._groups[next(iter(self._groups))]
            is_word = np.array([token[:1].isalpha() for token in new], bool)
            added = _table(self.network, new, [""] * len(new), is_word)[int(is_spaced)]
            tokens = np.concatenate([self.table[int(is_spaced)], added], axis=1)
            shares = np.full(tokens.shape, 0.5, np.float32)
            if not opens_sentence:  # where every word has a capital, its usual case says nothing
                shares[:, : len(self.is_word)] = self.shares
            self._groups[key] = TokenGroups(tokens, shares, np.append(self.is_word, is_word))
        return self._groups[key]
