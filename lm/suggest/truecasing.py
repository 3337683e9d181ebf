"""Truecasing: gives an offer its capitals, from the document, the model and a dictionary."""

import math
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from lm.arrays import Floats, Ints
from lm.counts.casing import CLOSING_MARKS, OPENERS, Casing
from lm.counts.tables import Counts
from lm.counts.trie import MISSING
from lm.mixture.engine import Engine
from lm.mixture.history import is_mid_sentence
from lm.mixture.lexicon import IdMap, Lexicon
from lm.mixture.sources.source import Context
from lm.text import case
from lm.text.chunks import DASH, QUOTE_PAIRS, STOPS
from lm.text.lines import BREAK
from lm.text.matching import match_key
from lm.text.vocabulary import END, START, UNKNOWN
from lm.text.words import fold, is_identifier

_RECENT_USES = 6
_LONGEST_ACRONYM = 4  # a longer word in capitals is more likely stressed
_STRAY_CAPITALS = 0.02  # the share of uses that any word has with a capital, as in a title
_SURNAME_ODDS, _COMMON_WORD = 30, 2e-4
_STRAY_USES = 5  # that share counts as much as this many uses
# Each use in the document is one vote for its case. These are the votes of the other evidence.
_MODEL_VOTES, _NAME_VOTES, _GUESS_VOTES = 1.5, 2.5, 0.5
# A dictionary word counts as seen this often in lower case, so that one capital decides nothing.
_DICTIONARY_USES = 1.2
# Pronouns that letters write with a capital, out of politeness.
_POLITE = """
    вы вас вам вами ваш ваша ваше ваши вашего вашей вашему вашем вашим вашими ваших вашу
    ihnen ihr ihre ihrem ihren ihrer ihres sie lei pan pani pana panu państwo państwa
""".split()


class _Known(NamedTuple):
    """What the model and the general sources say of a word, whatever the document."""

    share: float  # of its uses in mid-sentence that have a capital; NaN without any
    uses: int
    learned: str  # its spelling with capitals in the training text, or ""
    name: str  # the general spelling, if that has capitals
    is_ordinary: bool  # the dictionary has it in lower case
    is_general: bool


class _Counted(NamedTuple):
    """What one counted text says of case."""

    casing: Casing
    counts: Counts
    ids: IdMap

    def share(self, word: int) -> float:
        return float(self.casing.capital_share.item(self.ids.own_id(word)))

    def has_bigram(self, previous: int, word: int) -> bool:
        pair, trie = [self.ids.own_id(previous), self.ids.own_id(word)], self.counts.trie
        return trie.order > 1 and UNKNOWN not in pair and trie.find(pair) != MISSING


def _look_up(texts: list[_Counted], lexicon: Lexicon, word: int) -> _Known:
    names, listed = lexicon.names, lexicon.in_dictionary
    name = names[word] if names and word < len(names) else ""
    is_ordinary = listed is not None and word < len(listed) and listed.item(word) and not name
    text = next((text for text in texts if not math.isnan(text.share(word))), texts[0])
    own = text.ids.own_id(word)
    uses = text.counts.raw[1].item(own) if own != UNKNOWN else 0
    learned, is_general = text.casing.capitalized[own], lexicon.is_general(word)
    if learned and fold(learned) != (token := lexicon.vocabulary[word]) and "I" not in learned:
        learned = case.capitalize(token)  # the samples' word, in the user's regional spelling
    return _Known(text.share(word), uses, learned, name, bool(is_ordinary), is_general)


class Truecaser:
    def __init__(self, engine: Engine) -> None:
        """The user's text goes before the samples."""
        self.lexicon = lexicon = engine.lexicon
        counted = [(engine.ngrams, lexicon.model_ids)]
        if engine.samples and engine.sample_ids:
            counted = [*counted[: engine.is_users], (engine.samples.ngrams, engine.sample_ids)]
        self._texts = [_Counted(one.casing, one.counts, ids) for one, ids in counted if one.casing]
        self.language = ""  # of the sentence being typed
        self.known = lru_cache(maxsize=1 << 11)(partial(_look_up, self._texts, lexicon))
        self._context: Context | None = None
        self._capitals: dict[int, bool] = {}
        self._written: dict[tuple[int, bool], list[tuple[int, str]]] = {}
        self._opens_sentence = self._follows_name = False

    def spell(self, word: int, context: Context, typed: str, probability: float = 0.0) -> str:
        """The word as it should stand at the cursor, where it begins with `typed`."""
        token = context.words[word]
        if context is not self._context:
            self._move_to(context)
        if is_identifier(token) and (uses := self._uses(word, context, anywhere=True)):
            return uses[-1][1]
        is_plain = word < context.words.size and self._is_plain[word]
        if is_plain and word not in context.words.capitalized:
            has_capitals: bool | None = False
        elif (has_capitals := self._capitals.get(word)) is None:
            has_capitals = self._capitals[word] = self._has_capitals(word, token, context)
        if self._follows_name and not has_capitals:
            has_capitals = self._is_surname(word, context, probability)
        if not (has_capitals or self._opens_sentence) and (typed.islower() or not typed):
            return token
        typed_capitals = sum(map(str.isupper, typed))
        spelled = token
        is_just_first = self._opens_sentence and typed_capitals == 1 and typed[0].isupper()
        if has_capitals or (typed_capitals and not is_just_first):
            spelled = self._with_capitals(word, token, context)
            if not (has_capitals or typed[0].isupper() or case.has_inner_capital(spelled)):
                spelled = token  # the capital typed is further on, as in "d'Anna"
        if typed_capitals > 1 and typed.isupper() and not spelled.startswith(typed):
            return case.upper(token, self.language)
        is_first = self._opens_sentence and "_" not in token
        if is_first and (not typed[:1].islower() or _capitalizes(context)):
            spelled = case.capitalize(spelled if has_capitals else token, self.language)
        if not typed_capitals or spelled.startswith(typed):
            return spelled
        # A first capital is habit, and gives way to a spelling such as iPhone.
        if typed_capitals == 1 and case.capitalize(spelled)[0].islower():
            return spelled
        head = "".join(map(self._as_typed, typed, spelled))
        return head + spelled[len(head) :]

    def _move_to(self, context: Context) -> None:
        """The keys of one word ask about many of the same words, so the answers are kept."""
        self._context, self._capitals, self._written = context, {}, {}
        self._opens_sentence = opens_sentence(context)
        previous, is_name = context.known[-1], self.lexicon.may_be_name
        last = context.history.forms[len(context.history) - 1].lstrip(" ")
        self._follows_name = is_name is not None and last.istitle() and len(last) > 1
        is_first = context.sentence[-2:-1] == [START]  # then its capital proves nothing
        self._follows_name &= not (is_first and previous) or bool(self.known(previous).name)

    def _is_surname(self, word: int, context: Context, probability: float) -> bool:
        """The general trigrams have no case, but they know that "tom" raises "cruise" a lot."""
        lexicon = self.lexicon
        if lexicon.may_be_name is None or word >= len(lexicon.may_be_name):
            return False
        frequency = lexicon.frequencies[lexicon.language].item(word)
        is_raised = probability > _SURNAME_ODDS * frequency and frequency < _COMMON_WORD
        return bool(lexicon.may_be_name[word] and is_raised) and not self.has_bigram(context, word)

    def _as_typed(self, typed: str, letter: str) -> str:
        if not typed.isupper() or match_key(typed) != match_key(letter):
            return letter
        return typed if typed == "İ" else case.upper(letter, self.language)

    def has_bigram(self, context: Context, word: int) -> bool:
        """Whether a counted text has `word` after the token before the cursor."""
        return any(text.has_bigram(context.sentence[-1], word) for text in self._texts)

    def capital_shares(self, words: Ints, context: Context) -> Floats:
        """How often each word has a capital in mid-sentence."""
        known = np.where(words < context.words.size, words, UNKNOWN)
        shares, uses = np.full(len(words), np.nan), np.zeros(len(words))
        for casing, counts, ids in self._texts:
            own = ids.from_lexicon.take(known)
            shares = np.where(np.isnan(shares), casing.capital_share.take(own), shares)
            uses += counts.raw[1][own] * (own != UNKNOWN)
        if self.lexicon.is_name is not None:
            shares = np.where(np.isnan(shares), self.lexicon.is_name[known], shares)
        shares[known == UNKNOWN] = 1
        listed, polite = words.tolist(), self._polite
        for word in context.words.capitalized.intersection(listed) | polite.intersection(listed):
            if word in polite or (
                not shares.item(listed.index(word)) > 0.5
                and any(not form.islower() for _, form in self._uses(word, context))
            ):
                shares[words == word] = 0.5
        # The more often a word was seen, the less likely a stray capital is.
        floored: Floats = np.fmax(shares, _STRAY_CAPITALS * _STRAY_USES / (_STRAY_USES + uses))
        return floored

    @cached_property
    def _is_plain(self) -> memoryview:
        """By id: only the document could give it capitals. That is so for most words."""
        lexicon = self.lexicon
        is_plain = np.zeros(len(lexicon.vocabulary), bool)
        if lexicon.is_name is not None:
            is_plain = (lexicon.frequencies[lexicon.language] > 0) & ~lexicon.is_name
        for casing, _, ids in reversed(self._texts):
            has_share = ~np.isnan(casing.capital_share)
            is_plain[ids.to_lexicon[has_share]] = casing.capital_share[has_share] <= 0.5
        for casing, _, ids in self._texts:
            is_plain[ids.to_lexicon[casing.exceptions % len(casing.capital_share)]] = False
        return is_plain.data

    @cached_property
    def _polite(self) -> set[int]:
        return {word for word in map(self.lexicon.vocabulary.id, _POLITE) if word}

    def _has_capitals(self, word: int, token: str, context: Context) -> bool:
        """Whether the word would have capitals here if this were mid-sentence."""
        previous, votes = context.sentence[-1], _MODEL_VOTES
        uses, known = self._uses(word, context), self.known(word)
        for before, form in reversed(uses):
            is_emphasis = form.isupper() and len(form) > _LONGEST_ACRONYM
            if before == context.history.ids.item(-1) and not is_emphasis:
                return form != token
        share = known.share
        if text := next((text for text in self._texts if text.has_bigram(previous, word)), None):
            is_exception = text.casing.is_exception(*map(text.ids.own_id, (previous, word)))
            if is_exception:
                return text.share(word) <= 0.5
            share = text.share(word) if text.share(word) <= 0.5 else share
        if share <= 0.5 and word not in context.words.capitalized:
            return False
        # LED is no reason to write "she LED", nor is one Bill to write "the Bill".
        if known.is_ordinary and known.is_general:
            uses = [(at, form) for at, form in uses if not form.isupper()]
            if share > 0.5 and not text:
                seen = 0 if known.learned.isupper() else known.uses
                share *= seen / (seen + _DICTIONARY_USES)
        if known.name:
            share, votes = (1.0, _NAME_VOTES) if math.isnan(share) else (share, votes)
        elif math.isnan(share):
            share, votes = float(self._looks_like_name(word, token, context)), _GUESS_VOTES
        written = sum(form != token for _, form in uses)
        return bool(written + votes * share > (len(uses) + votes) / 2)

    def _looks_like_name(self, word: int, token: str, context: Context) -> bool:
        """For a word seen, if at all, only where any word has a capital."""
        known = self.known(word)
        if known.is_general or known.is_ordinary:
            return False
        seen = known.learned or next(
            (form for _, form in self._uses(word, context, anywhere=True) if form != token), ""
        )
        return case.has_inner_capital(seen) or bool(seen and self.lexicon.frequencies)

    def _with_capitals(self, word: int, token: str, context: Context) -> str:
        share, _, learned, name, _, _ = self.known(word)
        if learned.isupper() and share > 0:
            return learned
        written = [form for _, form in self._uses(word, context, anywhere=True)[::-1]]
        options = [form for form in (name, *written, learned) if form and form != token]
        if name.isupper() or not options:
            return name or case.capitalize(token, self.language)
        if len(set(options)) == 1:
            return options[0]
        # All capitals may be a heading or stress, so any other spelling comes first.
        inner = [form for form in options if case.has_inner_capital(form) and not form.isupper()]
        return next((form for form in inner + options if not form.isupper()), options[0])

    def _uses(self, word: int, context: Context, anywhere: bool = False) -> list[tuple[int, str]]:
        """The token before each late use, and its form. In mid-sentence, or `anywhere`."""
        if context is not self._context:
            self._move_to(context)
        if (uses := self._written.get((word, anywhere))) is None:
            uses = []
            for text in (context.recent, context.history):
                if text is None:
                    continue
                for at in (text.ids == word).nonzero()[0][-_RECENT_USES:].tolist():
                    if anywhere or _shows_case(text.forms, at):
                        form = text.forms[at].lstrip(" ").replace("’", "'")
                        uses.append((text.ids.item(at - 1), form))
            self._written[word, anywhere] = uses
        return uses


def _shows_case(forms: list[str], at: int) -> bool:
    """In mid-sentence and in no heading, as `Casing.learn` decides it for the training text."""
    if not is_mid_sentence(forms, at):
        return False
    earlier = forms[max(0, at - case.LONGEST_HEADING) : at]
    if BREAK not in earlier or BREAK not in (later := forms[at : at + case.LONGEST_HEADING]):
        return True
    earlier.reverse()
    line = [*earlier[: earlier.index(BREAK)], *later[: later.index(BREAK)]]
    if line[-1] in CLOSING_MARKS or len(line) > case.LONGEST_HEADING:
        return True
    words = [form.lstrip(" ") for form in line]
    counts = sum(map(case.is_capitalized, words)), sum(map(case.is_long_lower, words))
    return not case.is_title_case(*counts)


def opens_sentence(context: Context) -> bool:
    """Whether the next word is the first of a sentence or of a speech."""
    names = context.names
    if names[-1] not in OPENERS and names[-1] != "(":
        return False
    if names[-1] in QUOTE_PAIRS and names[-1] != "(" and names[-2] in (",", ":", DASH):
        return True
    return context.sentence[0] == START and all(name in OPENERS or name == "(" for name in names)


def _capitalizes(context: Context) -> bool:
    """Whether a full stop has just ended a sentence that began with a capital."""
    history = context.history
    ends = np.flatnonzero(history.ids[-200:] == END) + max(0, len(history) - 200)
    if len(ends) < 2 or ends[-1] != len(history) - 1:
        return False
    sentence = history.forms[ends[-2] + 1 : ends[-1]]
    first = next((form for form in sentence if form[-1].isalpha()), "")
    return first.lstrip(" ")[:1].isupper() and not STOPS.isdisjoint(sentence[-2:])
