"""From text to tokens and back: lines, words, sentences, capitals and the vocabulary."""
