"""What `compare --neural` prints."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from predictor_app.cli.options import typed_text
from predictor_app.cli.output import progress_bar, show, show_json

if TYPE_CHECKING:
    from predictor_app.predictor import Predictor


def compare_with_network(
    predictor: "Predictor", context: str | None, sentence: str | None, k: int, as_json: bool
) -> None:
    from lm.study.neural_comparison import compare_words, top_words
    from lm.study.neural_examples import compare_examples
    from predictor_app.views import neural_comparison as views

    suggester = predictor.network_suggester()
    figures: object
    with progress_bar() as progress:
        if sentence is not None:
            figures = compared = compare_words(suggester, typed_text(sentence), progress)
            view = views.side_by_side_view(compared)
        elif context is not None:
            offers = top_words(suggester, typed_text(context), k)
            figures, view = {"suggestions": offers}, views.top_words_view(offers)
        else:
            examples = compare_examples(suggester, progress)
            described = [
                {"title": one.title, "look_at": one.look_at, **asdict(result)}
                for one, result in examples
            ]
            figures, view = {"examples": described}, views.examples_view(examples)
    show_json(figures) if as_json else show(view)
