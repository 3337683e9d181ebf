"""Counts and a smoothing method as a model: backoff, scoring, sampling and perplexity."""
