"""The questions a student asks of a model: how do the methods differ here, and on that text?"""

from collections.abc import Mapping

from lm.errors import PredictorError
from lm.model.encoding import encode
from lm.model.sentence import Sentence, likeliest_tokens, opening_tokens, score_text
from lm.progress import Progress, silent
from lm.smoothing.method import Parameters
from lm.study.bigram_table import BigramTable, bigram_table, commonest_words, table_tokens
from lm.study.chain_rule import Product, product_of
from lm.study.compare import Comparison, compare_methods, every_method, hold_out, split
from lm.study.learning_curve import LearningCurve, learning_curve
from lm.suggest.suggester import Offer
from lm.text.spacing import plain
from predictor_app.predictor import Predictor

_DEFAULT_TABLE_WORDS = 6


def offers_by_method(
    predictor: Predictor, text: str, k: int = 5, methods: Mapping[str, Parameters] | None = None
) -> dict[str, list[Offer]]:
    """The likeliest tokens of the n-gram model alone, under each of `methods`, or under all."""
    ngrams, offers = predictor.stored.ngrams, {}
    context = [*map(ngrams.vocabulary.id, opening_tokens(ngrams.tokenizer, text))]
    for name, given in (methods or every_method(ngrams.table, Parameters())).items():
        view = predictor.using(smoothing=name, alone=True, parameters=given)
        if ngrams.tokenizer.typed(text):
            offers[name] = view.suggester.suggest(text, k)  # no snippets
            continue
        shares = view.model.distribution(context)
        offers[name] = [
            Offer(plain(ngrams.spell(ngrams.vocabulary.id(token), context[-1])), probability)
            for token, probability in likeliest_tokens(ngrams.vocabulary, shares, k, view.forgotten)
        ]
    return offers


def compare_on_text(
    predictor: Predictor,
    text: str | None,
    progress: Progress = silent,
    methods: Mapping[str, Parameters] | None = None,
) -> Comparison:
    """On `text` or, without one, on a tenth of the training text after counting only the rest."""
    stored, order = predictor.stored, predictor.model.order
    if text is not None:
        tokens = encode(stored.ngrams, text)
        return compare_methods(stored.ngrams.table, tokens, order, progress, methods)
    if stored.text is None:
        raise PredictorError("An imported model has no text to hold out. Give a file to test on.")
    progress("Holding out a tenth", 0)
    conventions = stored.manifest.conventions
    listed_size = len(stored.ngrams.vocabulary) * bool(conventions.listed)
    counts, held_out = hold_out(stored.text.tokens(), order, conventions, listed_size)
    return compare_methods(counts, held_out, order, progress, methods)


def curve_of(
    predictor: Predictor, text: str | None, progress: Progress, methods: Mapping[str, Parameters]
) -> LearningCurve:
    """Tested on `text` or, without one, on a tenth of the training text."""
    stored, conventions = predictor.stored, predictor.stored.manifest.conventions
    if stored.text is None:
        raise PredictorError("An imported model has no text to train on in parts.")
    tokens, size = stored.text.tokens(), len(stored.ngrams.vocabulary)
    if text is None:
        parts = split(tokens, conventions, size * bool(conventions.listed))
    else:
        parts = tokens, encode(stored.ngrams, text), size
    return learning_curve(*parts, predictor.model.order, methods, conventions, progress)


def scored_sentences(predictor: Predictor, text: str) -> tuple[list[Sentence], list[Product]]:
    """Each sentence of a short text up to its </s>, and its probability as a product."""
    ngrams, model = predictor.stored.ngrams, predictor.model
    sentences = score_text(ngrams, model, text, with_end=True)
    return sentences, [product_of(ngrams, model, sentence) for sentence in sentences]


def table_of(predictor: Predictor, text: str, most_words: int = 100) -> BigramTable:
    """The bigram table of the words in `text` or, without any, of the commonest words."""
    if predictor.model.trie.order < 2:
        raise PredictorError("This model has order 1, so it holds no pairs of words.")
    ngrams, model = predictor.stored.ngrams, predictor.using(order=2).model
    if text.strip():
        tokens = table_tokens(ngrams, text)
    else:
        tokens = commonest_words(ngrams, model, _DEFAULT_TABLE_WORDS, predictor.forgotten)
    if len(tokens) > most_words:
        raise PredictorError(f"This table takes up to {most_words} words, not {len(tokens):,}.")
    return bigram_table(ngrams, model, tokens)
