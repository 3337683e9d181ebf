"""Measurements of a model: methods compared, corpus statistics and keystroke savings."""
