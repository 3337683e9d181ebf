"""The data directory: named models, their sources, locks and settings."""
