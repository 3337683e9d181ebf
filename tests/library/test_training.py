import os
import shutil
import unicodedata

import pytest

from lm.errors import PredictorError
from lm.general.cache import GeneralCache
from predictor_app import Predictor
from predictor_app.library.models import Library
from predictor_app.library.training import source_reader
from predictor_app.library.training.run import Training, train
from tests.library.stored_words import stored_bytes

TEXTS = {"a.txt": "Apples are red. Apples are sweet.", "b.txt": "Bananas are long.\n\nWe buy them."}


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "my.texts"
    folder.mkdir()
    for name, text in TEXTS.items():
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def reads(monkeypatch):
    names, read_file = [], source_reader.read_file
    monkeypatch.setattr(
        source_reader, "read_file", lambda p, *rest: names.append(p.name) or read_file(p, *rest)
    )
    return names


def uses(word, name="m"):
    ngrams = Predictor.open(name).stored.ngrams
    return int(ngrams.counts.raw[1][:][ngrams.vocabulary.id(word)])


def counts(name):
    arrays = Predictor.open(name).stored.ngrams.arrays()
    return {key: array.tobytes() for key, array in arrays.items() if key != "counts.sample"}


def test_training_again_reads_only_what_changed(folder, update, reads):
    update(folder)
    assert not update(folder).rebuilt
    assert reads == ["a.txt", "b.txt"]
    (folder / "a.txt").write_text("Apples are red. Apples are SOUR..")  # of the same size
    (folder / "c.txt").write_text("Cherries are small.")
    assert len(Library().changes("m")) == 2
    tally = update().tally
    assert reads[2:] == ["a.txt", "c.txt"]
    assert (tally.added, tally.changed, tally.unchanged, tally.removed) == (1, 1, 1, 0)
    (folder / "b.txt").unlink()
    assert update().tally.removed == 1
    update(folder, name="fresh")
    assert counts("m") == counts("fresh")
    assert not Library().changes("m")


def test_a_file_reached_in_several_ways_counts_once(folder, update, tmp_path):
    (tmp_path / "link").symlink_to(folder)
    os.link(folder / "a.txt", tmp_path / "hard.txt")
    update(folder, folder / "a.txt", tmp_path / "link", tmp_path / "hard.txt")
    assert not update(folder / "b.txt", folder).tally.added
    assert uses("apples") == 2


def test_piped_text_is_kept_and_counts_once(folder, update):
    update(piped="Plums are blue.")
    update(folder, piped="Plums are blue.")
    assert uses("plums") == 1
    (piped,) = (source.path for source in Library().sources("m") if source.root is None)
    update(drop=piped)
    assert uses("plums") == 0


@pytest.mark.parametrize("leaves_mount_point", [False, True])
def test_an_unreachable_source_is_kept_until_dropped(folder, update, tmp_path, leaves_mount_point):
    other = tmp_path / "other.txt"
    other.write_text("Other words.")
    update(folder, other)
    shutil.rmtree(folder)
    if leaves_mount_point:
        folder.mkdir()
    other.write_text("Other words again.")
    assert len(update(folder, other).tally.unreachable) == 2
    assert uses("apples") == 2
    update(drop=str(folder))
    assert uses("apples") == 0


def test_a_named_file_that_is_deleted_is_removed(folder, update):
    update(folder / "a.txt", folder / "b.txt")
    (folder / "b.txt").unlink()
    assert update().tally.removed == 1


def test_a_moved_folder_is_not_counted_twice(folder, update, tmp_path):
    update(folder)
    update(folder.rename(tmp_path / "moved"))
    assert uses("apples") == 2


def test_a_dropped_source_leaves_no_text_and_stays_out_until_named(home, folder, update):
    update(folder)
    assert b"bananas" in stored_bytes(home)
    update(drop="b.txt")
    update(folder)
    assert b"bananas" not in stored_bytes(home)
    with pytest.raises(PredictorError, match="no text"):
        update(drop="a.txt")
    with pytest.raises(PredictorError, match="no source"):
        update(drop="z.txt")
    update(folder / "b.txt")
    assert uses("bananas") == 1
    Library().remove("m")
    assert b"apples" not in stored_bytes(home)


def test_an_unreadable_file_is_skipped_with_its_reason_and_not_read_again(folder, update, reads):
    (folder / "bad.docx").write_bytes(b"not a zip")
    (folder / "marks.txt").write_text("... !!!")
    assert {os.path.basename(path) for path, _ in update(folder).tally.skipped} == {  # noqa: PTH119
        "bad.docx",
        "marks.txt",
    }
    assert len(update(folder).tally.skipped) == 2
    assert len(reads) == 4


def test_a_token_past_the_limit_is_reported(update):
    assert update(piped="Some words, " + "x" * 1001).too_long == 1
    with pytest.raises(PredictorError, match="limit of 1,000 characters"):
        update(piped="x" * 1001, name="other")


def test_many_files_and_one_long_line_give_the_model_of_their_words(update, tmp_path):
    sentences = [f"Note {'ab'[n % 2] * (n % 7 + 1)} is here." for n in range(1500)]
    (tmp_path / "many").mkdir()
    for number, sentence in enumerate(sentences):
        (tmp_path / "many" / f"{number}.txt").write_text(sentence)
    assert update(tmp_path / "many").manifest.sources == 1500
    update(piped=" ".join(sentences), name="line")
    assert counts("m") == counts("line")


def test_filters_and_choices_are_remembered(folder, update):
    update(folder, exclude=["b.*"], order=2, language="ru")
    (folder / "c.txt").write_text("Cherries are small.")
    manifest = update().manifest
    assert (manifest.sources, manifest.order, manifest.languages) == (2, 2, ("ru",))
    assert update(order=3, language="auto").manifest.order == 3
    with pytest.raises(PredictorError, match="--tokenized"):
        update(tokenized=True)


PROSE = "Café au lait is nice.\nЁлка растёт в лесу, и это хорошо.\n\nWe don’t mind it at all.\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("crlf.txt", PROSE.replace("\n", "\r\n").encode()),
        ("cr.txt", PROSE.replace("\n", "\r").encode()),
        ("bom.TXT", PROSE.encode("utf-8-sig")),
        ("ширь.txt", PROSE.encode("utf-16")),
        ("nfd.txt", unicodedata.normalize("NFD", PROSE).encode()),
        ("nbsp.txt", PROSE.replace(" ", "\xa0").encode()),
        ("stray.txt", PROSE.replace("lait", "\x1b[31mla\0it\x1b[0m").encode()),
        ("straight.md", f"---\ntitle: x\n---\n{PROSE}\n```\ncode\n```".replace("’", "'").encode()),
    ],
)
def test_the_same_text_saved_another_way_gives_the_same_model(update, tmp_path, name, data):
    (tmp_path / "clean.txt").write_text(PROSE, encoding="utf-8")
    (tmp_path / name).write_bytes(data)
    update(tmp_path / "clean.txt", name="clean")
    update(tmp_path / name)
    assert counts("m") == counts("clean")


def test_secrets_are_not_stored_offered_or_quoted(home, update, tmp_path):
    secrets = [
        "Kx9plum77",
        "sk-Ab3dEf9hIjKlMn0pQr",
        "4111 1111",
        "ann@post.example",
        "hush.example",
    ]
    path = tmp_path / "notes.txt"
    path.write_text(
        "The password is Kx9plum77 today. Use sk-Ab3dEf9hIjKlMn0pQr and 4111 1111 1111 1111. "
        "Write to ann@post.example or see https://hush.example/a today."
    )
    assert update(path).hidden == 5
    assert not [secret for secret in secrets if secret.lower().encode() in stored_bytes(home)]
    predictor = Predictor.open("m")
    assert all(offer.word.isalpha() for offer in predictor.suggest("The password is "))
    assert not predictor.suggest("My password is opensesame. I say opens")
    (quote,) = predictor.quotes(predictor.explain("The ", "password"))
    assert quote.after == " is <secret> today."


def test_quotes_give_file_and_line_of_the_longest_match(folder, update):
    (folder / "c.txt").write_text(
        "A title\n\n\nSo we\nbuy them here. We buy it.\n" + "We buy them.\n" * 5
    )
    (folder / "d.html").write_text("<p>Only pears are green.</p>")
    update(folder)
    predictor = Predictor.open("m")
    quotes = predictor.quotes(predictor.explain("Now we buy ", "them"))
    assert [(os.path.split(q.file)[1], q.line, q.before, q.match, q.after) for q in quotes] == [
        ("b.txt", 3, "", "We buy them", "."),
        ("c.txt", 4, "So ", "we buy them", " here."),
        ("c.txt", 6, "", "We buy them", "."),
    ]
    assert [q.line for q in predictor.quotes(predictor.explain("", "apples"))] == [1, 1]
    assert [q.line for q in predictor.quotes(predictor.explain("", "pears"))] == [None]
    assert predictor.quotes(predictor.explain("", "yaks")) == []


def test_short_words_at_the_start_do_not_put_a_file_past_the_limit(folder, update, monkeypatch):
    monkeypatch.setattr(source_reader, "MAX_WORDS", 40_000)
    text = "So it is. " * 7_000 + "Understandably complicated circumstances. " * 5_000
    (folder / "long.txt").write_text(text)
    update(folder)
    assert uses("complicated") == 5_000


def test_text_past_the_limit_is_refused_and_the_model_stays(folder, update, reads, monkeypatch):
    update(folder)
    monkeypatch.setattr(source_reader, "MAX_WORDS", 20)
    (folder / "long.txt").write_text("word " * 100)
    with pytest.raises(PredictorError, match=r"at most 20 words.*largest is .*long\.txt"):
        update()
    assert "long.txt" not in reads
    (folder / "long.txt").unlink()
    with pytest.raises(PredictorError, match="at most 20 words"):
        update(piped="word " * 100)
    assert uses("apples") == 2


def test_only_the_owner_can_read_the_data(folder, tmp_path, monkeypatch, tiny_general):
    monkeypatch.setenv("PREDICTOR_HOME", str(tmp_path / "new"))
    home = Library().home
    train(home, "m", Training([str(folder)]), cache=GeneralCache(tiny_general))
    Library().select("m")
    Library().preferences.forget("red")
    assert not [p for p in [home.path, *home.path.rglob("*")] if p.stat().st_mode & 0o077]


def test_a_folder_that_was_there_before_is_left_as_it_was(home, folder, update):
    home.path.chmod(0o775)
    theirs = [home.path / ".their-draft.tmp", home.path / "models" / "llama" / "weights.bin"]
    theirs[1].parent.mkdir(parents=True)
    for path in theirs:
        path.touch()
        os.utime(path, (0, 0))
    update(folder)
    assert home.path.stat().st_mode & 0o777 == 0o775
    assert all(path.exists() for path in theirs)
    assert not [p for p in Library().folder("m").rglob("*") if p.stat().st_mode & 0o077]


@pytest.mark.parametrize("name", ["../x", "/tmp/x", "a/b", "a\\b", "..", ".x", "", "x\n", "x" * 61])
def test_a_name_cannot_reach_outside(folder, update, name):
    update(folder)
    library = Library()
    for attempt in (
        lambda: update(folder, name=name),
        lambda: library.rename("m", name),
        lambda: library.remove(name),
        lambda: Predictor.open(name),
    ):
        with pytest.raises(PredictorError, match="can't name a model"):
            attempt()
