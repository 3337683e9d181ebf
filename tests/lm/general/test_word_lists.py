import pytest

from lm.general.frequencies import WordList
from lm.languages.profanity import profanity_pattern
from lm.spelling.dictionaries import find_dictionary
from predictor_app import Predictor


def converted(language):
    words = WordList.convert(language)
    return dict(zip(words.words.unpack(), words.frequencies.tolist(), strict=True))


def test_sharp_s_and_capitals_are_restored(install, listed):
    install("de_DE", "", "Straße Masse Maße Haus haus Rat Rathaus gut Gut")
    uses = {"gut": 900, "haus": 300, "strasse": 200, "rat": 90, "rathaus": 50, "masse": 40}
    listed(uses | {"sowas": 30, "goethestrasse": 1})
    expected = "gut Haus Straße Rat Rathaus Masse Maße sowas Goethestraße"
    assert set(converted("de")) == set(expected.split())


def test_junk_goes_and_words_that_the_dictionary_lacks_stay(install, listed):
    install("pl_PL", "", "głowa łaska laska")
    listed({"głowa": 100, "łaska": 90, "tweet": 20, "glowa": 9, "laska": 2, "głow": 1, "tаk": 1})
    assert list(converted("pl")) == ["głowa", "łaska", "tweet", "laska"]


def test_without_a_dictionary_only_far_rarer_unmarked_spellings_go(install, listed):
    listed({"año": 900, "también": 800, "público": 90, "publico": 30, "tambien": 9, "ano": 5})
    assert list(converted("es")) == ["año", "también", "público", "publico", "ano"]


def test_elided_and_hyphenated_words_are_put_back(install, listed):
    rules = "PFX J Y 1; PFX J 0 j' .; PFX L Y 1; PFX L 0 l' .; PFX Q Y 1; PFX Q 0 qu' ."
    install("fr_FR", rules, "ai/J aime/J hôpital/L Europe/L il/Q l qu porte-clé enculé/L")
    uses = {"l": 900, "qu": 800, "il": 700, "ai": 300, "j": 200, "aime": 100, "porte": 90}
    listed(uses | {"clé": 80, "europe": 70, "hôpital": 60, "aujourd'hui": 50, "enculé": 9})
    words = converted("fr")
    joined = {word for word in words if not word.isalpha()}
    assert joined == {*"j'ai j'aime l'ai l'hôpital l'Europe qu'il porte-clé aujourd'hui".split()}
    assert words["j'ai"] / words["ai"] == pytest.approx(200 / (300 + 100))
    assert not {"l", "qu", "j"} & words.keys()


@pytest.mark.parametrize(
    ("language", "obscene", "harmless"),
    [
        ("tr", "siktir orospu amına piç", "sık sıkıntı sikke götürmek amin boks"),
        ("de", "scheiße scheiß-wetter", "scheibe marsch"),
        ("fr", "l'enculé d'enculés fils-de-pute", "l'unique député"),
        ("ru", "распиздяй иди-нахуй", "рубля по-русски"),
    ],
)
def test_obscenity(language, obscene, harmless):
    is_profane = profanity_pattern(language).fullmatch
    assert list(filter(is_profane, f"{obscene} {harmless}".split())) == obscene.split()


def test_a_missing_dictionary_is_named_once_and_used_when_installed(install, listed, train, run):
    listed({"die": 900, "strasse": 100})
    train("Wir gehen heim.", language="de")
    first, second = run("suggest", "die stra"), run("suggest", "die stra")
    assert "strasse" in first.out and "de_DE.dic" in first.err and not second.err
    install("de_DE", "", "die Straße")
    installed = run("suggest", "die stra")
    assert installed.out.startswith("Straße") and "dictionary" not in installed.err


@pytest.mark.parametrize(
    ("kind", "content"),
    [(".aff", b"SET nonsense\n"), (".aff", b"SFX A Y many\n"), (".dic", b""), (".dic", b"\0\xff")],
)
def test_a_damaged_dictionary_gives_a_note(install, listed, run, tmp_path, kind, content):
    listed({"die": 900, "strasse": 100})
    install("de_DE", "", "die Straße").with_suffix(kind).write_bytes(content)
    (tmp_path / "text.txt").write_text("Wir gehen heim.")
    trained = run("train", tmp_path / "text.txt", "--language", "de")
    assert trained.code == 0 and "can't be read" in " ".join(trained.out.split())
    assert Predictor.open().suggest("die stra")[0].word == "strasse"


def test_the_lexicon_knows_which_of_the_users_words_are_in_a_dictionary(train):
    text = "Обсушите зелень в Москве, превед. I recieve well-dried herbs."
    lexicons = train(text, language="ru,en").stored.lexicons
    for language, words in ("ru", "обсушите спасибо превед"), ("en", "herbs well-dried recieve"):
        lexicon = lexicons[language]
        assert lexicon.in_dictionary[lexicon.vocabulary.ids(words.split())].tolist() == [1, 1, 0]


@pytest.mark.parametrize(
    ("language", "present", "absent"),
    [
        ("ru", "ещё еще", "ещ ещë"),
        ("de", "Straße Flughafen Zeit wegen E-Mail", "strasse Strasse fur Scheiße"),
        ("fr", "j'ai c'est l'hôpital peut-être", "l qu aujourd etre"),
        ("es", "también Madrid", "tambien"),
        ("it", "dell'anno c'è perché un", "dell perchè"),
        ("pl", "głowa Warszawa", "glowa glowy"),
        ("tr", "İstanbul İstanbul'a çok", "cok siktir"),
    ],
)
@pytest.mark.slow
def test_real_dictionaries(language, present, absent):
    if not find_dictionary(language):
        pytest.skip("the system has no such dictionary")
    words = converted(language)
    assert [word for word in f"{present} {absent}".split() if word in words] == present.split()
    if language == "fr":
        assert next(word for word in words if word.startswith("j'a")) == "j'ai"
