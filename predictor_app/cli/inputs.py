"""Opens the models and reads the texts that a command is given."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from lm.errors import PredictorError
from predictor_app.cli.output import complain, progress_bar
from predictor_app.options import ModelOptions

if TYPE_CHECKING:
    from lm.counts.ngrams import Ngrams
    from lm.language_model import LanguageModel
    from lm.model.ngram_model import Model
    from predictor_app.predictor import Predictor


def open_language_model(options: ModelOptions, forgets: bool = False) -> "LanguageModel":
    """The n-gram model alone, or the mix of several. With `forgets`, without forgotten words."""
    from lm.language_model import LanguageModel

    forgotten = {*options.library().preferences.forgotten()} if forgets else ()
    opened = (open_ngram_model(replace(options, model=x)) for x in options.mixed or [options.model])
    models = [LanguageModel(*one, forgotten) for one in opened]
    return LanguageModel.mix(models, options.mix) if options.mixed else models[0]


def open_predictor(options: ModelOptions) -> "Predictor":
    from predictor_app.predictor import Predictor

    with progress_bar() as progress:
        predictor = Predictor.from_options(options.library(), options, progress)
        _ = predictor.engine  # any conversion happens under the bar
    return predictor


def open_alone(options: ModelOptions) -> "Predictor":
    """For a command that studies the n-gram model itself."""
    from predictor_app.predictor import Predictor

    with progress_bar() as progress:
        alone = replace(options, alone=True, neural=False)
        return Predictor.from_options(options.library(), alone, progress)


def open_ngram_model(options: ModelOptions) -> "tuple[Ngrams, Model]":
    """For a command that needs neither offers nor the text. It starts in half the time."""
    from lm.model.ngram_model import Model

    with progress_bar() as progress:
        ngrams = options.library().open_ngrams(options.model, progress)
    return ngrams, Model(ngrams.table, options.smoothing, options.order, options.parameters())


def note_problems(predictor: "Predictor") -> None:
    """Call after predicting, which may have loaded the network or a further language."""
    from predictor_app.library.dictionary_notes import new_dictionary_note

    if note := new_dictionary_note(predictor.languages, predictor.library):
        complain(note)
    for problem in predictor.new_problems():
        complain(problem)


def typed_text(argument: str) -> str:
    """An argument as text, without any bytes that the locale could not decode."""
    return argument.encode(errors="replace").decode()


def read_text(path: str, encoding: str | None) -> str:
    """Of a file in any format that training reads; - is stdin."""
    from predictor_app.documents import ReadOptions, read_bytes, read_file

    with reading(path):
        if path == "-":
            return read_bytes(piped_bytes(), "stdin", ReadOptions(encoding)).text
        return read_file(Path(path), ReadOptions(encoding)).text


def piped_bytes() -> bytes:
    from predictor_app.documents.limits import MAX_FILE_BYTES

    return sys.stdin.buffer.read(MAX_FILE_BYTES + 1)


@contextmanager
def reading(path: str) -> Iterator[None]:
    """Names the file in the error, if it proves unreadable."""
    from predictor_app.documents import UnreadableError

    try:
        yield
    except UnreadableError as error:
        raise PredictorError(f"Can't read {'stdin' if path == '-' else path}: {error}.") from error


def note_raw_text(ngrams: "Ngrams", text: str) -> None:
    """Say so if a model that takes only tokens has been given raw text."""
    from lm.text.raw_text import untokenized_example

    is_split = ngrams.tokenizer.tokenized and ngrams.tokenizer.gap
    if is_split and (example := untokenized_example(text, ngrams.vocabulary)):
        complain(
            f"This looks like raw text. The model splits only at spaces and keeps "
            f"case, so {example[:40]!r} and the like are unknown to it.\n"
            "Prepare the text as its training text was. For an export of a model of yours: "
            "predictor tokenize FILE -m THAT_MODEL"
        )
