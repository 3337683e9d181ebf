"""Russian morphology and grammar."""
