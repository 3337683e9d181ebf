import pytest

from predictor_app import Predictor
from predictor_app.library.manifest import SAMPLE_ROOT

pytestmark = pytest.mark.usefixtures("real_general")
STORY = (SAMPLE_ROOT.location / "english" / "stories-one.txt").read_text("utf-8")
MAIL = (SAMPLE_ROOT.location / "russian" / "mail.txt").read_text("utf-8")


def words(predictor, text, **options):
    return [offer.word for offer in predictor.suggest(text, **options)]


def test_profanity_is_offered_only_once_written(sample):
    for text in ("what the fuc", "you bitc", "a nigg", "пошёл на ху", "oh shi"):
        assert not {"fuck", "fucking", "bitch", "nigger", "хуй", "shit"} & set(words(sample, text))
    assert "shit" in words(sample, "Oh shit. I said shi")


@pytest.mark.parametrize(
    ("text", "languages"),
    [
        (STORY, ("en",)),
        pytest.param(MAIL, ("ru",), marks=pytest.mark.slow),
        pytest.param(MAIL + STORY[:3000], ("ru", "en"), marks=pytest.mark.slow),
        ("Ich weiß nicht, ob die Straße noch da ist, aber wir gehen mit dem Hund.", ("de",)),
        ("a b a b", ("en",)),
    ],
    ids=range(5),
)
def test_the_language_is_found(train, text, languages):
    assert train(text).stored.manifest.languages == languages


def test_without_pocketsphinx_it_works_and_says_so(train, run, monkeypatch, tmp_path):
    train(STORY)
    monkeypatch.setattr("lm.general.cache.find_spec", lambda name: None)
    assert words(Predictor.open(), "Thank you very m")[0] == "much"
    explained = run("explain", "Thank you very m")
    assert "pocketsphinx" in explained.err
    assert "trigrams" not in explained.out
