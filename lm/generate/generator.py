"""Sample sentences in the mode asked for, with the model's probability for each of their tokens."""

from collections.abc import Collection

from lm.arrays import Ints
from lm.corpus.corpus import Corpus
from lm.counts.ngrams import Ngrams
from lm.generate.neural import NeuralGenerator
from lm.generate.readable import ReadableGenerator
from lm.generate.request import Request
from lm.generate.smoothed import SmoothedGenerator
from lm.mixture.lexicon import Lexicon
from lm.model.ngram_model import Model
from lm.model.sentence import Sentence
from lm.progress import Progress, silent
from lm.suggest.suggester import Suggester


def generate(
    ngrams: Ngrams,
    model: Model,
    request: Request,
    forgotten: Collection[str] = (),
    mixed: Suggester | None = None,
    progress: Progress = silent,
    text: tuple[Corpus, Ints] | None = None,
) -> list[Sentence]:
    """Sentences from the n-gram model alone or, given `mixed`, from all its sources.

    `text` is the training text and the token of each of its forms. Without it, or if it offers no
    sentence, readable ones are drawn from the model, among the words seen after the last token.
    """
    is_walked = request.mode == "readable" and model.order > 1 and bool(ngrams.tokenizer.gap)
    is_walked &= model.table.conventions.sentence_marks  # a walk goes from <s> to </s>
    common, own = (ngrams, model, request, forgotten, progress), Lexicon.of_model(ngrams)
    if text and is_walked and (found := ReadableGenerator(*common, own, *text).run()):
        return found
    generator = NeuralGenerator if mixed and mixed.rescoring.source else SmoothedGenerator
    return generator(*common, mixed.lexicon if mixed else own, mixed).run()
