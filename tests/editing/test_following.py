"""A client keeps up with what other processes do to its model, and frees the old one."""

import gc
from weakref import ref

import pytest

from predictor_app.editing import upkeep
from predictor_app.library.models import Library
from tests.editing.conftest import NOTES
from tests.editing.saver import Saver
from tests.mapped import deleted_files, needs_proc
from tests.sessions import open_session


@pytest.fixture
def no_collector():
    gc.collect()
    gc.disable()
    yield
    gc.enable()


def name_of(saver):
    return saver.session.predictor.stored.name


def test_training_and_forgetting_elsewhere_are_picked_up(saver, train):
    stored = saver.session.predictor.stored
    saver.follower.poll()
    assert saver.session.predictor.stored is stored
    train({"more.txt": "We met Okafor."})
    saver.follower.poll()
    assert "Okafor" in saver.offers("We met Oka")
    Library().preferences.forget("Okafor")
    saver.follower.poll()
    assert "Okafor" not in saver.offers("We met Oka")


@pytest.mark.parametrize(("asked", "in_use"), [(None, "other"), ("test", "test")])
def test_the_active_model_is_followed_unless_one_was_named(session, train, tmp_path, asked, in_use):
    saver = Saver(open_session(asked), tmp_path)
    train("We met Okafor.", name="other")
    saver.session.try_out(smoothing="katz")
    saver.follower.poll()
    assert (name_of(saver), saver.session.predictor.model.method.name) == (in_use, "katz")


def test_the_clients_own_choice_stands(session, train, tmp_path):
    train("We met Okafor.", name="other")
    saver = Saver(open_session(private=True), tmp_path)
    saver.session.use(saver.session.load("test"))
    saver.follower.poll()
    assert name_of(saver) == "test"


@pytest.mark.parametrize("asked", [None, "test"])
def test_a_save_goes_to_the_model_under_its_new_name(session, tmp_path, asked):
    saver = Saver(open_session(asked), tmp_path)
    saver.save("before.txt", "We met Okafor.")
    Library().rename("test", "work")
    saver.save("after.txt", "We met Okonkwo.")
    saver.train()
    assert (Library().names(), name_of(saver), saver.failures) == (["work"], "work", [])
    assert {"Okafor", "Okonkwo"} <= {*saver.offers("We met Ok")}


def test_a_model_that_has_gone_is_reported_once_and_stays_in_use(session, tmp_path):
    saver = Saver(open_session("test"), tmp_path)
    Library().remove("test")
    for _ in range(4):
        saver.follower.poll()
    assert ["no model called 'test'" in failure for failure in saver.failures] == [True]
    assert saver.offers("Thank you very m")[0] == "much"


def test_the_words_of_a_deleted_save_go_unasked(saver, tmp_path):
    path = saver.save("note.txt", "We met Okafor.")
    saver.train()
    path.unlink()
    private = Saver(open_session(private=True), tmp_path)
    upkeep.Upkeep(private.follower, private.queue).step()
    assert not private.queue.is_busy
    upkeep.Upkeep(saver.follower, saver.queue).step()
    saver.wait()
    assert "Okafor" not in saver.offers("We met Oka")


@needs_proc
def test_an_old_model_is_freed_without_the_collector(train, tmp_path, no_collector):
    train(NOTES)
    saver = Saver(open_session(), tmp_path)
    for line in ("Thank you ver", "Thank yuo", "Большое спасибо за п"):
        completion = saver.at(line)
        completion.phrase(offer := completion.offers[0])
        completion.predictor.quotes(completion.explain(offer.word))
    saver.session.predictor.suggest("Thank ")
    del completion
    old = ref(saver.session.predictor.stored)
    saver.save("note.txt", "We met Okafor.")
    saver.train()
    assert old() is None
    assert deleted_files() == []


def test_an_old_model_in_a_frozen_cycle_is_collected(saver, train, no_collector):
    chores = upkeep.Upkeep(saver.follower, saver.queue)
    chores.step()
    closed_dialog = [saver.at("Thank ")]
    closed_dialog.append(closed_dialog)
    old = ref(saver.session.predictor.stored)
    gc.freeze()
    del closed_dialog
    train({"more.txt": "We met Okafor."})
    saver.follower.poll()
    assert old() is not None
    chores.step()
    assert old() is None


def test_the_networks_last_results_do_not_keep_an_old_model(session, tiny_network, train, tmp_path):
    saver = Saver(open_session(), tmp_path)
    chores = upkeep.Upkeep(saver.follower, saver.queue)
    chores.step()
    saver.at("Thank you ").awaited.result()
    old = ref(saver.session.predictor.stored.ngrams)
    train({"more.txt": "We met Okafor."})
    saver.follower.poll()
    chores.step()
    assert old() is None
