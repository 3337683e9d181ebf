import threading
from itertools import count

import pytest

from predictor_app.tui.compare.view import CompareView
from tests.tui.screens.harness import STORY, both_sizes, import_tiny, showing


@both_sizes
@pytest.mark.usefixtures("whole_screen")
async def test_looks(train, size):
    train(STORY)
    async with showing(CompareView, size) as user:
        await user.fill("#context FormField", "The cat ")
        user.matches_snapshot("compare-context")
        await user.press("ctrl+y")
        user.matches_snapshot("compare-perplexity")
        await user.press("ctrl+y")
        await user.fill("#surprise FormField", "The cat flew to a zebra.")
        await user.press("down", "right", "enter")
        user.matches_snapshot("compare-surprise")
        await user.press("ctrl+y")
        user.matches_snapshot("compare-stats")


async def test_parameters_reach_the_model_and_each_word_opens_under_its_method(train):
    train("a b\na b\na c\n", tokenized=True)
    async with showing(CompareView, smoothing="laplace") as user:
        await user.fill("#context FormField", "a ")
        assert "laplace b 37.5%" in " ".join(user.screen.split())
        await user.fill("#add_k", "0.5")
        await user.fill("#vocabulary_size", "14")
        assert "laplace b 25.0%" in " ".join(user.screen.split())
        assert user.session.predictor.explain("a ", "b").probability == 2.5 / 10
        await user.fill("#vocabulary_size", "2")
        assert "must be from 5" in user.screen
        await user.fill("#context FormField", "a b ")
        await user.press("down", "enter")
        assert "Why “</s>”?" in user.screen and "by maximum likelihood" in user.screen


async def test_the_product_makes_way_for_an_explanation(train):
    train("a b\na b\na c\n", tokenized=True)
    async with showing(CompareView, smoothing="mle") as user:
        await user.click_on("Surprise")
        await user.fill("#surprise FormField", "a b")
        assert "= 3/3 × 2/3 × 2/2" in user.screen
        await user.press("down", "end", "enter")
        assert "Why “</s>”?" in user.screen
        assert "Perplexity =" not in user.screen
        await user.press("escape")
        assert "Perplexity = P^(−1/3) = 1.14" in user.screen


async def test_top_words_follow_the_typing(train):
    train(STORY)
    async with showing(CompareView) as user:
        await user.press(*"San")
        assert "Words that begin with “San”" in user.screen
        await user.press("space")
        assert user.screen.count("Francisco") >= 8
        await user.fill("#context FormField", "[/] \x1b[2J zebra ")
        assert "[/] ␛[2J zebra" in user.screen
        assert "\x1b" not in user.screen


async def test_tabs_by_arrow_and_click(train):
    train(STORY)
    async with showing(CompareView) as user:
        await user.press("escape", "left", "down", "o")
        assert "Good-Turing for 3-grams" in user.screen
        await user.click_on("Surprise")
        await user.press("c", "a", "t")
        assert "in 2 tokens" in user.screen


async def test_perplexity_of_a_picked_file_and_of_bad_ones(train, tmp_path, monkeypatch):
    train(STORY)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "[b]held.txt").write_text("The cat sat.")
    (tmp_path / "empty.txt").write_text("")
    async with showing(CompareView) as user:
        await user.press("ctrl+y")
        await user.click_on("Browse…")
        await user.press("[", "down", "enter")
        assert "Tested on [b]held.txt" in user.screen
        assert "5 tokens" in user.screen
        for path, complaint in [
            ("empty.txt", "Can't read empty.txt: empty"),
            ("test", "That is a folder"),
            ("~nobody-here/\0", "There is no file"),
            ("x" * 300, "There is no file"),
        ]:
            await user.fill("#perplexity FormField", path)
            await user.press("enter")
            assert complaint in user.screen


async def test_a_comparison_shows_progress_and_stops_on_escape(train, monkeypatch):
    train(STORY)
    stopped = threading.Event()

    def endless(predictor, text, progress, methods):
        try:
            for _ in count():
                progress("Comparing", 0.5)
                stopped.wait(0.02)
        finally:
            stopped.set()

    monkeypatch.setattr("predictor_app.tui.compare.reports.compare_on_text", endless)
    async with showing(CompareView) as user:
        await user.pilot.press("ctrl+y")
        await user.wait_for("50%")
        await user.press("escape")
        assert stopped.is_set()
        assert "Cancelled" in user.screen


async def test_surprise_follows_the_method_and_stays_on_its_word(train):
    train(STORY)
    async with showing(CompareView, (140, 40)) as user:
        await user.press("ctrl+y", "ctrl+y")
        await user.fill("#surprise FormField", "The zebra sat.")
        await user.press("down", "right")
        assert "Unknown word" in user.screen
        for method, remark in [("mle", "infinite surprise"), ("stupid-backoff", "not true bits")]:
            user.session.change(smoothing=method)
            await user.settle()
            assert remark in user.screen
            assert "Why “zebra”?" in user.screen


async def test_an_imported_model_says_what_it_lacks(home, tmp_path):
    async with showing(CompareView, name=import_tiny(home, tmp_path)) as user:
        assert "no methods to compare" in user.screen
        await user.press("ctrl+y")
        assert "no text to hold out" in user.screen
        await user.press("ctrl+y", *"red")
        assert "P(red | <s>) × P(</s> | red)" in user.screen
        await user.press("ctrl+y", "o")
        assert "no statistics" in user.screen


async def test_a_model_of_one_word(train):
    train("Hello", order=1)
    async with showing(CompareView) as user:
        await user.press("ctrl+y")
        assert "too few to hold some out" in user.screen
        await user.press("ctrl+y", "ctrl+y", "o")
        assert "too few different words" in user.screen
