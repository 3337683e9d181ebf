"""Checks a model's files for damage, names the remedy, and keeps what is whole in a rebuild."""

import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from lm.errors import DamagedFileError, NewerFormatError, PredictorError
from lm.storage.container import read_container
from predictor_app.library.home import MANIFEST
from predictor_app.library.manifest import SAMPLE_MODEL, Manifest
from predictor_app.library.sources import RECOVERED, Changes, SourceList, TrainingSource

if TYPE_CHECKING:
    from lm.corpus.corpus import Corpus

_NAMED = 12  # of the sources that are lost


@dataclass(frozen=True)
class ModelCondition:
    """The parts of a model that can still be read."""

    manifest: Manifest | None = None
    sources: SourceList | None = None
    text: Path | None = None  # the file of the stored text
    damage: str = ""  # the first fault found

    @property
    def is_whole(self) -> bool:
        return self.manifest is not None and not self.damage

    def corpus(self) -> "Corpus | None":
        from lm.corpus.stored_text import StoredText
        from lm.storage.array_file import load_arrays

        return StoredText.from_arrays(load_arrays(self.text)).corpus if self.text else None


def check_model(name: str, folder: Path) -> ModelCondition:
    """Check every byte of a model. One from a newer release is refused."""
    if not (folder / MANIFEST).exists():
        return ModelCondition()
    try:
        return _check_files(folder)
    except NewerFormatError as error:
        raise model_error(error, name, folder) from error


def _check_files(folder: Path) -> ModelCondition:
    manifest, faults = None, []
    try:
        manifest = Manifest.read(folder)
    except DamagedFileError as error:
        faults.append(str(error))
    for path in [] if manifest else folder.glob("*.sources.bin"):
        with suppress(DamagedFileError):
            manifest = Manifest.from_values(read_container(path)[0])
    kinds = ["ngrams", "sources", "text"][: 2 if manifest and manifest.imported_from else 3]
    files = set(folder.glob(f"{manifest.generation if manifest else '*'}.*.bin"))
    files |= {manifest.file(folder, kind) for kind in kinds} if manifest else set()
    intact = {}
    for path in sorted(files):
        try:
            read_container(path, verify=True)
            intact[path.suffixes[0]] = path
        except DamagedFileError as error:
            faults.append(str(error))
        except FileNotFoundError:
            faults.append("one of its files is missing")
    sources = SourceList.read(intact[".sources"]) if manifest and ".sources" in intact else None
    return ModelCondition(manifest, sources, intact.get(".text"), next(iter(faults), ""))


def model_error(error: PredictorError, name: str, folder: Path) -> PredictorError:
    """Reword an error about one file so that it names the model and the remedy."""
    if isinstance(error, NewerFormatError):
        return NewerFormatError(
            f"Model {name!r} is from a newer release ({error}). Upgrade predictor to open it."
        )
    manifest, quoted = check_model(name, folder).manifest, shlex.quote(name)
    if manifest and manifest.imported_from:
        verb = "train --counts" if manifest.from_counts else "import"
        command = f"{verb} {shlex.quote(manifest.imported_from)} --name {quoted}"
    elif manifest or name == SAMPLE_MODEL:
        command = f"models refresh {quoted}"
    else:
        command = f"train PATH --name {quoted}"
    return DamagedFileError(
        f"Model {name!r} is damaged: {error}.\nRebuild it with: predictor {command}"
    )


def salvage(
    name: str, earlier: ModelCondition, changes: Changes, discard_lost: bool
) -> list[TrainingSource]:
    """For a model without its text or its sources: returns the sources that the stored text has,
    and corrects `changes` to keep no others. It refuses to lose text unasked.
    """
    if corpus := earlier.corpus():
        nameless = _nameless(corpus, bool(earlier.manifest and earlier.manifest.tokenized))
        changes.unchanged += nameless
        return nameless
    lost = [source.path for source in (*changes.unchanged, *changes.unreachable) if source.words]
    if earlier.manifest and not earlier.sources:
        missing = earlier.manifest.sources - len(changes.to_read)
        lost = [f"{missing:,} whose names are lost too"] if missing > 0 else []
    if lost and not discard_lost:
        more = [f"and {len(lost) - _NAMED:,} more"] if len(lost) > _NAMED else []
        raise PredictorError(
            f"The stored text of model {name!r} is damaged, and these sources can't be read again:"
            + "".join(f"\n  {path}" for path in [*lost[:_NAMED], *more])
            + "\nNothing was changed. Bring the files back, or rebuild it without them: "
            f"predictor models refresh {shlex.quote(name)} --discard-lost"
        )
    changes.unchanged, changes.unreachable = [], []
    return []


def _nameless(corpus: "Corpus", tokenized: bool) -> list[TrainingSource]:
    from lm.corpus.corpus import NEWLINE_FORM
    from lm.text.tokenizer import PROSE

    is_word = PROSE.are_words(corpus.tokens(PROSE).unpack()) | tokenized
    is_word[: NEWLINE_FORM + 1] = False
    words = (int(is_word[corpus.document(at)].sum()) for at in range(len(corpus.starts) - 1))
    return [TrainingSource(f"{RECOVERED}{n}", None, words=size) for n, size in enumerate(words, 1)]
