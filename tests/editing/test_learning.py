import os
import signal
import tempfile
from pathlib import Path
from unittest.mock import Mock

import pytest

from lm.child_process import ChildCall
from lm.mixture.interpolation import Mixture
from predictor_app.editing.following import Retrained
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.offers.forgetting import forget
from predictor_app.library.models import Library
from predictor_app.library.training.run import Training
from predictor_app.library.training.run import train as train_model
from tests.editing.saver import Saver
from tests.sessions import open_session

PAGE = """# Minutes

We met Okafor at the lighthouse keeper's cottage.

```
zanzibarcode = 1
```

The password is quixoticwombat for now.
"""


@pytest.mark.parametrize(
    "name", [".env", "passwords.txt", "pass.Xy12/aB3-bank.txt", "main.py", "COMMIT_EDITMSG"]
)
def test_a_refused_document_reaches_no_other(saver, name):
    path = saver.save(name, "We met Okafor.")
    other = Buffer(saver.session, path=path)
    other.completion(["We met Okafor. We met Oka"], 0, 25).phrase(saver.at("We ").offers[0])
    assert saver.refusals.keys() == {path}
    assert not saver.queue.is_busy
    assert "Okafor" not in saver.offers("We met Oka")


def test_a_temporary_file_is_refused(saver):
    with tempfile.TemporaryDirectory() as folder:
        path = saver.save(Path(folder, "note.txt"), "We met Okafor.")
    assert "temporary" in saver.refusals[path]


def test_a_file_dropped_a_moment_ago_is_refused(saver, train, home):
    train({"diary.txt": "We met nobody."})
    train_model(home, "test", Training(drop="diary.txt"))
    path = saver.save("test/diary.txt", "We met Okafor.")
    assert "dropped" in saver.refusals[path]


def test_the_reason_when_nothing_at_all_is_learned(session, train, tmp_path):
    def reason(session):
        saver = Saver(session, tmp_path)
        return saver.refusals[saver.save("letter.txt", "We met Okafor.")]

    assert reason(open_session(private=True)) == "private mode"
    train("a b c", name="tokens", tokenized=True)
    assert "tokenized" in reason(open_session("tokens"))
    session.change(learn=False)
    assert reason(session) == "learning is off"


@pytest.mark.parametrize("name", ["reply.eml", "empty.txt"])
def test_a_save_is_called_learned_only_if_it_is(saver, name):
    path = saver.save(name, "We met Okafor." * (name == "reply.eml"))
    saver.train()
    is_learned = str(path) in [source.path for source in Library().sources("test")]
    assert ("Saved and learned." in saver.statuses) == is_learned
    assert (path in saver.refusals) != is_learned


@pytest.mark.slow
@pytest.mark.parametrize("kills", [1, 2])
def test_a_killed_trainer_is_run_once_more_and_then_reported(saver, monkeypatch, kills):
    start, left = ChildCall.__init__, [None] * kills

    def start_and_kill(child, *arguments, **named):
        start(child, *arguments, **named)
        if left:
            left.pop()
            os.kill(child.process.pid, signal.SIGKILL)

    monkeypatch.setattr(ChildCall, "__init__", start_and_kill)
    (saver.folder / "test" / "note.txt").write_text("We met Okafor.")
    saver.queue.refresh()
    saver.wait()
    is_learned = kills == 1
    assert ("Up to date." in saver.statuses) == is_learned
    assert ["stopped unexpectedly" in one for one in saver.failures] == [True] * (kills - 1)
    assert ("Okafor" in saver.offers("We met Oka")) == is_learned


def test_a_save_is_read_in_the_encoding_that_the_user_named(saver):
    (path := saver.folder / "note.txt").write_text("Жозефина", "koi8-r")
    saver.queue.learn(path, saver.session.settings, "koi8-r")
    saver.wait()
    saver.train()
    assert "жозефина" in map(str.lower, saver.offers("Большое спасибо, Жоз"))


def test_a_removed_model_is_not_made_again_by_a_save(session, tmp_path):
    saver = Saver(open_session("test"), tmp_path)
    Library().remove("test")
    saver.save("note.txt", "We met Okafor.")
    assert (len(saver.failures), Library().names()) == (1, [])


def test_a_saved_page_is_offered_at_once_and_then_by_the_model_too(saver):
    assert "Okafor" not in saver.offers("I saw oka")
    saver.save("minutes.md", PAGE)
    assert saver.offers("I saw oka")[0:2].count("Okafor") == 1
    assert saver.offers("We met ")[0] == "Okafor"
    sources = saver.sources("We met ", "Okafor")
    assert sources.keys() == {"your recent writing"}

    saver.train()
    sources = saver.sources("We met ", "Okafor")
    assert "your text" in sources
    assert saver.at("We met ").offers == Buffer(open_session()).completion(["We met "], 0, 7).offers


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


def test_a_long_document_bares_no_secret(saver):
    end = "quixoticwombat\n-----END KEY-----\nWe met Okafor."
    saver.save("long.txt", "-----BEGIN KEY-----\n" + "abc def\n" * 20_000 + end)
    assert "Okafor" in saver.offers("We met Oka")
    assert "quixoticwombat" not in saver.offers("quixoticw")


def test_saved_mail_is_not_offered_before_the_training_knows_its_sender(saver, monkeypatch):
    monkeypatch.setattr(saver.queue, "_train", Mock())
    saver.save("theirs.eml", "From: ann@example.org\nSubject: Hello\n\nWe met Okafor.")
    saver.queue._train.assert_called_once()
    assert "Okafor" not in saver.offers("We met Oka")


def test_a_document_counts_once_and_as_last_saved(saver):
    saver.save("note.txt", "We met Okafor.")
    path = saver.save("note.txt", "We met Okonkwo. Мы встретили Жозефину.")
    assert "Okafor" not in saver.offers("We met Oka")
    assert saver.sources("We met ", "Okonkwo")["your recent writing"].levels[0].count == 1
    saver.buffer.path = path
    assert "Okonkwo" not in saver.offers("We met Oko")


def test_another_model_is_not_given_the_saved_text(saver, train):
    saver.save("note.txt", "We met Okafor.")
    saver.session.use(train("We met nobody.", name="other"))
    assert "Okafor" not in saver.offers("We met Oka")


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
