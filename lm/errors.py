"""Errors that a user can act on. Each message names the cause and, if there is one, the remedy."""


class PredictorError(Exception):
    """The base of every error that the engine and the application raise on purpose."""

    @property
    def for_users(self) -> str:
        """The message as the commands and the app show it."""
        return str(self)


class ArgumentError(PredictorError):
    """A bad argument. The message names it as Python does, and `for_users` as a flag or a field."""

    def __init__(self, message: str, for_users: str = "") -> None:
        super().__init__(message)
        self._for_users = for_users

    @property
    def for_users(self) -> str:
        return self._for_users or str(self)


def out_of_range(argument: str, label: str, requirement: str) -> ArgumentError:
    """The error for a number that Python calls `argument` and users know as `label`."""
    return ArgumentError(f"{argument} must {requirement}.", f"{label} must {requirement}.")


class DamagedFileError(PredictorError):
    """A stored file is missing, truncated or altered."""


class NewerFormatError(PredictorError):
    """A stored file was written by a later release."""


def error_message(error: PredictorError | OSError) -> str:
    """A sentence for the user. For an OSError, it has the cause and the path."""
    if isinstance(error, PredictorError):
        return str(error)
    path = error.filename2 or error.filename  # a copy or a move names its target second
    return f"{error.strerror or error}{f' ({path})' if path else ''}."
