"""The language at large: word frequencies, spellings and, for English, a trigram model."""
