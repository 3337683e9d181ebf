"""Hunspell dictionaries, and the real spellings of case-folded words."""
