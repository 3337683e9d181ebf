import pytest

from lm.errors import PredictorError
from predictor_app.library.manifest import Root
from predictor_app.library.selection.read_options import OptionsByPath, parse_senders
from predictor_app.library.training.run import Training, train
from predictor_app.views.models import summary_view

RUSSIAN = "Сегодня мы пошли в лес и долго собирали там грибы и ягоды."


def test_an_encoding_is_named_remembered_and_undone(home, tmp_path):
    (folder := tmp_path / "texts").mkdir()
    (old := folder / "old.txt").write_bytes(RUSSIAN.encode("cp1251"))
    (folder / "new.txt").write_text(RUSSIAN, "utf-8")

    def update(*paths, **options):
        return train(home, "m", Training([*map(str, paths)], tokenized=True, **options))

    assert update(folder).tally.encodings == [(str(old), "cp1251")]
    again = update()
    assert not again.rebuilt
    assert "old.txt: cp1251" in summary_view(again).plain
    assert "--encoding" in summary_view(again).plain
    tally = update(old, encoding="KOI8_R").tally
    assert (tally.changed, tally.encodings) == (1, [(str(old), "koi8-r")])
    assert not update(folder, old).rebuilt
    assert update(old, encoding="auto").tally.encodings == [(str(old), "cp1251")]
    with pytest.raises(PredictorError, match="no encoding 'klingon'"):
        update(old, encoding="klingon")


def test_addresses_are_taken_as_people_write_them():
    given = ["Lee, Ann <Ann@Example.org>", "b@x.org, mailto:c@x.org"]
    assert parse_senders(given) == ("ann@example.org", "b@x.org", "c@x.org")
    with pytest.raises(PredictorError, match="'Ann' is not a mail address"):
        parse_senders(["Ann"])


def test_a_path_without_addresses_of_its_own_takes_those_of_the_model(tmp_path):
    senders = {"work": ("a@x",), "home": ("b@x",), "list": ("anyone",), "later": ()}
    roots = [Root(str(tmp_path / name), senders=each) for name, each in senders.items()]
    found = [OptionsByPath(roots).of(f"{root.path}/Inbox", root) for root in roots]
    assert [each.senders for each in found] == [("a@x",), ("b@x",), ("anyone",), ("a@x", "b@x")]
