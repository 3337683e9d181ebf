import pytest

from predictor_app.editing.session import Session
from tests.editing.saver import Saver

NOTES = """Thank you very much for the letter. Thank you very much for the book.
Thank you very much for the letter. It was very good of you. The morning was very mild.
Thank you very much for the letter. Большое спасибо за письмо. Большое спасибо за книгу.
"""


@pytest.fixture
def session(train):
    train(NOTES)
    return Session.open(alone=True)


@pytest.fixture
def saver(session, tmp_path):
    return Saver(Session.open(), tmp_path)
