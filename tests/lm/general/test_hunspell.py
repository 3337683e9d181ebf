import pytest
from spylls.hunspell import Dictionary as Reference

from lm.general.frequencies import frequent_words
from lm.general.proper_nouns import spellings
from lm.spelling.dictionaries import find_dictionary
from lm.spelling.hunspell import open_dictionary


def spelled(dictionary, word):
    return sorted({form.spelling for form in dictionary.forms(word)})


@pytest.mark.parametrize(
    ("header", "flag", "written", "encoding"),
    [
        ("", "A", "BA", "ISO8859-2"),
        ("FLAG long", "Aa", "BbAa", "UTF-8"),
        ("FLAG num", "12", "7,12", "UTF-8"),
        ("FLAG UTF-8", "ż", "ż", "UTF-8"),
        ("AF 2; AF B; AF AB", "A", "2", "UTF-8"),
    ],
)
def test_flag_types_aliases_and_encodings(install, header, flag, written, encoding):
    rules = f"{header}; SFX {flag} Y 1; SFX {flag} a y wa"
    install("pl_PL", rules, f"głowa/{written} noga/{written} sowa/99", encoding)
    dictionary = open_dictionary("pl")
    assert list(filter(dictionary.accepts, ["głowy", "glowy", "nogy", "sowy"])) == ["głowy"]


def test_a_prefix_and_two_suffixes(install):
    rules = "PFX R Y 1; PFX R 0 re .; SFX A Y 1; SFX A r ción/S ar; SFX S Y 1; SFX S ón ones ón"
    install("es_ES", rules, "crear/AR amar")
    words = ["recreaciones", "creación", "reamar", "amación"]
    assert list(filter(open_dictionary("es").accepts, words)) == words[:2]


def test_compounds_and_words_that_may_not_stand_alone(install):
    rules = "COMPOUNDBEGIN x; COMPOUNDEND z; ONLYINCOMPOUND o; FORBIDDENWORD d; NEEDAFFIX h"
    install("de_DE", rules, "Fuß/x weg/zo geld/zo Fußgeld/d Arbeits/h")
    dictionary = open_dictionary("de")
    assert spelled(dictionary, "fussweg") == ["Fußweg"]
    assert not any(map(dictionary.forms, ["weg", "wegfuss", "fussgeld", "arbeits"]))
    assert dictionary.accepts("fußweg") and not dictionary.accepts("fussweg")


def test_the_turkish_i(install):
    install("tr_TR", "", "İzmir Isparta")
    dictionary = open_dictionary("tr")
    found = [spelled(dictionary, word) for word in ("izmir", "ızmir", "ısparta")]
    assert found == [["İzmir"], [], ["Isparta"]]


def test_dicpath_comes_first_but_not_for_english(install, tmp_path, monkeypatch):
    usual = install("de_DE", "", "Straße")
    install("de_AT", "", "Jänner")
    assert find_dictionary("de") == usual
    for name in ("de_CH.dic", "de_CH.aff", "en_US.dic", "en_US.aff"):
        (tmp_path / name).touch()
    monkeypatch.setenv("DICPATH", str(tmp_path))
    assert find_dictionary("de") == tmp_path / "de_CH.dic"
    assert "spylls" in find_dictionary("en").parts


@pytest.mark.slow
def test_the_russian_check_agrees_with_spylls():
    # In capitals, spylls takes names and acronyms too, but also any one letter with an ending.
    words = [w for w in frequent_words("ru", "small", 600) if len(w) > 4 and "ё" not in w][::40]
    reference, dictionary = Reference.from_files("ru"), open_dictionary("ru")
    expected = {word for word in words if reference.lookup(word.upper())}
    known = spellings("ru", words)
    assert 0.5 * len(words) < len(expected) < len(words)
    assert set(filter(dictionary.accepts, words)) == expected
    assert len(expected - known.correct) < 0.02 * len(expected)


def test_a_dictionary_with_letters_of_its_own_is_asked_in_them(install):
    install("nl_NL", "ICONV 1; ICONV ij ĳ; OCONV 1; OCONV ĳ ij", "Frankrĳk")
    assert [form.spelling for form in open_dictionary("nl").forms("frankrijk")] == ["Frankrijk"]
