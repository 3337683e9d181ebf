"""Each formula, read from the lines that a user sees, comes to the figure beside it."""

import re
from itertools import groupby

import pytest

from lm.smoothing import METHODS
from predictor_app import Predictor
from predictor_app.library.manifest import SAMPLE_ROOT
from predictor_app.views.backoff import path_table
from predictor_app.views.explanation import explanation_lines, ranked_sources
from predictor_app.views.panel import panel_rows
from predictor_app.views.rows import Palette
from tests.views.arithmetic import Interval, evaluate, figure, operand, with_exponents

ENGLISH = (SAMPLE_ROOT.location / "english" / "mail-work.txt").read_text("utf-8")
RUSSIAN = (SAMPLE_ROOT.location / "russian" / "mail.txt").read_text("utf-8")
PLACES = [  # seen at every order, at some and at none; unseen contexts; an unknown word
    ("Thank you very ", "much"),
    ("Thank you for ", "the"),
    ("Thank you for ", "a"),
    ("Let me know if ", "you"),
    ("Let me know if ", "report"),
    ("Let me know if ", "yak"),
    ("Purple yaks of ", "the"),
    ("Purple yaks ", "time"),
    ("", "I"),
]
IN_A_DOCUMENT = [
    ("It is for the people. It is for the time. We know it is for the ", "people"),
    ("The time is up. Thank you for the report and for the ", "time"),
    ("Спасибо за договор. Мы посмотрели условия ", "договора"),
    ("Спасибо за ответ. Это очень важно, и ещё раз спасибо за ", "ответ"),
    ("Мы думаем, что это ", "очень"),
]
SETTINGS = [{"smoothing": name} for name in METHODS] + [
    {"smoothing": "laplace", "add_k": 0.013},
    {"smoothing": "absolute", "discount": 0.4},
    {"smoothing": "interpolation", "order": 3, "weights": (0.5, 0.3, 0.15)},
    {"smoothing": "interpolation", "order": 3, "weights": (1, 0, 0)},
]
LEVEL = re.compile(r"\d .*? (skipped|not used|–|<?[\d.]+(?:e-\d+)?%?)[ ▏▎▍▌▋▊▉█]*")
WORKINGS = re.compile(r"(.*?) ?(?:■ stops|↓ (?:passes on )?(?:\S+, α = |×)?(\S+))?")
SOURCE = re.compile(r".*? (\S+) +(\S+) +(\S*[%–]|\S*e-\d+)[ ▏▎▍▌▋▊▉█]*")


def paragraphs(lines, opening):
    """The lines under each heading that begins with `opening`, without the remarks in italics."""
    lines = [
        with_exponents(line.plain)
        for line in lines
        if all(span.style != "italic" for span in line.spans)
    ]
    blocks = (list(block) for is_text, block in groupby(lines, bool) if is_text)
    return [rest for heading, *rest in blocks if heading.startswith(opening)]


def check_path(lines, source):
    """Returns how many of the path's formulas come to more than zero."""
    lines = [line for line in lines if re.match(r"[\d ]", line)]
    rows = re.split(r"\n(?=\S)", "\n".join(lines))  # a level, with what is indented under it
    reach, positive, part = Interval(1, 1), 0, ""
    for row, level in zip(rows, source.levels, strict=True):
        if level.part != part:
            reach, part = Interval(1, 1), level.part
        heading, _, workings = row.partition("\n")
        shown = LEVEL.fullmatch(heading)[1]
        formula, passed_on = WORKINGS.fullmatch(" ".join(workings.split())).groups()
        if shown in ("skipped", "not used"):
            assert (formula, level.contribution) == ("", 0), row
        else:
            value = evaluate(formula)
            assert value.meets(figure(shown)), row
            # "<0.1%" would let almost anything pass, so the exact figure is compared too.
            assert value.meets(Interval(level.contribution, level.contribution)), row
            positive += value.low > 0
        if " of " in formula:
            assert operand(formula.split()[0]).meets(reach), lines
        if passed_on:
            reach = operand(passed_on).times(Interval(1, 1) if level.formula_is_weighted else reach)
    return positive


def check_sources(lines):
    for line in lines[:-1]:  # the last is the sum
        weight, probability, gives = SOURCE.fullmatch(line).groups()
        assert figure(weight).times(figure(probability)).meets(figure(gives)), line


def check(predictor, places):
    """Checks `explain` and the panel. Returns the sources that showed a formula above zero."""
    names = set()
    for text, word in places:
        explanation = predictor.explain(text, word)
        ranked = ranked_sources(explanation)
        giving = [at for at in ranked if explanation.sources[at].contribution or len(ranked) == 1]
        views = [(full := explanation_lines(explanation, 80), giving)]
        if len(ranked) > 1:
            (table,) = paragraphs(full, "Source ")
            check_sources(table)
        for index in ranked:
            rows = panel_rows(explanation, 44, 200, shown=index)
            views.append(([row.text for row in rows], [index]))
        for lines, indices in views:
            for path, index in zip(
                paragraphs(lines, ("Backoff path", "Path in", "First token")), indices, strict=True
            ):
                if check_path(path, explanation.sources[index]):
                    names.add(explanation.sources[index].name)
    return names


@pytest.mark.parametrize("settings", SETTINGS, ids=lambda s: "-".join(map(str, s.values())))
def test_the_formulas_of_each_method(train, settings):
    train(ENGLISH)
    assert check(Predictor.open(alone=True, **settings), PLACES) == {"your text"}


@pytest.mark.parametrize("settings", SETTINGS, ids=lambda s: "-".join(map(str, s.values())))
def test_the_table_has_the_same_formulas_and_figures(train, settings):
    train(ENGLISH)
    predictor = Predictor.open(alone=True, **settings)
    for text, word in PLACES:
        why = predictor.explain(text, word)
        table = path_table(why, why.sources[0], 78, Palette())[1:]
        for row, level in zip(table, why.sources[0].levels, strict=True):
            formula, gives, passes = row.parts
            line = row.text.plain
            if level.contribution:
                value = evaluate(with_exponents(line[formula:gives].strip()))
                assert value.meets(figure(with_exponents(line[gives:passes].strip()))), line


def test_the_formulas_of_an_imported_model(train, run, tmp_path):
    train(ENGLISH)
    assert run("export", tmp_path / "mail.arpa").code == 0
    assert run("import", tmp_path / "mail.arpa", "--name", "imported").code == 0
    imported = Predictor.open("imported", alone=True)
    assert imported.explain("Thank ", "you").method == "stored"
    assert check(imported, PLACES) == {"your text"}


def test_the_formulas_of_every_source(train):
    predictor = train({"en.txt": ENGLISH, "ru.txt": RUSSIAN}, language="en,ru")
    names = {
        "your text",
        "everyday text",
        "your recent writing",
        "this document",
        "grammar",
        "English at large",
        "Russian at large",
    }
    assert check(predictor, PLACES + IN_A_DOCUMENT) == names


def shown(text, word, **settings):
    explanation = Predictor.open(alone=True, **settings).explain(text, word)
    return "\n".join(line.plain for line in explanation_lines(explanation, 100))


def test_the_weights_are_shown_as_typed(train):
    train("We buy tea. We buy milk. They buy tea.")
    settings = {"smoothing": "interpolation", "order": 3, "weights": (0.5, 0.3, 0.2)}
    text = shown("We buy ", "tea", **settings)
    assert re.findall(r"has λ = ([\d.]*\d)", text) == ["0.5", "0.3", "0.2"]
    assert all(formula in text for formula in ("0.5 × 1/2", " 0.3 × 2/3", " 0.2 × 2/15"))
    assert " 0.3/0.5 × 2/3" in shown("Yaks buy ", "tea", **settings)


def test_a_large_alpha_is_a_factor_beside_the_mass_left_over(train):
    train("We buy tea. " * 99 + "I buy tea. I sell milk. Buy milk.")
    text = shown("I buy ", "milk", smoothing="katz", order=3)
    left_over, alpha = re.search(r"passes on (\S+)%, α = (\S+)", text).groups()
    assert float(left_over) <= 100 and float(alpha) > 10
    assert f"  {alpha} × " in text
