import subprocess
import sys
import weakref

from lm.mixture.window import STEP
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.predictor import Predictor
from tests.sessions import open_session


def at_end(buffer, text, **options):
    lines = text.split("\n")
    return buffer.completion(lines, len(lines) - 1, len(lines[-1]), **options)


def words(completion):
    return [offer.word for offer in completion.offers]


def test_offers_phrase_and_explanation_agree(session):
    completion = at_end(Buffer(session), "Dear Ann,\n\nThank you very m", count=2)
    assert words(completion) == ["much", "mild"]
    assert completion.phrase(best := completion.offers[0])[:2] == ["for", "the"]
    assert abs(completion.explain("much").probability - best.probability) < 1e-6


def test_one_suggester_serves_all_that_a_buffer_is_asked(session, monkeypatch):
    made, make = [], Predictor.new_suggester
    monkeypatch.setattr(Predictor, "new_suggester", lambda self: made.append(1) or make(self))
    completion = at_end(Buffer(session), "Thank you very m")
    assert completion.phrase(completion.offers[0])
    assert completion.explain("much").known
    assert len(made) == 1


def test_buffers_used_in_turn_know_only_their_own_text(session):
    mixed = open_session()
    first, second = Buffer(mixed), Buffer(mixed)
    for _ in range(2):
        assert words(at_end(first, "We met Okafor and Oka")) == ["Okafor"]
        assert words(at_end(second, "We saw Okapis and Oka")) == ["Okapis"]
    assert first.predictor is first.predictor is not second.predictor


def test_a_buffer_follows_the_settings_and_the_model(session, train):
    buffer = Buffer(session)
    assert words(at_end(buffer, "Большое сп")) == ["спасибо"]
    session.change(order=2)
    assert buffer.predictor.model.order == 2
    session.use(train("Большое спокойствие.", name="other"))
    assert words(at_end(buffer, "Большое сп")) == ["спокойствие"]


def test_a_closed_buffer_is_freed(session):
    buffer = Buffer(session)
    assert words(at_end(buffer, "Thank you very m"))
    reference = weakref.ref(buffer)
    del buffer
    assert reference() is None


def test_the_text_for_the_engine_starts_at_a_place_that_seldom_moves(session):
    lines, buffer = [f"{number:09}" for number in range(20_000)], Buffer(session)
    starts = {buffer.completion(lines, row, 3).before[:20] for row in range(15_000, 17_000, 50)}
    assert len(starts) <= 20_000 // STEP + 1


def test_loading_the_layer_loads_neither_textual_nor_the_trainer():
    program = """
import sys
from predictor_app.editing import learning
from predictor_app.editing.offers import forgetting
from predictor_app.editing.typing import menu
from predictor_app.editing.files import open_file
sys.exit(sorted({"textual", "predictor_app.library.training.background"} & sys.modules.keys()) or 0)
"""
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)
