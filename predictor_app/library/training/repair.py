"""Keeps all that is whole in a damaged model, and refuses to rebuild it at the cost of text."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from lm.errors import PredictorError
from predictor_app.library.damage import ModelCondition
from predictor_app.library.sources import RECOVERED, Changes, TrainingSource

_NAMED = 12


def salvage(
    name: str,
    earlier: ModelCondition,
    sources: list[TrainingSource],
    changes: Changes,
    discard_lost: bool,
) -> list[TrainingSource]:
    """The sources that the stored text has. `changes` is corrected to keep no others."""
    if earlier.text and earlier.sources:
        return sources
    if earlier.text:
        nameless = _nameless(earlier.text, bool(earlier.manifest and earlier.manifest.tokenized))
        changes.unchanged += nameless
        return nameless
    lost = [source.path for source in (*changes.unchanged, *changes.unreachable) if source.words]
    if earlier.manifest and not earlier.sources:
        missing = earlier.manifest.sources - len(changes.to_read)
        lost = [f"{missing:,} whose names are lost too"] if missing > 0 else []
    if lost and not discard_lost:
        raise _loss(name, lost)
    changes.unchanged, changes.unreachable = [], []
    return []


def _nameless(text: Path, tokenized: bool) -> list[TrainingSource]:
    from lm.corpus.corpus import NEWLINE_FORM
    from lm.corpus.stored_text import StoredText
    from lm.storage.array_file import load_arrays
    from lm.text.tokenizer import PROSE

    corpus = StoredText.from_arrays(load_arrays(text)).corpus
    is_word = PROSE.are_words(corpus.tokens(PROSE).unpack()) | tokenized
    is_word[: NEWLINE_FORM + 1] = False
    words = (int(is_word[corpus.document(at)].sum()) for at in range(len(corpus.starts) - 1))
    return [TrainingSource(f"{RECOVERED}{n}", None, words=size) for n, size in enumerate(words, 1)]


def _loss(name: str, lost: Sequence[str]) -> PredictorError:
    more = [f"and {len(lost) - _NAMED:,} more"] if len(lost) > _NAMED else []
    return PredictorError(
        f"The stored text of model {name!r} is damaged, and these sources can't be read again:\n"
        + "".join(f"  {path}\n" for path in [*lost[:_NAMED], *more])
        + "Nothing was changed. Bring the files back, or rebuild it without them: "
        f"predictor models refresh {shlex.quote(name)} --discard-lost"
    )
