import pytest

from tests.editing.saver import Saver
from tests.sessions import open_session

NOTES = """Thank you very much for the letter. Thank you very much for the book.
Thank you very much for the letter. It was very good of you. The morning was very mild.
Thank you very much for the letter. Большое спасибо за письмо. Большое спасибо за книгу.
"""


@pytest.fixture
def session(train):
    train(NOTES)
    return open_session(alone=True)


@pytest.fixture
def saver(session, tmp_path):
    return Saver(open_session(), tmp_path)
