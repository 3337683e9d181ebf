"""format_1/ is a data directory as release 1.0 wrote it. Every release must open it, whole."""

import errno
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from lm import LanguageModel
from lm.arrays import Strings
from lm.formats.arpa import read_arpa, write_arpa
from lm.model.ngram_model import Model
from predictor_app import Predictor
from predictor_app.documents import Document
from predictor_app.editing.files.drafts import Drafts
from predictor_app.library.manifest import Manifest
from predictor_app.library.models import Library
from predictor_app.library.training import migration
from predictor_app.library.training.run import Training, train


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).with_name("format_1"), home.path, dirs_exist_ok=True)


def test_the_active_model_suggests_explains_and_quotes():
    predictor = Predictor.open()
    assert predictor.suggest("Dear pr")[0].word == "Priya"
    assert predictor.suggest("Ещё раз бол")[0].word == "большое"
    assert "recieve" not in [offer.word for offer in predictor.suggest("We rec")]
    explanation = predictor.using(smoothing="mle", alone=True).explain("We ", "buy")
    assert explanation.probability == pytest.approx(2 / 3)
    quote = predictor.quotes(explanation)[0]
    assert (quote.file, quote.line) == ("/media/archive/letters/june.txt", 3)


def test_it_can_be_trained_on_without_its_files(home, tmp_path):
    (tmp_path / "new.txt").write_text("We buy milk.")
    summary = train(home, "letters", Training([str(tmp_path / "new.txt")]))
    assert (summary.manifest.sources, summary.manifest.languages) == (3, ("en", "ru"))
    assert Predictor.open(alone=True).explain("We buy ", "tea").sources[0].levels[0].count == 2


def test_tokenized_and_imported_models():
    tokens, imported = (Predictor.open(name).evaluate("a B c") for name in ("tokens", "imported"))
    assert tokens.unknown == 0
    assert imported.perplexity == pytest.approx(tokens.perplexity)


def test_settings_and_drafts(home):
    assert Library().preferences.settings().learn is False
    assert Drafts(home).adopt(None).text == "Half a thought"


# What format_1_compounds/ was trained on, through a pipe, so that no file is left of it.
COMPOUNDS = """We need a sign-off from AT&T for the SOC2 audit. The sign-off is due in Q4.
It weighs 5 lbs. and has a well-
known my_name label, says "Mr. Głowa". Mail a@b.org now.

Скажи как-нибудь по-русски. Это всё.
"""


@pytest.fixture
def compounds(home):
    shutil.copytree(Path(__file__).with_name("format_1_compounds"), home.model_folder("compounds"))


@pytest.mark.parametrize("disk", ["writable", "private", "read-only"])
def test_opening_gives_the_model_that_the_text_would(home, compounds, disk, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    def files():
        return {path.name: path.read_bytes() for path in home.model_folder("compounds").iterdir()}

    before = files()
    with monkeypatch.context() as patch:
        if disk == "read-only":
            patch.setattr("predictor_app.library.home.Home.folder", refuse)
        migrated = Predictor.open("compounds", private=disk == "private", alone=True)
    assert (files() == before) == (disk != "writable")
    train(home, "afresh", Training(language="en"), Document(COMPOUNDS, has_lines=True))
    afresh = Predictor.open("afresh")
    assert migrated.stored.manifest.words == afresh.stored.manifest.words
    arrays = afresh.stored.ngrams.arrays()
    for name, array in migrated.stored.ngrams.arrays().items():
        np.testing.assert_array_equal(array, arrays[name], name)
    assert migrated.suggest("We need a si")[0].word == "sign-off"
    quote = migrated.quotes(migrated.explain("Скажи ", "как-нибудь"))[0]
    assert (quote.line, quote.match) == (5, "Скажи как-нибудь")


def test_every_trained_model_moves_on_with_all_its_text(home):
    for name in ("letters", "tokens"):
        earlier = Predictor.open(name).stored.manifest
        later = train(home, name, Training()).manifest
        assert (earlier.token_format, later.token_format) == (2, 3)
        assert (later.sources, later.words) == (earlier.sources, earlier.words)


@pytest.mark.parametrize("writes", range(4))
def test_a_migration_that_is_cut_short_leaves_the_old_model(home, compounds, writes, monkeypatch):
    done, replace = [], Path.replace

    def stopping(path, target):
        if len(done) == writes:
            raise KeyboardInterrupt
        done.append(replace(path, target))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", stopping)
        Predictor.open("compounds")
    assert Manifest.read(home.model_folder("compounds")).token_format == 1
    assert Predictor.open("compounds", alone=True).suggest("We need a si")[0].word == "sign-off"


def test_an_imported_model_whose_words_sort_otherwise_is_renumbered():
    model = LanguageModel.train([["la", "lb", "lz"], ["lb", "la", "lz", "lz"]], order=2)
    old = read_arpa("".join(write_arpa(model._model, model.counted.vocabulary)).splitlines())
    # Format 1 put ł after z.
    tokens = [token.replace("lz", "ła") for token in old.vocabulary.tokens.unpack()]
    old = replace(old, vocabulary=replace(old.vocabulary, tokens=Strings.pack(tokens)))
    new = migration._sorted(old)
    assert new.vocabulary.tokens.unpack()[3:] == ["la", "ła", "lb"]
    score = LanguageModel(new, Model(new.table)).score("lb ła")
    assert score == pytest.approx(model.score("lb lz"), abs=1e-5)
