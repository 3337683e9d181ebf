import threading
from dataclasses import replace

import pytest

from lm.model.sentence import score_text
from predictor_app.library.models import Library
from predictor_app.predictor import Predictor
from predictor_app.tui.generate.view import GenerateView
from tests.tui.screens.harness import STORY, both_sizes, import_tiny, showing


@pytest.fixture
def fixed_sentences(train, monkeypatch):
    train(STORY)

    def generate(self, *arguments, **options):
        text = "The old dog flew to the river. The cat sat on the mat. We live in the sun."
        first, copy, last = score_text(self.stored.ngrams, self.model, text)
        return [first, replace(copy, is_copy=True), last]

    monkeypatch.setattr(Predictor, "generate", generate)


def texts(user):
    return [sentence.text for sentence in user.view.inspector.list.sentences]


@both_sizes
@pytest.mark.usefixtures("whole_screen")
async def test_looks(fixed_sentences, size):
    async with showing(GenerateView, size) as user:
        user.matches_snapshot("generate")
        await user.press("ctrl+l", "ctrl+r")
        await user.press("down", "right", "enter")
        assert "Why “old”?" in user.screen
        user.matches_snapshot("generate-explained")


async def test_draws_at_once_and_then_as_the_form_says(train):
    predictor = train(STORY)
    async with showing(GenerateView) as user:
        await user.press("ctrl+r", "ctrl+l")
        assert len(texts(user)) == 5
        form = {"count": "3", "length": "9", "temperature": "0,8", "top-k": "6", "top-p": ".9"}
        for name, value in (form | {"seed": "7", "prompt": "The cat"}).items():
            await user.fill(f"#{name}", value)
        await user.press("enter")
        options = {"length": 9, "temperature": 0.8, "top_k": 6, "top_p": 0.9, "seed": 7}
        assert texts(user) == [s.text for s in predictor.generate("The cat", 3, **options)]
        await user.click_on("Allow copies")
        await user.click_on("All sources")
        assert "[x] Allow copies  [x] All sources" in user.screen
        mixed = predictor.generate("The cat", 3, **options, allow_copies=True, all_sources=True)
        assert texts(user) == [sentence.text for sentence in mixed]


async def test_readable_is_first_and_gives_way_to_exact_and_to_sampling_options(train):
    predictor = train(STORY)

    def drawn(**options):
        return [sentence.text for sentence in predictor.generate(seed=7, **options)]

    async with showing(GenerateView) as user:
        await user.press("ctrl+r", "ctrl+l")
        await user.fill("#seed", "7")
        await user.press("enter")
        assert "[x] Readable  [ ] Exact" in user.screen
        assert texts(user) == drawn()
        await user.click_on("Exact")
        assert "[ ] Readable  [x] Exact" in user.screen
        assert texts(user) == drawn(exact=True) != drawn()
        await user.click_on("Readable")
        assert texts(user) == drawn()
        await user.fill("#temperature", "1")
        await user.press("enter")
        assert "[ ] Readable  [ ] Exact" in user.screen
        assert texts(user) == drawn(temperature=1) != drawn()
        await user.click_on("Readable")
        assert texts(user) == drawn()


async def test_words_open_by_key_and_by_click_and_go_to_the_editor(fixed_sentences):
    async with showing(GenerateView) as user:
        await user.click_on("flew")
        assert "Why “flew”?" in user.screen
        await user.press("down", "home", "right")
        assert "Why “cat”?" in user.screen
        await user.press("enter")
        assert "Enter: in brief" in user.screen
        await user.press("e", "escape")
        assert user.app.sent == ["The cat sat on the mat."]
        assert "Why" not in user.screen
        await user.press("up", "up")
        assert user.app.focused.id == "prompt"


async def test_bad_numbers_are_named(train):
    train(STORY)
    async with showing(GenerateView) as user:
        await user.press("ctrl+r", "ctrl+l")
        for field, value, complaint in [
            ("count", "[/]", "Count must be a whole number, not '[/]'"),
            ("count", "101", "from 1 to 100"),
            ("length", "0", "length must be from 1"),
            ("temperature", "nan", "temperature must be from 0"),
            ("top-k", "0", "Top-k must be at least 1"),
            ("top-p", "2", "Top-p must be above 0"),
            ("seed", "1.5", "Seed must be a whole number"),
        ]:
            await user.fill(f"#{field}", value)
            await user.press("enter")
            assert complaint in user.screen
            await user.fill(f"#{field}", "")
        await user.press("enter")
        assert "✗" not in user.screen


async def test_method_and_order_follow_the_session_both_ways(train):
    train(STORY)
    async with showing(GenerateView) as user:
        await user.press("ctrl+r", "ctrl+l")
        user.session.change(smoothing="katz", order=2)
        await user.settle()
        assert "Katz backoff" in user.screen
        assert "saw the word: ■ 2" in user.screen
        user.view.form.controls.method.focus()
        await user.press("enter", "home", "enter")
        assert user.session.predictor.model.method.name == "mle"
        assert Library().preferences.settings().order == 2


async def test_markup_and_escapes_in_the_prompt_are_only_shown(train):
    train(STORY)
    async with showing(GenerateView, (140, 40)) as user:
        await user.fill("#prompt", "[/] \x1b[31m 猫 👩‍👩‍👧 [@click=quit]")
        await user.press("enter", "down")
        assert user.screen.count("[/] ␛[31m") > 1
        assert "\x1b" not in user.screen


async def test_keys_that_arrive_together_keep_their_order(train):
    train(STORY)
    async with showing(GenerateView) as user:
        for key in [*"abc", "backspace", "d", "backspace", *"ef", "down", "e"]:
            user.send(key)
        await user.settle()
        assert user.view.form.prompt.value == "abef"
        assert user.app.sent == texts(user)[:1]


async def test_a_late_result_is_dropped(train, monkeypatch):
    train(STORY)
    gate, generate = threading.Event(), Predictor.generate

    def slow(self, prompt, *arguments, **options):
        if prompt == "slow":
            gate.wait(60)
        return generate(self, prompt, *arguments, **options)

    monkeypatch.setattr(Predictor, "generate", slow)
    async with showing(GenerateView) as user:
        await user.fill("#prompt", "slow")
        await user.pilot.press("enter", "ctrl+u", *"quick", "enter")
        await user.wait_for("│  quick")
        gate.set()
        await user.settle()
        assert all(text.startswith("quick") for text in texts(user))


async def test_imported_and_tiny_models(train, home, tmp_path):
    train("Hello")
    async with showing(GenerateView, (140, 40)) as user:
        assert "Copies could not be avoided" in user.screen
        user.session.use(Predictor.open(import_tiny(home, tmp_path)))
        await user.settle()
        await user.press("ctrl+r")
        assert "stored probabilities" in user.screen
        assert user.view.inspector.pane.explanation.method == "stored"
        assert user.session.settings.order > 2


async def test_a_wanted_word_and_paragraphs(train):
    train(STORY)
    async with showing(GenerateView) as user:
        await user.fill("#with", "river")
        await user.press("enter")
        assert len(texts(user)) == 5 and all("river" in text for text in texts(user))
        await user.press("ctrl+r")
        await user.fill("#paragraphs", "2")
        await user.press("enter")
        assert [text.count(".") > 1 for text in texts(user)] == [True, True]
        await user.fill("#with", "zebra")
        await user.press("enter")
        assert "does not have the word" in user.screen
