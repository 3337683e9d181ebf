import asyncio

import pytest

from lm.errors import PredictorError
from lm.progress import silent
from predictor_app.library.models import Library
from predictor_app.library.saving import locked_model
from predictor_app.library.training import background
from predictor_app.library.training.run import Training, train


@pytest.fixture
def training(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts" / "рассказ.txt").write_text(
        "The cat sat on the mat. The dog ran to the river."
    )
    (tmp_path / "texts" / "empty.txt").write_text("")
    return Training(paths=[str(tmp_path / "texts")], order=3)


async def test_the_summary_and_the_progress_come_back(training, home, tmp_path, monkeypatch):
    for module in ("json.py", "numpy.py"):
        (tmp_path / module).write_text("raise SystemExit('a module of the user was run')")
    monkeypatch.chdir(tmp_path)
    stages = []
    summary = await background.train_in_background(
        "new", training, lambda *told: stages.append(told[0])
    )
    assert {"Reading", "Saving"} <= set(stages)
    assert summary.rebuilt
    here = train(home, "new", training)
    assert (summary.manifest, summary.tally.skipped) == (here.manifest, here.tally.skipped)


async def test_errors_come_back_as_messages(training, home, tmp_path):
    with pytest.raises(PredictorError, match="There is no file or folder"):
        await background.train_in_background("new", Training([str(tmp_path / "gone")]), silent)
    (home.path / "models").write_text("in the way")
    with pytest.raises(PredictorError, match="Training failed: "):
        await background.train_in_background("new", training, silent)


async def test_a_child_that_dies_is_reported(training, monkeypatch):
    monkeypatch.setattr("lm.child_process._PROGRAM", "raise SystemExit('no luck')")
    with pytest.raises(PredictorError, match="stopped unexpectedly: no luck"):
        await background.train_in_background("new", training, silent)


async def test_cancelling_ends_the_child(training, home, monkeypatch):
    children, start, waiting = [], background.ChildCall, asyncio.Event()

    def recording(*arguments, **options):
        children.append(start(*arguments, **options))
        return children[-1]

    monkeypatch.setattr(background, "ChildCall", recording)
    with locked_model(home, "new"):
        job = asyncio.create_task(
            background.train_in_background("new", training, lambda *told: waiting.set())
        )
        await asyncio.wait_for(waiting.wait(), 60)
        job.cancel()
        with pytest.raises(asyncio.CancelledError):
            await job
    assert children[0].process.returncode > 0  # it left by itself, through its cleaning up
    assert not Library().names()
