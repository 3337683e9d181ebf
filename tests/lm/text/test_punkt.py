import pytest

from lm.counts.ngrams import Ngrams, fit_tokenizer
from lm.text.corpus_builder import CorpusBuilder, corpus_of
from lm.text.tokenizer import PROSE
from predictor_app.library.manifest import SAMPLE_ROOT

TEXTS = [
    "Add two tabl. of salt. It is in fig. 3 and in fig. 4. We used a tabl.\n\nthen we left.",
    "We met Gen. Okafor. Then Gen. Lindt spoke to Gen. Adeyemi. It took one tabl. The end came.",
    "Thanks, Bob. The tea is hot. Ask Bob. The tea is cold. We like Bob. The tea is gone.",
    "Он взял две упак. молока. Там было три упак., не больше. Все ушли.",
]


def written(corpus):
    forms = corpus.forms.unpack()
    return [
        [forms[form] for form in corpus.document(at).tolist()]
        for at in range(len(corpus.starts) - 1)
    ]


def test_abbreviations_and_titles_are_told_from_words_that_end_sentences():
    learned = Ngrams.train([*TEXTS, "One tabl. of oil and a tabl. of rum."]).tokenizer.learned
    assert learned.never_last == {"gen"}
    assert learned.sometimes_last == {"tabl", "fig", "упак"}


@pytest.mark.parametrize(
    "text",
    ["i like tea. you like rum. we like gin. so be it.", "it is tea. and so on"]
    + [path.read_text("utf-8") for path in sorted(SAMPLE_ROOT.location.rglob("stories*.txt"))],
    ids=range(5),
)
def test_plain_words_are_not_taken_for_abbreviations(text):
    learned = Ngrams.train([text]).tokenizer.learned
    assert not learned.never_last | learned.sometimes_last


def test_the_corpus_is_cut_as_the_learned_tokenizer_cuts_it():
    texts = [*TEXTS, "One tabl. of oil and a tabl. of rum."]
    corpus, tokenizer = fit_tokenizer(corpus_of(texts, PROSE), tokenized=False)
    assert (
        written(corpus) == written(corpus_of(texts, tokenizer)) != written(corpus_of(texts, PROSE))
    )


def test_an_abbreviation_is_given_up_with_its_evidence():
    texts = ["Add a tabl. of salt. It is good. So it is.", "We sat at a tabl and a tabl."]
    corpus, tokenizer = fit_tokenizer(corpus_of(texts[:1], PROSE), tokenized=False)
    assert tokenizer.learned.sometimes_last == {"tabl"}
    builder = CorpusBuilder(PROSE)
    builder.add_stored(corpus, 0)
    builder.add_text(texts[1])
    corpus, tokenizer = fit_tokenizer(builder.finish(), tokenized=False)
    assert not tokenizer.learned.sometimes_last
    assert written(corpus) == written(corpus_of(texts, PROSE))


def test_a_stored_model_remembers_them(train):
    predictor = train(" ".join(TEXTS[1:]))
    assert predictor.explain("We saw Gen. ", "Okafor").context[-2] == "gen"
    assert predictor.quotes(predictor.explain("met Gen. ", "Okafor"))[0].match == "met Gen. Okafor"
