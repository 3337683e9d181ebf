"""From text to tokens and back: sentences, redaction, the vocabulary and the stored corpus."""
