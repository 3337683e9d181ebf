"""The network in the data directory: installing it, and opening it for a model."""
