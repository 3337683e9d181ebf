"""Words that the user never wants offered. They hold for every buffer and every model."""

from lm.text.tokenizer import PROSE
from predictor_app.editing.offers.buffer import Buffer
from predictor_app.editing.session import Session
from predictor_app.predictor import Predictor


def token_of(predictor: Predictor, word: str) -> str:
    return predictor.suggester.token("", word).lower()


def is_forgotten(predictor: Predictor, word: str) -> bool:
    return predictor.suggester.tokenizer.fold(word).lower() in predictor.forgotten


def forget(buffer: Buffer, word: str) -> str:
    """Returns the token that stands for `word` among the forgotten, which `restore` takes."""
    token = token_of(buffer.predictor, word)
    forget_token(buffer.session, token, word)
    return token


def forget_token(session: Session, token: str, word: str) -> None:
    """`word` is how the token is written."""
    session.library.preferences.forget(word)
    session.predictor.forgotten.add(token)


def restore(session: Session, token: str) -> None:
    """It is no error if another process has restored it already."""
    preferences = session.library.preferences
    # Words are stored as prose tokens, whichever tokenizer the model has.
    if {token, PROSE.fold(token)} & preferences.forgotten():
        preferences.restore(token)
    session.predictor.forgotten.discard(token)


def forgotten_words(session: Session) -> list[str]:
    """Those that other processes have stored since the model was opened are included."""
    stored = session.library.preferences.forgotten()
    return sorted({*session.predictor.forgotten, *stored})
