"""Data on a language in general, not the user's text: frequencies, spellings, English trigrams."""
