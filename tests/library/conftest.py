import pytest

from predictor_app.documents import Document
from predictor_app.library.training.run import Training, train


@pytest.fixture
def update(home):
    """Trains the model `m` on some paths, saved files or piped text."""

    def update(*paths, piped=None, name="m", saved=(), **training):
        document = piped and Document(piped, has_lines=True)
        request = Training([*map(str, paths)], saved=[*map(str, saved)], **training)
        return train(home, name, request, document)

    return update
