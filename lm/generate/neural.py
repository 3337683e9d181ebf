"""Sentences drawn from the mixture with the network, which reads each as it will be printed."""

import numpy as np

from lm.arrays import Floats, Mask
from lm.counts.trie import MISSING
from lm.generate.detokenizer import unclosed
from lm.generate.smoothed import SmoothedGenerator, only
from lm.model.sampling import Decoding
from lm.text.abbreviations import ABBREVIATION_DOT
from lm.text.chunks import DASH, STOPS
from lm.text.vocabulary import END, UNKNOWN

# One unlikely word derails all that follows it, so by default the tail is cut.
NEURAL_DECODING = Decoding(temperature=0.7, top_k=20)
_MARKS = frozenset({*",;:", DASH, ABBREVIATION_DOT, *STOPS})


class NeuralGenerator(SmoothedGenerator):
    attempts = 3  # each token costs a forward pass

    def _mixed(self, sentence: list[int]) -> Floats:
        assert self.mixed
        drawn = sentence[len(self.prompt) :]
        tokens = [*self.opening, *map(self.token, drawn)]
        weights = np.zeros(len(self.vocabulary))
        if drawn and tokens[-1] in STOPS:  # the network has no token for the end of a sentence
            weights[END] = 1
        elif len(tokens) == 1 and not self.request.prompt.strip():
            # With nothing to read, the network would begin a web page, and in English.
            weights[self.lexicon.from_model] = self.model.distribution([sentence[0]])
            weights *= self.vocabulary.is_word
        else:
            text, _ = self._written(" ".join(self.request.prompt.split()), drawn, mend=False)
            weights = self.mixed.distribution_after(text) * self._allowed(sentence, tokens)
            self.mixed.rescoring.require_source()
            if self.mixed.language(text).language != "en":
                weights = self._seen_after(sentence, weights)
            self._settle_dot(text, weights)
        return weights

    def _allowed(self, sentence: list[int], tokens: list[str]) -> Mask:
        """Words in the sentence's script, and the marks that can stand here."""
        allowed = self.vocabulary.is_word.copy()
        if last := next((token for token in reversed(tokens) if token[0].isalpha()), ""):
            allowed &= self.is_latin == (last.encode()[0] < self.FIRST_OTHER_SCRIPT)
        if last and tokens[-1] not in _MARKS:
            # No quote is opened: the network would close it with a token that no word begins.
            allowed[list(map(self.vocabulary.id, [*_MARKS, *unclosed(tokens)[-1:]]))] = True
        # A small network soon goes round in circles, so no three tokens come twice.
        for at in range(len(sentence) - 2):
            if sentence[at : at + 2] == sentence[-2:]:
                allowed[sentence[at + 2]] = False
        allowed[[UNKNOWN, sentence[-1]]] = False
        return allowed

    def _seen_after(self, sentence: list[int], weights: Floats) -> Floats:
        """Only what followed the last two tokens in the user's text, or else the last one.

        Outside English the network barely tells words apart, and draws would be strings of the
        commonest ones.
        """
        own, trie = list(map(self.lexicon.model_ids.own_id, sentence[-2:])), self.model.trie
        for length in range(min(len(own), self.model.order - 1), 0, -1):
            if UNKNOWN in own[-length:] or (row := trie.find(own[-length:])) == MISSING:
                continue
            followers = trie.words[length + 1][trie.extending(length, row)]
            seen = only(self.lexicon.from_model[followers], weights)
            if seen.any():
                return seen
        return weights

    def _settle_dot(self, text: str, weights: Floats) -> None:
        """The network has one dot for both uses. After "Mr" it does not end the sentence."""
        stop, dot = map(self.vocabulary.id, (".", ABBREVIATION_DOT))
        if self.ngrams.tokenizer.forms(f"{text}. X")[-2:-1] == [ABBREVIATION_DOT]:
            weights[dot], weights[stop] = weights[dot] + weights[stop], 0
        else:
            weights[dot] = 0
