import functools
import gc
import os
import shutil
import zlib
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

import numpy as np
import pytest
import typer

from lm.arrays import Strings
from lm.counts.ngrams import Ngrams
from lm.formats.arpa import read_arpa, write_arpa
from lm.general.cache import CACHE_VERSION, GeneralCache
from lm.general.frequencies import WordList
from lm.general.samples import Samples, samples_stamp
from lm.languages.names import NAMES
from lm.languages.profiles import LanguageProfiles
from lm.mixture.lexicon_builder import build_lexicon
from lm.model.ngram_model import Model
from lm.spelling.dictionaries import BUNDLED
from lm.spelling.hunspell import open_dictionary
from lm.storage.array_file import save_arrays
from predictor_app.library.home import Home
from predictor_app.library.models import Library
from predictor_app.library.training.run import Training
from predictor_app.library.training.run import train as train_model
from predictor_app.predictor import Predictor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already fill the cores
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every child process compiles all it imports
gc.set_threshold(100_000)  # as the command line does

TINY_SAMPLES = {
    "en": "Thank you very much. It is time for the people.\n\nBest regards.\n\nThank you for it.",
    "ru": "Большое спасибо. Это очень по-нашему. Мы все с вами.",
}
TINY_LANGUAGES = {
    "en": "the to and of a in I is for that you it on with this was be we have not much very "
    "thank time people government budget known Monday because maybe don't us café",
    "ru": "и в не на я что с он а как это по но мы все она ещё очень время молоко спасибо",
}


def pytest_sessionfinish():
    gc.freeze()  # or pytest's last collections take seconds


@pytest.fixture(scope="session")
def tiny_general(tmp_path_factory):
    """A converted general language of a few dozen words, so that training takes no time."""
    lists = {language: words.split() for language, words in TINY_LANGUAGES.items()}

    def word_list(language):
        shares = 1 / np.arange(1, len(lists[language]) + 1, dtype="f4")
        words, in_dictionary = Strings.pack(lists[language]), np.ones(len(shares), bool)
        return WordList(words, shares / shares.sum(), Strings.pack([]), in_dictionary)

    def language_profiles(_):
        words = [word.lower() for words in lists.values() for word in words]
        codes = [list(NAMES).index(code) for code, words in lists.items() for _ in words]
        return LanguageProfiles(
            Strings.pack(words), np.array(codes, "u1"), np.ones(len(words), "f4")
        )

    def phrases(data):
        ngrams = Ngrams.train(["thank you very much\nit is for the people"], 3, tokenized=True)
        return read_arpa("".join(write_arpa(Model(ngrams.table), ngrams.vocabulary)).splitlines())

    cache = GeneralCache(tmp_path_factory.mktemp("tiny") / "general")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(WordList, "convert", word_list)
        patch.setattr(LanguageProfiles, "convert", language_profiles)
        patch.setattr("lm.general.cache.read_sphinx", phrases)
        (
            cache.language_profiles(),
            cache.english_trigrams(),
            [cache.word_list(code) for code in lists],
        )
    for code in lists:  # under the name of the whole, so that child processes find it
        (path := cache.folder.parent / f"{code}.txt").write_text(TINY_SAMPLES[code], "utf-8")
        few = Samples.count([path])
        name = f"samples-{code}{samples_stamp(code)}.{CACHE_VERSION}.bin"
        save_arrays(cache.folder / name, few.arrays())
    return cache.folder


@pytest.fixture(scope="session", autouse=True)
def own_temporary_folder(tmp_path_factory):
    """Saves in the temporary folder are not learned, so `tmp_path` must lie outside it."""
    with pytest.MonkeyPatch.context() as patch:
        folder = str(tmp_path_factory.mktemp("temporary"))
        patch.setenv("TMPDIR", folder)
        patch.setattr("tempfile.tempdir", folder)
        yield


@pytest.fixture(scope="session", autouse=True)
def bundled_dictionaries_read_once():
    """Every training looks the text's words up, and reading a dictionary is most of its time."""
    bundled = functools.cache(open_dictionary)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "lm.general.spell_check.open_dictionary",
            lambda language: (bundled if language in BUNDLED else open_dictionary)(language),
        )
        yield


@pytest.fixture(scope="session", autouse=True)
def lexicons_built_once():
    """Hundreds of tests train on the same few texts, and the lexicon is most of the time."""
    built = {}

    def once(own, tokens, languages, cache, samples, earlier=None):
        arrays = [own.vocabulary.tokens.data, own.counts, tokens]
        arrays += [cache.word_list(language).words.data for language in languages]
        arrays += [samples and samples.files.data]
        key = (
            *languages,
            bool(cache.english_trigrams()),
            *(a is not None and zlib.crc32(a) for a in arrays),
        )
        if key not in built or earlier or not set(languages) <= BUNDLED.keys():
            built[key] = build_lexicon(own, tokens, languages, cache, samples, earlier)
        return replace(built[key])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("lm.mixture.lexicon_builder.build_lexicon", once)
        patch.setattr("os.fsync", lambda _: None)  # nor does any test cut the power
        yield


@pytest.fixture(autouse=True)
def no_system_dictionaries(request, monkeypatch, tmp_path_factory):
    """They take seconds to convert, and differ between machines."""
    if not request.node.get_closest_marker("slow"):
        folders = [tmp_path_factory.getbasetemp()]
        monkeypatch.setattr("lm.spelling.dictionaries.system_folders", lambda: folders)


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch, tiny_general):
    path = Path(mkdtemp(prefix="home", dir=tmp_path_factory.getbasetemp()))  # `mktemp` lists all
    shutil.copytree(tiny_general, path / "general")
    monkeypatch.setenv("PREDICTOR_HOME", str(path))
    return Home(path)


@pytest.fixture(scope="session")
def converted_general(tmp_path_factory, worker_id):
    """One folder for all of the run's workers."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "converted"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture
def real_general(home, converted_general):
    """The real general sources, converted once for all tests that ask."""
    shutil.rmtree(home.path / "general")
    (home.path / "general").symlink_to(converted_general)


@pytest.fixture
def train(home, tmp_path):
    """Train on a text, or on {file name: text}, and make the model active."""

    def train(files, name="test", **training):
        folder = tmp_path / name
        folder.mkdir(exist_ok=True)
        for file, text in ({"text.txt": files} if isinstance(files, str) else files).items():
            (folder / file).write_text(text, encoding="utf-8")
        train_model(home, name, Training(paths=[str(folder)], **training))
        Library().select(name)
        return Predictor.open(name)

    return train


@pytest.fixture(scope="session")
def converted_tiny_network(tmp_path_factory):
    from predictor_app.library.neural.installing import install
    from tests.tiny_llama import save_tiny_llama

    folder = tmp_path_factory.mktemp("network")
    save_tiny_llama(folder / "tiny-llama")
    install(Home(folder / "home"), str(folder / "tiny-llama"))
    return folder / "home" / "neural"


@pytest.fixture
def tiny_network(home, converted_tiny_network):
    """Installs a tiny network with random weights and turns it on. Gives its `NetworkStore`."""
    from predictor_app.library.neural.store import NetworkStore

    shutil.copytree(converted_tiny_network, home.folder() / "neural")
    return NetworkStore(home)


@dataclass
class Ran:
    code: int
    out: str
    err: str


# Typer reads the signatures of all commands at each run, which takes longer than most commands.
commands_read_once = functools.cache(typer.main.get_command)


@pytest.fixture
def run(capsys, monkeypatch):
    """Run the command line in this process."""
    from predictor_app.cli import main

    monkeypatch.setattr("typer.main.get_command", commands_read_once)

    def run(*arguments):
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setattr("sys.argv", ["predictor", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit_:
            main()
        return Ran(exit_.value.code or 0, *capsys.readouterr())

    return run
