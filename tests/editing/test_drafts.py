import pytest

from predictor_app.editing.files.drafts import Draft, Drafts


def test_the_draft_of_an_open_editor_is_not_taken(home):
    first, second, draft = Drafts(home), Drafts(home), Draft("text", None, "")
    first.keep(draft)
    assert second.adopt(None) is None
    first.leave()
    assert second.adopt(None) == draft
    assert Drafts(home).adopt(None) is None
    second.discard()
    assert not list((home.path / "drafts").iterdir())


@pytest.mark.parametrize("stored", ["{", '{"format": 2}', '{"format": 1, "text": 1}'])
def test_a_draft_that_cannot_be_read_is_left_alone(home, stored):
    (file := home.folder("drafts") / "a.json").write_text(stored)
    assert Drafts(home).adopt(None) is None
    assert file.read_text() == stored
