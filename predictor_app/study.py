"""The questions a student asks of a model: how do the methods differ here, and on that text?"""

from lm.errors import PredictorError
from lm.model.encoding import encode
from lm.progress import Progress, silent
from lm.study.compare import Comparison, compare_methods, hold_out, method_names
from lm.suggest.suggester import Offer
from predictor_app.predictor import Predictor


def offers_by_method(predictor: Predictor, text: str, k: int = 5) -> dict[str, list[Offer]]:
    """The top words of the n-gram model alone, under each method."""
    names = method_names(predictor.model.table)
    views = {name: predictor.using(smoothing=name, alone=True) for name in names}
    return {name: view.suggester.suggest(text, k) for name, view in views.items()}  # no snippets


def compare_on_text(
    predictor: Predictor, text: str | None, progress: Progress = silent
) -> Comparison:
    """On `text` or, without one, on a tenth of the training text after counting only the rest."""
    stored, order = predictor.stored, predictor.model.order
    if text is not None:
        return compare_methods(stored.ngrams.table, encode(stored.ngrams, text), order, progress)
    if stored.text is None:
        raise PredictorError("An imported model has no text to hold out. Give a file to test on.")
    progress("Holding out a tenth", 0)
    return compare_methods(
        *hold_out(stored.text.tokens(), order, stored.manifest.conventions), order, progress
    )
