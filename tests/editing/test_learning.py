import asyncio
import threading

import pytest

from lm.mixture.interpolation import Mixture
from lm.mixture.window import JUST_SAVED
from predictor_app.editing.buffer import Buffer
from predictor_app.editing.forgetting import forget
from predictor_app.editing.learning import Retrained, TrainingQueue, may_learn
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


PAGE = """# Minutes

We met Okafor at the lighthouse keeper's cottage.

```
zanzibarcode = 1
```

The password is quixoticwombat for now.
"""


class Saver:
    """A queue whose trainings wait until `train` is called."""

    def __init__(self, folder):
        self.folder, self.session = folder, Session.open()
        self.buffer, self.work, self.statuses, self.failures = Buffer(self.session), [], [], []
        self.queue = TrainingQueue(
            self.session,
            self.work.append,
            self.statuses.append,
            self.failures.append,
            lambda: [self.buffer],
        )

    def save(self, name, text):
        (path := self.folder / name).write_text(text)
        reading = set(threading.enumerate())
        self.queue.learn(path)
        for thread in set(threading.enumerate()) - reading:
            thread.join()
        return path

    async def train(self):
        while self.work:
            await asyncio.wait_for(self.work.pop(), 300)

    def at(self, line):
        return self.buffer.completion([line], 0, len(line))

    def offers(self, line):
        self.at("")  # so that nothing counts as passed over
        return [offer.word for offer in self.at(line).offers]

    def sources(self, line, word):
        return {one.name: one for one in self.at(line).explain(word).sources if one.probability}


@pytest.fixture
def saver(session, tmp_path):
    saver = Saver(tmp_path)
    yield saver
    for work in saver.work:
        work.close()


async def test_a_saved_page_is_offered_at_once_and_then_by_the_model_alone(saver):
    assert "Okafor" not in saver.offers("I saw oka")
    saver.save("minutes.md", PAGE)
    assert saver.offers("I saw oka")[0:2].count("Okafor") == 1
    assert saver.offers("We met ")[0] == "Okafor"
    sources = saver.sources("We met ", "Okafor")
    assert sources.keys() == {"recent words", "recent phrases"}
    assert all("just saved" in source.levels[0].remark for source in sources.values())

    await saver.train()
    sources = saver.sources("We met ", "Okafor")
    assert "your text" in sources
    assert not [name for name in sources if name.startswith(("recent", "document"))]
    assert saver.at("We met ").offers == Buffer(Session.open()).completion(["We met "], 0, 7).offers


def test_only_what_a_training_would_learn_is_offered(saver):
    saver.save("minutes.md", PAGE)
    assert "zanzibarcode" not in saver.offers("zanzibarc")
    assert "quixoticwombat" not in saver.offers("quixoticw")
    saver.session.predictor.forgotten.add("okafor")
    assert "Okafor" not in saver.offers("We met Oka")
    saver.save("COMMIT_EDITMSG", "Mend the frobnicator.")
    saver.session.change(learn=False)
    saver.save("diary.txt", "Mend the frobnicator.")
    assert "frobnicator" not in saver.offers("Mend the frobn")


def test_the_cut_of_a_long_document_bares_no_secret(saver):
    end = "quixoticwombat\n-----END KEY-----\nWe met Okafor."
    saver.save("long.txt", "-----BEGIN KEY-----\n" + "abc def\n" * JUST_SAVED + end)
    assert "Okafor" in saver.offers("We met Oka")
    assert "quixoticwombat" not in saver.offers("quixoticw")


def test_a_document_counts_once_and_as_last_saved(saver):
    saver.save("note.txt", "We met Okafor.")
    path = saver.save("note.txt", "We met Okonkwo. Мы встретили Жозефину.")
    assert "Okafor" not in saver.offers("We met Oka")
    assert saver.sources("We met ", "Okonkwo")["recent words"].levels[0].count == 1
    saver.buffer.path = path
    assert "Okonkwo" not in saver.offers("We met Oko")


def test_another_model_is_not_given_the_saved_text(saver, train):
    saver.save("note.txt", "We met Okafor.")
    saver.session.use(train("We met nobody.", name="other"))
    assert "Okafor" not in saver.offers("We met Oka")


async def test_saves_during_a_training_share_the_next(saver):
    paths = [saver.save(f"{name}.txt", f"We met {name}.") for name in ("Abe", "Bo", "Cy", "Di")]
    paths[2].unlink()
    await saver.train()
    assert (saver.statuses.count("Saved and learned."), saver.failures) == (2, [])
    assert saver.session.predictor.stored.manifest.sources == 4


def test_the_first_key_with_a_retrained_model_does_not_read_the_document_again(saver, monkeypatch):
    text = "Thank you very much for the letter. " * 10
    saver.offers(text)
    retrained = Retrained(saver.session, "test", [saver.buffer])
    forget(saver.buffer, "letter")
    retrained.use()
    calls, predict = [], Mixture.predict
    monkeypatch.setattr(Mixture, "predict", lambda *given: calls.append(1) or predict(*given))
    assert "letter" not in [offer.word for offer in saver.at(text + "The let").offers]
    assert 0 < len(calls) <= 2
