def test_generating_from_all_sources_reaches_beyond_the_training_text(sample):
    sentences = sample.generate("I", 1, length=4, seed=1, temperature=5, all_sources=True)
    tokens = sentences[0].tokens
    assert any(not sample.stored.ngrams.vocabulary.id(token) for token in tokens)
