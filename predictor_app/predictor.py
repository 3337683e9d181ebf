"""Text and cursor in, frozen results out. Synchronous, and free of any user interface."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Self

from lm.errors import ArgumentError, PredictorError
from lm.explanation import EVERYDAY_SOURCE, OWN_SOURCE, RECENT_SOURCE, Explanation
from lm.general.cache import GeneralCache
from lm.generate.options import SamplingOptions
from lm.generate.request import DEFAULT_LENGTH, Request
from lm.language_model import LanguageModel
from lm.languages.names import written_language
from lm.mixture.engine import Engine
from lm.model.derivation import derived
from lm.model.ngram_model import Model
from lm.model.perplexity import Evaluation
from lm.model.sentence import Sentence
from lm.progress import Progress, silent
from lm.smoothing.method import Parameters
from lm.suggest.phrases import PhraseFinder, written
from lm.suggest.pool import SuggesterPool
from lm.suggest.snippets import snippet_explanation, snippet_offer, with_snippet
from lm.suggest.suggester import Offer, Suggester
from lm.suggest.typed_start import typed_start
from lm.weak import weakly
from predictor_app.library.engines import Engines
from predictor_app.library.manifest import SAMPLE_MODEL
from predictor_app.library.models import Library
from predictor_app.library.neural.source import NeuralSource, neural_source
from predictor_app.library.quotes import Quotable, Quote, find_quotes, find_signature
from predictor_app.library.recent import RecentTexts
from predictor_app.library.stored import StoredModel
from predictor_app.options import ModelOptions


class Predictor:
    """One model, seen through one smoothing method. Use it from one thread at a time."""

    def __init__(
        self,
        library: Library,
        stored: StoredModel,
        cache: GeneralCache,
        model: Model | None = None,
        alone: bool = False,
        forgotten: set[str] | None = None,
    ) -> None:
        """Internal, as are the attributes: `open` and the methods are the public interface."""
        self.library, self.stored, self.snippets = library, stored, library.snippets
        self.model = model = model or stored.model
        # The other sources have words and sentence marks that a textbook's model must not.
        is_sized = model.method.given.vocabulary_size is not None
        is_study = stored.manifest.characters or stored.manifest.from_counts
        self.alone = alone or is_sized or is_study or model.table.conventions.is_textbook
        self.cache = cache
        self.forgotten = {*library.preferences.forgotten()} if forgotten is None else forgotten
        self._parameters = model.method.given  # as first given, whatever the order is now
        self._is_method_chosen = False  # by the caller, even if it is the default one
        self._engines = Engines(stored, cache)  # shared with every view that `using` makes
        self.recent = RecentTexts(library.journal(stored.name), stored)  # shared too
        self.language = ""  # if the writer has said which
        self.neural: NeuralSource | None = None
        self._documents = SuggesterPool(self.new_suggester)

    @classmethod
    def open(
        cls,
        name: str | None = None,
        *,
        smoothing: str | None = None,
        order: int | None = None,
        alone: bool = False,
        add_k: float | None = None,
        discount: float | None = None,
        weights: Sequence[float] | None = None,
        vocabulary_size: int | None = None,
        private: bool = False,
        neural: bool | None = None,
        language: str | None = None,
        progress: Progress = silent,
    ) -> Self:
        """The named model, or else the active one. With `private`, nothing is ever stored.

        `neural` overrides the user's setting. With True, an unusable network is an error.
        """
        shares = None if weights is None else tuple(weights)
        method = add_k, discount, shares, vocabulary_size
        options = ModelOptions(name, smoothing, order, alone, neural, *method, private, language)
        return cls.from_options(options.library(), options, progress)

    @classmethod
    def from_options(
        cls, library: Library, options: ModelOptions, progress: Progress = silent
    ) -> Self:
        """Internal: `open`, for a caller that has the data directory already."""
        cache, parameters = library.cache(progress), options.parameters()
        stored = library.open(options.model, cache)
        model, is_chosen = None, options.smoothing is not None or parameters != Parameters()
        if is_chosen or options.order is not None:
            model = Model(stored.ngrams.table, options.smoothing, options.order, parameters)
        predictor = cls(library, stored, cache, model, options.alone)
        predictor._is_method_chosen = is_chosen
        if options.model == SAMPLE_MODEL:  # asked for by name, its figures never change
            predictor.recent = RecentTexts(None, stored)
        predictor.language = written_language(options.language)
        predictor.neural = neural_source(library, stored, options.neural)
        if options.neural:
            predictor.require_network().load()
        return predictor

    def stop_waiting(self) -> None:
        """For an editor: until a language's sources are ready, those that are will answer."""
        self._engines.waits = False

    def require_network(self) -> NeuralSource:
        """Raises the reason why the network can't be used, if one is known before it is loaded."""
        if not self.can_mix or self.stored.manifest.tokenized:
            raise PredictorError(
                "The network is mixed with all the sources, so it can't be used with the n-gram "
                "model alone, with stupid backoff, with textbook conventions, or with a "
                "tokenized or imported model."
            )
        assert self.neural
        self.neural.check()
        return self.neural

    def network_suggester(self) -> Suggester:
        """One that has the network even if the user's setting is off, or else an error."""
        view = self.using()
        if view.neural is None or view.neural.problem:
            view.neural = neural_source(self.library, self.stored, True)
        view.require_network()
        return view.new_suggester()

    @property
    def uses_network(self) -> bool:
        is_usable = self.neural is not None and not self.neural.problem
        return is_usable and self.can_mix and not self.stored.manifest.tokenized

    def new_problems(self) -> list[str]:
        """What has gone wrong since the last call, without stopping the offers."""
        problems = self.snippets.new_problem(), self.neural and self.neural.new_problem()
        return [problem for problem in problems if problem]

    @property
    def can_mix(self) -> bool:
        return not self.alone and self.model.method.is_probability  # scores can't be mixed

    def using(
        self,
        *,
        smoothing: str | None = None,
        order: int | None = None,
        alone: bool | None = None,
        parameters: Parameters | None = None,
    ) -> Self:
        """The same counts under another method or order, without training."""
        model, top = self.model, self.model.order if order is None else order
        name = model.method.name if smoothing is None else smoothing.lower()
        given = self._parameters if parameters is None else parameters
        if name != model.method.name and parameters is None:
            given = Parameters(vocabulary_size=given.vocabulary_size)
        if (name, top, given) != (model.method.name, model.order, self._parameters):
            fitted = given.at_order(min(max(top, 1), model.trie.order))
            model = Model(model.table, name, top, given if top == model.order else fitted)
        alone = self.alone if alone is None else alone
        view = type(self)(self.library, self.stored, self.cache, model, alone, self.forgotten)
        view._parameters, view._engines, view.neural = given, self._engines, self.neural
        view.recent, view.language = self.recent, self.language
        view._is_method_chosen = self._is_method_chosen or smoothing is not None
        return view

    def suggest(self, text: str, k: int = 5, *, after: str = "") -> list[Offer]:
        """Words for the cursor at the end of `text`, best first. `after` follows the cursor.

        If `text` ends in the short form of a snippet, that snippet comes first.
        """
        words = self._suggester_for(text).suggest(text, k, after)
        return with_snippet(snippet_offer(self.snippets.current(), text), words, k)

    def explain(self, text: str, word: str | None = None, *, after: str = "") -> Explanation:
        """Why `word`, or else the top offer, has its probability at the end of `text`.

        If `text` ends in letters that neither begin `word` nor are corrected to it, they are the
        word before it.
        """
        suggester = self._suggester_for(text)
        snippet = snippet_offer(self.snippets.current(), text)
        if snippet and word in (None, snippet.word):
            return snippet_explanation(snippet)
        if word is None:
            offers = self.suggest(text, 1, after=after)
            if not offers:
                empty = "Nothing is suggested there."
                raise ArgumentError(f"{empty} Pass a word.", f"{empty} Name a word with --word.")
            word, typed = offers[0].word, offers[0].typed
        else:
            typed = typed_start(suggester, text, word, partial(self.suggest, text, after=after))
        before = text[: len(text) - len(typed)]
        explanation = suggester.explain(before, word, after, is_begun=bool(typed))
        self.stored.ngrams.ids([explanation.token])  # a closed vocabulary may refuse it
        return self.derived(explanation)

    def derived(self, explanation: Explanation) -> Explanation:
        """Adds the steps from the counts to the figures, which the short forms do without."""
        if explanation.language and (languages := self._engines.languages):
            engine = languages.soonest(explanation.language).with_model(self.model)
        else:
            engine = self.engine
        for at, source in enumerate(engine.counted):
            samples = engine.samples if source is engine.everyday else None
            vocabulary = (samples or engine).ngrams.vocabulary
            explanation = derived(explanation, source.model, vocabulary, at)
        return explanation

    def phrase(self, text: str, offer: Offer, *, after: str = "") -> str:
        """`offer` and what is near certain to follow it, as one string."""
        if offer.is_correction or offer.is_snippet or after[:1].isalnum():
            return offer.word
        finder = PhraseFinder(self._suggester_for(text), self._signature)
        return written(offer.word, finder.following(text, offer, after))

    def quotes(self, explanation: Explanation) -> list[Quote]:
        """Up to three places with the longest n-gram that matched, in the user's text if it can."""
        trained = Quotable.of_model(self.stored)
        is_mixed = len(explanation.sources) > 1 and explanation.language
        samples = self.cache.samples(explanation.language) if is_mixed else None
        texts = {
            OWN_SOURCE: lambda: trained,
            RECENT_SOURCE: lambda: (
                self.recent.quotable() + trained * (not explanation.from_samples)
            ),
            EVERYDAY_SOURCE: lambda: [Quotable.of_samples(samples)] if samples else trained,
        }
        return find_quotes(texts, explanation, self.forgotten)

    def generate(
        self,
        prompt: str = "",
        n: int = 5,
        *,
        length: int = DEFAULT_LENGTH,
        temperature: float | None = None,
        top_k: int | None = None,
        top_p: float | None = None,
        seed: int | None = None,
        allow_copies: bool = False,
        all_sources: bool = False,
        exact: bool = False,
        readable: bool | None = None,
        neural: bool = False,
        word: str = "",
        paragraphs: int = 0,
        progress: Progress = silent,
    ) -> list[Sentence]:
        """Sentences from the n-gram model alone, unless `all_sources` or `neural` is set.

        Unless `readable` says, they are readable if no way of sampling or smoothing was chosen.
        """
        sampling = SamplingOptions(temperature, top_k, top_p, all_sources, exact, readable, neural)
        if all_sources and self.model.table.conventions.is_textbook:
            raise PredictorError("A model with textbook conventions is not mixed with any source.")
        mode = sampling.mode(self._is_method_chosen)
        request = Request(
            prompt, n, length, sampling.decoding(), seed, allow_copies, mode, word, paragraphs
        )
        mixed = self.network_suggester() if neural else None
        if all_sources and not neural:
            counts = self.using(alone=False)
            counts.neural = None  # whatever the user's setting
            mixed = counts.new_suggester()
        return self.language_model.sentences(request, mixed, progress)

    def evaluate(self, text: str) -> Evaluation:
        """The perplexity of the n-gram model alone."""
        return self.language_model.evaluate(text)

    @property
    def language_model(self) -> LanguageModel:
        """The n-gram model alone, under this predictor's method and order."""
        return LanguageModel(self.stored.ngrams, self.model, self.forgotten, self.stored.text)

    @cached_property
    def engine(self) -> Engine:
        return self._engines.engine(self.model, self.can_mix)

    @property
    def languages(self) -> list[str]:
        """The model's own, and those that have since been typed and loaded."""
        languages = self._engines.languages if self.engine.auxiliary else None
        return languages.in_use if languages else []

    def new_suggester(self) -> Suggester:
        """For a caller that knows which document it is asking about."""
        languages = self._engines.languages if self.engine.auxiliary else None
        network, trained_in = self.neural if languages else None, self.stored.manifest.languages
        suggester = Suggester(self.engine, self.forgotten, languages, network, trained_in)
        suggester.given_language = self.language
        return suggester

    @cached_property
    def suggester(self) -> Suggester:
        suggester = self.new_suggester()
        suggester.use_saved(self.recent.current())
        return suggester

    @cached_property
    def phrases(self) -> PhraseFinder:
        return PhraseFinder(self.suggester, weakly(self._signature))

    def _signature(self, closing: str, is_in_model: bool) -> str:
        texts = self.recent.quotable() if self.can_mix else []
        if is_in_model and not self.stored.manifest.is_sample:
            texts += Quotable.of_model(self.stored)
        return find_signature(texts, self.stored.ngrams.tokenizer, closing)

    def _suggester_for(self, text: str) -> Suggester:
        suggester = self._documents.for_text(text)
        if (saved := self.recent.current()) is not suggester.saved:
            suggester.use_saved(saved)
        return suggester
