import json

from predictor_app.editing.offers.buffer import Buffer
from tests.sessions import open_session

WORDS = [f"sta{letter}" for letter in "bcdefghijklm"]
TEXT = " ".join(f"We {word}." for n, word in enumerate(WORDS) for _ in range(len(WORDS) - n))


def test_offers_give_way_within_a_word_and_come_back(train):
    train(TEXT)
    session = open_session(alone=True)
    session.change(fresh_offers=True)
    buffer = Buffer(session)

    def look(line, column=None):
        offers = buffer.completion([line], 0, column or len(line)).offers
        buffer.passed_over.show(offers)
        return [offer.word for offer in offers]

    assert look("We s") == look("We s") == WORDS[:5]
    assert look("We st") == WORDS[5:10]
    assert look("We sta") == WORDS[10:] + WORDS[:3]  # spare places are filled
    assert look("We st") == WORDS[5:10]
    assert look("We stab. We st") == WORDS[:5]
    assert look("We sta", 4) == look("We sta", 5)  # moving is not typing
    assert [offer.word for offer in session.predictor.suggest("We sta")] == WORDS[:5]


def test_only_the_flag_changes_the_measurement(train, run, tmp_path):
    train(TEXT)
    (path := tmp_path / "held.txt").write_text("We stah")

    def keys(*flags):
        return json.loads(run("evaluate", path, "--keystrokes", "--alone", "--json", *flags).out)[
            "keys"
        ]

    usual = keys()
    assert run("settings", "fresh_offers", "on").code == 0
    assert (keys(), keys("--fresh-offers")) == (usual, usual - 2)
    assert "--keystrokes" in run("evaluate", path, "--fresh-offers").err
