import asyncio

from predictor_app.editing.buffer import Buffer
from predictor_app.editing.learning import TrainingQueue, may_learn
from predictor_app.editing.session import Session


def test_what_may_be_learned(session, train, tmp_path):
    letter = tmp_path / "letter.txt"
    assert may_learn(session, letter)
    assert not may_learn(session, tmp_path / ".git" / "COMMIT_EDITMSG")
    assert not may_learn(session, tmp_path / "separate-git-dir" / "COMMIT_EDITMSG")
    assert not may_learn(Session.open(private=True), letter)
    train("a b c", name="tokens", tokenized=True)
    assert not may_learn(Session.open("tokens"), letter)
    session.change(learn=False)
    assert not may_learn(session, letter)


async def test_saves_are_learned_in_turn_and_a_failure_stops_nothing(session, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("We met Okafor.")
    started, statuses, failures = [], [], []
    queue, buffer = (
        TrainingQueue(session, started.append, statuses.append, failures.append),
        Buffer(session),
    )
    for path in (tmp_path / "gone.txt", letter, letter):
        queue.learn(path)
    assert queue.is_busy
    (work,) = started
    await asyncio.wait_for(work, 120)
    assert not queue.is_busy
    assert ["gone.txt" in failure for failure in failures] == [True]
    assert statuses.count("Saved and learned.") == 1
    assert buffer.completion(["Oka"], 0, 3).offers[0].word == "Okafor"
