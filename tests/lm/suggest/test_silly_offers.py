"""Offers that a native writer would laugh at, on a fresh install."""

import random
import re

import pytest

from lm.general.samples import sample_files
from lm.languages.profanity import listed_obscenities
from lm.languages.sentence import SCRIPT_OF, script_of
from lm.languages.wordfreq_files import frequent_words
from lm.spelling.regional import respellings
from lm.text.lines import BREAK
from lm.text.tokenizer import PROSE
from predictor_app import Predictor


def words(predictor, text):
    return [offer.word for offer in predictor.suggest(text)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("Come wth", "with"),
        ("I sat in the sun'", "sun's"),
        ("I am thhiirs", "thirsty"),
        ("whlchr", "wheelchair"),
        ("ghbdtn rfr ltk", "дел"),
        ("Sehr geehrte Frau Müller, viele", "vielen"),
        ("Mit freundlichen ", "Grüßen"),
        ("на Новый ", "год"),
        ("Wir treffen uns am 3. Mä", "März"),
        ("Moltes gràcies per la vostra col·labo", "col·laboració"),
        ("Хвала вам на помо", "помоћ"),
        ("Дякую вам за допо", "допомог"),
    ],
)
def test_the_first_offer(sample, text, first):
    assert words(sample, text)[0].startswith(first)


@pytest.mark.slow
def test_capitals(sample):
    assert {"Cruise", "Hanks"} & {*words(sample, "I met Tom ")}
    assert "teacher" in words(sample, "He is an English ")
    assert not any(word.isupper() for word in words(sample, "je vous remercie de votre "))
    assert words(sample, "- [ ] S") == words(sample, "S")
    assert words(sample, "I sat in the sun'") == ["sun's"]


@pytest.mark.slow
@pytest.mark.parametrize("language", ["en", "ru", "de", "fr", "es"])
def test_few_offers_are_in_the_wrong_script_language_or_case(sample, language):
    generator, counts = random.Random(1), {"all": 0, "script": 0, "language": 0, "case": 0}
    own, english = (frequent_words(code, "small", 600) for code in (language, "en"))
    texts = [path.read_text("utf-8") for path in sample_files(language)]
    paragraphs = [one for text in texts for one in text.split("\n\n") if len(one) > 100]
    for paragraph in generator.sample(paragraphs, 60):
        word = generator.choice([*re.finditer(r"(?<=[^\W\d] )[a-zа-я]{3,}", paragraph)][4:])
        for typed in (0, 2):
            for offer in words(sample, paragraph[: word.start() + typed]):
                counts["all"] += 1
                counts["script"] += script_of(offer) != SCRIPT_OF[language]
                counts["language"] += english.get(offer, 0) > 100 * own.get(offer, 1e-6)
                counts["case"] += (
                    len(offer) > 1 and offer.isupper() and own.get(offer.lower(), 0) > 1e-4
                )
    assert counts.pop("all") > 500
    assert sum(counts.values()) <= 3, counts


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("»Der Ofen ist kalt.« Dann ging er.", 2),
        ("Es war am 3. März im 2. Stock.", 1),
        ("Berlin, 14. Oktober ist gut.", 1),
        ("I am 3. Then I grow.", 2),
        ("Das war 1989. Mai war warm.", 2),
    ],
)
def test_sentence_ends(text, sentences):
    assert PROSE.forms(text).count(BREAK) == sentences


def test_a_list_of_obscenities_covers_inflections_and_spares_everyday_words():
    shares = {"fittan": 1e-5, "fittor": 1e-6, "fitness": 1e-5, "hård": 1e-4, "hårda": 1e-4}
    assert listed_obscenities("sv", shares) & shares.keys() == {"fittan", "fittor"}


def test_regional_spellings_are_told_one_convention_at_a_time():
    listed = (
        "color colors center summarize size seize prize resize honorary doctor traveled".split()
    )
    oxford = respellings("en", listed, {"colour": 2, "centre": 1, "summarize": 3})
    assert {us: oxford[us] for us in listed if us in oxford} == {
        "color": "colour", "colors": "colours", "center": "centre", "traveled": "travelled",
    }  # fmt: skip
    assert respellings("en", listed, {"summarise": 3}) == {
        "summarize": "summarise", "summarise": "summarize",
    }  # fmt: skip
    assert respellings("en", listed, {"colour": 3, "color": 2}) == {}


@pytest.mark.slow
def test_offers_follow_the_users_spelling(real_general, train):
    british = train("We organise and realise it. They apologise and recognise the colour.")
    assert words(british, "I want to summari")[0] == "summarise"
    swiss = train("Die Strasse ist gross, ich weiss es. Viele Grüsse.", name="ch", language="de")
    assert words(swiss, "Wir spielen Fussb")[0].lower() == "fussball"
    assert words(swiss, "Mit freundlichen ")[0] == "Grüssen"


def test_the_writer_can_say_which_language(real_general, run):
    assert words(Predictor.open(language="de"), "Mi")[0] == "Mit"
    assert script_of(words(Predictor.open(language="de"), "Большое сп")[0]) == "CYRILLIC"
    assert "must be auto" in run("suggest", "Mi", "--language", "xx").err
    assert "must be auto" in run("settings", "language", "xx").err
