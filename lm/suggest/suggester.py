"""From the text before the cursor to offers, phrases and explanations, for one document."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial

from lm.arrays import Floats
from lm.errors import PredictorError
from lm.explanation import Explanation
from lm.languages.sentence import SCRIPT_OF, Identified, script_of
from lm.mixture.engine import Engine
from lm.mixture.history import OpenVocabulary
from lm.mixture.languages import Languages
from lm.mixture.recent import SavedText
from lm.suggest.completion import Completer, as_context
from lm.suggest.offer import Offer
from lm.suggest.rescoring import Rescoring, SlowSource
from lm.suggest.wrong_layout import with_layout_corrections
from lm.text.chunks import CLOSERS, STOPS
from lm.text.lines import BREAK
from lm.text.matching import match_key
from lm.text.spacing import join, needs_space
from lm.text.vocabulary import SPECIAL_TOKENS, UNKNOWN
from lm.text.words import APOSTROPHES, apostrophe_in_use, split_head

__all__ = ["Offer", "Suggester"]

_TRAILING = frozenset({*",;:", *CLOSERS, *STOPS})


class Suggester:
    """Keeps its work from call to call, so that following a typist is cheap.

    Use each from one thread at a time. Several may share an engine across threads.
    """

    def __init__(
        self,
        engine: Engine,
        forgotten: Collection[str] = (),
        languages: Languages | None = None,
        network: SlowSource | None = None,
        trained_in: Sequence[str] = (),
    ) -> None:
        """Given `languages`, the offers keep to the language of the sentence being typed."""
        self.engine, self.languages = engine, languages
        self.model, self.lexicon, self.own = engine.own.model, engine.lexicon, engine.own
        self.tokenizer = engine.ngrams.tokenizer
        self.forgotten = forgotten
        self.trained_in = trained_in  # the languages to assume without `languages`
        self.given_language = ""  # chosen by the writer; it holds for words in its script
        self.waits = True  # for a language to be loaded; an editor must not
        self.loading = ""  # the language that the last offers had to do without
        self.saved: tuple[SavedText, ...] = ()  # `use_saved` sets it
        self.rescoring = Rescoring(network)
        self._trained = Completer(engine, forgotten, self.rescoring)
        self._others: dict[str, Completer] = {}
        self.document = self._trained.document

    @property
    def words(self) -> OpenVocabulary:
        return self.document.words

    def use_saved(self, texts: tuple[SavedText, ...]) -> None:
        """Offer from these documents too, which the model has yet to learn."""
        self.saved = texts
        for completer in (self._trained, *self._others.values()):
            completer.document.use_saved(texts)

    def suggest(self, text: str, k: int = 5, after: str = "") -> list[Offer]:
        self.loading = ""
        offers = self._suggest(text, k, after)
        if self.tokenizer.tokenized:
            return offers
        complete = partial(self._suggest, after=after)
        offers = with_layout_corrections(text, offers, k, complete, bool(self.engine.auxiliary))
        if any("'" in offer.word for offer in offers) and apostrophe_in_use(text, after) == "’":
            return [replace(offer, word=offer.word.replace("'", "’")) for offer in offers]
        return offers

    def _suggest(self, text: str, k: int, after: str) -> list[Offer]:
        typed = self.tokenizer.typed(text)
        before = text[: len(text) - len(typed)]
        if k < 1:
            return []
        completer, language = self.completer(before, typed)
        if self.loading and not typed:
            return []
        with completer.engine.lock:
            return completer.offers(before, typed, after, k, language)

    def language(self, before: str) -> Identified:
        """That of the sentence at the end of `before`. Its code is empty if nothing tells."""
        letter = next(filter(str.isalpha, reversed(before[-40:])), "i")
        if self.languages is not None:
            identify = partial(self._identify, self.languages)
            return identify(before) or identify(before, letter) or Identified("", False)
        codes = (code for code in self.trained_in if SCRIPT_OF.get(code) == script_of(letter))
        return Identified(next(codes, ""), True)

    def _identify(self, languages: Languages, before: str, typed: str = "") -> Identified | None:
        found, given = languages.identifier.identify(before, typed), self.given_language
        if given and (script_of(typed) or SCRIPT_OF[given]) == SCRIPT_OF[given]:
            return Identified(given, True)
        return found

    def completer(self, before: str, typed: str) -> tuple[Completer, Identified | None]:
        """The completer for the language of the word that begins with `typed`."""
        languages = self.languages
        if languages is None:
            return self._trained, None
        found = self._identify(languages, before, split_head(typed)[1] or typed)
        language = found.language if found else self.engine.language
        engine = languages.engine(language, self.waits)
        if engine is None:
            self.loading = language
            return self._trained, None
        known = self._others.get(language)
        # The engine that was a stopgap may have been replaced.
        if known is None or known.engine.lexicon is not engine.lexicon:
            known = self._trained
            if engine.lexicon is not self.lexicon:
                known = Completer(engine.with_model(self.model), self.forgotten, self.rescoring)
                known.document.use_saved(self.saved)
            self._others[language] = known
        return known, found

    def look_ahead(self, text: str, offers: Sequence[Offer], after: str = "") -> None:
        """Start the network on the next word, if the one typed is likelier finished than not."""
        typed = self.tokenizer.typed(text)
        if not (typed and self.rescoring.is_active):
            return
        before = text[: len(text) - len(typed)]
        completer, language = self.completer(before, typed)
        with completer.engine.lock:
            mixed = completer.predict(before, typed, after, True, language).mixed
            word = mixed.context.words.id_of_form(typed)
            rivals = (offer.probability for offer in offers if offer.word != typed)
            is_finished = word and mixed.probability(word) > next(rivals, 0)
        if is_finished:
            self.suggest(f"{text} ", 1, after)

    def accepted(self, text: str, offer: Offer) -> str:
        """`text` with the offer taken."""
        before = text[: len(text) - len(offer.typed)]
        return before + " " * (not offer.typed and needs_space(before)) + offer.word

    def typed_part(self, text: str, word: str) -> str:
        """What `word` would replace at the end of `text`: the unfinished word, or its last part."""
        typed = self.tokenizer.typed(text)
        head, tail = ("", typed) if self.tokenizer.tokenized else split_head(typed)
        is_whole = bool(split_head(word)[0]) and match_key(word).startswith(match_key(head))
        return typed if is_whole else tail

    def explain(
        self, before: str, word: str, after: str = "", is_begun: bool = False
    ) -> Explanation:
        """Why `word` has its probability as the next token after `before`.

        `is_begun` says that its first letters follow `before` at once, with no space to be added.
        """
        token = self.token(before, word)
        if self.tokenizer.tokenized or not self.tokenizer.is_word(token):
            return self._explain(before, word, after, is_begun)
        # As in the offers, a compound is explained whole if a source knows it, or else by its end.
        head, tail = split_head(self.tokenizer.typed(before))
        if head and not tail:
            before, word, is_begun = before[: -len(head)], head + word, True
        elif (head := split_head(word)[0])[-1:] not in APOSTROPHES:
            head = ""
        whole = self._explain(before, word, after, is_begun)
        if whole.known or not head:
            return whole
        before += " " * (not is_begun and needs_space(before)) + as_context(head)
        return self._explain(before, word[len(head) :], after, is_begun=True)

    def _explain(self, before: str, word: str, after: str, is_begun: bool) -> Explanation:
        token = self.token(before, word)
        is_trained = bool(self.engine.ngrams.vocabulary.id(token)) or word in SPECIAL_TOKENS
        completer, language = self.completer(before, "" if is_trained and not is_begun else word)
        with completer.engine.lock:
            if not self.tokenizer.tokenized and (word == "</s>" or token in _TRAILING):
                # A comma stands in for the mark, so that the sentence is not taken to be over.
                mixed = completer.document.predict_last(before.rstrip() + ",", after).mixed
            else:
                mixed = completer.predict(before, word, after, is_begun, language).mixed
            words = completer.document.words
            word_id = words.id(token)
            if word_id >= words.size and not mixed.probability(word_id):
                word_id = UNKNOWN  # the document had it once, but no longer
            sources, names = mixed.explain(word_id), mixed.context.names
            history = mixed.context.history
            forms = map(str.strip, history.forms[max(0, len(history) - 8) : len(history)])
        if not self.model.table.conventions.sentence_marks:
            names = [name for name in names if name != "<s>"]
        return Explanation(
            word=word,
            token=token,
            probability=sum(source.contribution for source in sources),
            context=tuple(names[max(0, len(names) - self.model.order + 1) :]),
            method=self.model.method.name,
            is_probability=self.model.method.is_probability,
            known=word_id != UNKNOWN,
            sources=sources,
            from_samples=not self.engine.is_users,
            language=completer.engine.lexicon.language,
            before=" ".join(form for form in forms if form != BREAK),
        )

    def distribution(self, tokens: Sequence[str]) -> Floats:
        """The probability of each token of the lexicon, after the first tokens of a sentence."""
        text = " ".join([*tokens, ""]) if self.tokenizer.tokenized else join(tokens)
        return self.distribution_after(text)

    def distribution_after(self, text: str) -> Floats:
        with self.engine.lock:
            language = self.language(text) if self.rescoring.source else None
            at = self._trained.predict(text, "", "", False, language)
            probabilities = at.top_k.of_tokens(slice(0, self.words.size))
            probabilities[UNKNOWN] = at.mixed.probability(UNKNOWN)
        return probabilities

    def token(self, before: str, word: str) -> str:
        """The one token that `word` is after `before`."""
        if word in SPECIAL_TOKENS:
            return word
        closes = word in ('"', "'") and not self.tokenizer.tokenized and before[-1:].strip()
        forms = self.tokenizer.forms(f"x{word}" if closes else word)
        forms = [form for form in forms if form != BREAK][1 if closes else 0 :]
        if len(forms) != 1:
            raise PredictorError(f"Ask about one word or mark; {word!r} is {len(forms)} tokens.")
        return self.tokenizer.fold(forms[0])
