"""Restores SOC2 and AT&T, whose capitals and spacing the counts of a format 1 model lack."""

from functools import cached_property

import numpy as np

from lm.arrays import Ints
from lm.text.corpus import Corpus
from lm.text.vocabulary import UNKNOWN, Vocabulary

_BLOCK = 1 << 20


class Format1Spelling:
    def __init__(self, vocabulary: Vocabulary, corpus: Corpus, token_of_form: Ints) -> None:
        self.vocabulary, self.corpus, self.token_of_form = vocabulary, corpus, token_of_form
        self._ampersand = vocabulary.id("&")
        self._with_digits: dict[int, str] = {}

    def restore(self, tokens: list[int], spelled: list[str]) -> set[int]:
        """Correct `spelled` in place, and return the indices that take no space before them."""
        joined = set[int]()
        for at, token in enumerate(tokens):
            if token != UNKNOWN and not self.vocabulary.is_word[token] and spelled[at].isalnum():
                spelled[at] = self._commonest(token) or spelled[at]
            if at > 1 and self._ampersand and tokens[at - 1] == self._ampersand:
                forms = self._around_ampersand.get((tokens[at - 2], token))
                if forms:
                    spelled[at - 2], spelled[at] = forms
                    joined |= {at - 1, at}
        return joined

    def _commonest(self, token: int) -> str:
        if token not in self._with_digits:  # forms are in order of frequency
            forms = np.flatnonzero(self.token_of_form == token).tolist()
            self._with_digits[token] = self._written(forms[0]) if forms else ""
        return self._with_digits[token]

    @cached_property
    def _around_ampersand(self) -> dict[tuple[int, int], tuple[str, str]]:
        """For the tokens on each side of an & without spaces, how they were written."""
        stream, tokens, found = self.corpus.stream, self.token_of_form, {}
        forms = np.flatnonzero(tokens == self._ampersand).tolist()
        unspaced = [form for form in forms if self.corpus.forms[form] == "&"]
        for start in range(0, len(stream), _BLOCK):
            block = stream[start : start + _BLOCK + 2]
            for at in np.flatnonzero(np.isin(block[1:-1], unspaced)).tolist():
                left, right = block.item(at), block.item(at + 2)
                if self.corpus.forms[right].isalnum():
                    pair = tokens.item(left), tokens.item(right)
                    found[pair] = self._written(left), self._written(right)
        return found

    def _written(self, form: int) -> str:
        return self.corpus.forms[form].lstrip(" ")
