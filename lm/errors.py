"""Errors that a user can act on. Each message names the cause and, if there is one, the remedy."""


class PredictorError(Exception):
    """The base of every error that the engine and the application raise on purpose."""


class DamagedFileError(PredictorError):
    """A stored file is missing, truncated or altered."""


class NewerFormatError(PredictorError):
    """A stored file was written by a later release."""
