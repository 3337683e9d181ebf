import pytest

from lm.text.tokenizer import ProseTokenizer
from predictor_app.library.training import building, source_reader
from predictor_app.library.training.run import Training, train

LONG = "We walked along the river. " * 100


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(source_reader, "_LARGE_TEXT", 1000)
    folder = tmp_path / "texts"
    folder.mkdir()
    (folder / "short.txt").write_text("Apples are red.")
    return folder


@pytest.fixture(params=["reading", "counting"])
def little_memory(request):
    """Too little for `LONG`, until the patch is undone."""
    mark, build = ProseTokenizer.mark, building.build

    def marking(self, text, *rest):
        if len(text) > 1000:
            raise MemoryError
        return mark(self, text, *rest)

    def counting(home, name, plan, reader, *rest):
        if reader.words > 200:
            raise MemoryError
        return build(home, name, plan, reader, *rest)

    with pytest.MonkeyPatch.context() as patch:
        if request.param == "reading":
            patch.setattr(ProseTokenizer, "mark", marking)
        else:
            patch.setattr(building, "build", counting)
        yield patch


def test_the_file_is_named_and_the_rest_trains(home, folder, little_memory):
    (folder / "long.txt").write_text(LONG)
    summary = train(home, "m", Training([str(folder)]))
    assert summary.tally.skipped == [(str(folder / "long.txt"), "too large for the free memory")]
    assert (summary.manifest.words, summary.tally.added) == (3, 1)

    little_memory.undo()
    assert not train(home, "m", Training()).rebuilt
    assert train(home, "m", Training([str(folder)])).manifest.words == 503


def test_a_file_that_has_grown_keeps_its_earlier_text(home, folder, little_memory):
    train(home, "m", Training([str(folder)]))
    (folder / "short.txt").write_text(LONG)
    summary = train(home, "m", Training())
    assert summary.manifest.words == 3
    assert summary.tally.left_out == [
        (str(folder / "short.txt"), "its latest changes (too large for the free memory)")
    ]

    little_memory.undo()
    summary = train(home, "m", Training([str(folder)]))
    assert (summary.manifest.words, summary.tally.left_out) == (500, [])


@pytest.mark.parametrize("little_memory", ["counting"], indirect=True)
def test_no_file_is_blamed_among_equals(home, folder, little_memory):
    for number in range(5):
        (folder / f"{number}.txt").write_text(LONG)
    with pytest.raises(MemoryError):
        train(home, "m", Training([str(folder)]))
