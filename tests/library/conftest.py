import pytest

from predictor_app.documents import Document
from predictor_app.library.journal import Journal, JournalEntry
from predictor_app.library.manifest import Saved
from predictor_app.library.training.run import Training, train


@pytest.fixture
def update(home):
    """Trains the model `m` on some paths, saved files or piped text."""

    def update(*paths, piped=None, name="m", saved=(), **training):
        document = piped and Document(piped, has_lines=True)
        name = home.current_name(name)
        for path in saved:  # whatever the rule says, which the training must apply too
            entry = JournalEntry.of(Saved.of(path, "", home.path), Document("Saved.", True))
            Journal(home, name).write(entry)
        return train(home, name, Training([*map(str, paths)], **training), document)

    return update
