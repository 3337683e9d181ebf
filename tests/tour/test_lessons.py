import re
from random import Random

import pytest
from rich.console import Console

from lm.smoothing import METHODS
from lm.smoothing.method import Parameters
from predictor_app.tour.experiment import Experiment
from predictor_app.tour.lesson import LANGUAGES, labels, lessons, locale_language
from predictor_app.tour.question import draw_question
from predictor_app.tour.views import VIEWS
from predictor_app.views.rows import Palette

each_language = pytest.mark.parametrize("language", LANGUAGES)


def tried(language, lesson, page, last="", **changes):
    """The page's probability, with another last word or other settings."""
    lesson = lessons(language)[lesson - 1]
    page = lesson.pages[page - 1]
    phrase = page.phrase.rsplit(" ", 1)[0] + f" {last}" if last else page.phrase
    given = {"method": page.method, "order": page.order, "parameters": page.parameters} | changes
    return Experiment(lesson.corpus, phrase, **given)


def test_the_languages_have_the_same_pages():
    english, russian = (
        [[(p.method, p.order, p.answer, p.working) for p in one.pages] for one in lessons(code)]
        for code in LANGUAGES
    )
    assert english == russian
    assert [sum(bool(answer) for _, _, answer, _ in pages) >= 2 for pages in english] == [True] * 6


@each_language
def test_each_working_uses_only_the_stated_numbers_and_gives_the_engines_answer(language):
    for lesson in lessons(language):
        for page in (page for page in lesson.pages if page.answer):
            questions = [draw_question(page, lesson.corpus, Random(seed)) for seed in range(4)]
            assert len({question.text for question in questions}) > 1
            assert set(re.findall(r"{\w+}", page.working)) <= set(re.findall(r"{\w+}", page.text))
            for question in questions:
                worked = eval(question.working.split("=")[0].replace("×", "*").replace("−", "-"))
                assert worked == pytest.approx(question.answer, rel=1e-3)
                assert question.check(f"{worked:.6f}") and not question.check(f"{worked * 1.2:f}")


def test_an_answer_may_be_written_in_several_ways():
    lesson = lessons("en")[0]
    question = draw_question(lesson.pages[3], lesson.corpus, Random(1))
    count, total = re.findall(r"\d+", question.working)[:2]
    value = question.answer
    for typed in f"{count} / {total}", f"{value:.1%}", f"{value:.2g}".replace(".", ","):
        assert question.check(typed) is True
    assert [question.check(typed) for typed in ("1/0", "nan", "", "9" * 500)] == [None] * 4


def test_russian_pages_show_no_english():
    console, palette = Console(width=78), Palette(labels=labels("ru"))
    for lesson in lessons("ru"):
        for page in (page for page in lesson.pages if page.phrase and "network" not in page.show):
            for method in METHODS:
                experiment = Experiment(lesson.corpus, page.phrase, method, 3, Parameters())
                with console.capture() as drawn:
                    for name in page.show:
                        console.print(VIEWS[name](experiment, 78, palette))
                assert not re.findall("[a-z]{3,}", drawn.get().replace("‹start›", ""))


@each_language
def test_what_the_lessons_claim_is_so(language):
    def probability(*page, **changes):
        return tried(language, *page, **changes).explanation.probability

    def has_zero(*page, **changes):
        return 0 in [one.probability for one in tried(language, *page, **changes).sentence.scored]

    francisco, hammer, wrong = {
        "en": ("francisco", "hammer", "is"),
        "ru": ("франциско", "молоток", "пропал"),
    }[language]
    assert not has_zero(2, 3) and has_zero(2, 3, order=4)
    assert has_zero(3, 3) and not has_zero(3, 3, method="laplace")
    assert probability(5, 1) < probability(5, 1, francisco)
    assert probability(5, 3) > probability(5, 3, francisco)
    assert probability(6, 1) == pytest.approx(probability(6, 1, wrong))
    assert probability(6, 1, order=6) > probability(6, 1, wrong, order=6)
    for method in METHODS:
        given = {"method": method, "parameters": Parameters()}
        assert probability(6, 2, **given) == pytest.approx(probability(6, 2, hammer, **given))


@pytest.mark.parametrize(
    ("value", "language"), [("ru_RU.UTF-8", "ru"), ("de_DE", "en"), ("", "en")]
)
def test_the_locale_chooses_the_language(monkeypatch, value, language):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", value)
    assert locale_language() == language
