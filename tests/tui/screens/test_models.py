import inspect
from dataclasses import replace

import pytest

from lm.counts.conventions import Conventions
from predictor_app.cli import training as command
from predictor_app.library.manifest import Root
from predictor_app.library.models import Library
from predictor_app.library.saving import locked_model
from predictor_app.tui.models.train_dialog import HINTS
from predictor_app.tui.models.view import ModelsView
from tests.documents.mail_builders import ANN, BOB, letter, mailbox
from tests.tui.screens.harness import STORY, both_sizes, import_tiny, showing


@pytest.fixture
def library(train, tmp_path, monkeypatch):
    """Two models, of which `story` is active."""
    train("Dear Ann, thank you very much.", "letters")
    train({"one.txt": STORY, "[red]two.txt": "A zebra grazed."}, "story")
    monkeypatch.chdir(tmp_path)
    return Library()


def in_use(user):
    return user.session.predictor.stored.name


@both_sizes
@pytest.mark.usefixtures("whole_screen")
async def test_looks(library, monkeypatch, size):
    entry = Library.entry

    def same_everywhere(self, name):
        found = entry(self, name)
        manifest = replace(found.manifest, roots=(Root(f"/home/ann/{name}"),))
        return replace(found, size=1_200_000, manifest=manifest)

    monkeypatch.setattr(Library, "entry", same_everywhere)
    library.preferences.forget("mat")
    async with showing(ModelsView, size) as user:
        user.matches_snapshot("models")
        await user.press("n")
        user.matches_snapshot("models-new")


async def test_select_rename_and_remove(library):
    async with showing(ModelsView) as user:
        await user.press("up", "enter")
        assert in_use(user) == library.active() == "letters"
        await user.press("r")
        for name, complaint in [("../x", "can't name a model"), ("Story", "already a model")]:
            await user.fill("FormField", name)
            await user.press("enter")
            assert complaint in user.screen
        await user.fill("FormField", "mail")
        await user.press("enter")
        assert in_use(user) == library.active() == "mail"
        await user.press("d", "enter")
        assert library.names() == ["mail", "story"]
        await user.press("d", "y")
        assert library.names() == [in_use(user)] == [library.active()] == ["story"]


async def test_removing_the_last_model_falls_back_on_the_sample(train):
    train(STORY)
    async with showing(ModelsView) as user:
        await user.press("d", "y")
        assert Library().names() == [in_use(user)] == ["sample"]


async def test_train_a_new_model_with_the_picker_then_add_a_typed_path(library, tmp_path):
    (tmp_path / "notes").mkdir()
    (tmp_path / "notes" / "a.txt").write_text("Quinces ripen late.")
    (tmp_path / "notes" / "empty.txt").write_text("")
    async with showing(ModelsView) as user:
        await user.press("n", "enter")
        assert "Choose a file or a folder first" in user.screen
        await user.press("n", "down", "enter", "backspace")
        assert "letters/" in user.screen
        await user.press("end", "up", "enter", "enter", "enter")
        assert in_use(user) == library.active() == "notes"
        assert "notes/empty.txt: empty" in user.screen
        await user.press("a")
        await user.fill("#path", "'letters/text.txt'")
        await user.press("enter")
        assert user.session.predictor.stored.manifest.sources == 2


def test_the_dialog_has_a_field_for_every_option_of_the_command():
    takes_file = {"paths", "counts", "vocabulary_file"}
    options = inspect.signature(command.train).parameters.keys() - {*takes_file, "names", "as_json"}
    flags = {"--from" if name == "senders" else "--" + name.replace("_", "-") for name in options}
    assert {hint.partition(":")[0] for hint in HINTS.values()} == flags


async def test_the_dialog_gives_the_model_that_the_command_gives(library, run):
    fields = {"from": f"{ANN}, {BOB}", "encoding": "koi8-r", "order": "2", "language": "ru"}
    fields |= {"min-count": "2", "vocabulary": "9", "exclude": "old drafts"}
    flags = [each for name, value in fields.items() for each in (f"--{name}", value)]
    flags += ["--include", "one.*", "--include", "text.*", "--tokenized", "--no-sentence-marks"]
    assert run("train", "story", "letters", "--name", "typed", *flags).code == 0
    fields |= {"path": "story 'letters'", "name": "asked", "include": "one.*, text.*"}
    async with showing(ModelsView) as user:
        await user.press("n")
        await user.click_on("Tokenized")
        await user.click_on("Sentence marks")
        for name, value in fields.items():
            await user.fill(f"#{name}", value)
        await user.press("enter")
    typed, asked = (library.entry(name).manifest for name in ("typed", "asked"))
    assert replace(asked, generation=typed.generation) == typed


async def test_bad_options_are_refused_in_the_dialog_and_the_others_kept(library, run):
    run("train", "story", "--name", "story", "--order", "2", "--min-count", "2")
    async with showing(ModelsView) as user:
        await user.press("a")
        await user.click_on("Closed vocabulary")
        for name, value, complaint in [
            ("order", "9", "from 1 to 6"),
            ("order", "two", "a whole number"),
            ("language", "xx", "'xx'"),
            ("min-count", "", "closed vocabulary has no <unk>"),
        ]:
            await user.fill(f"#{name}", value)
            await user.press("enter")
            assert complaint in user.screen
            await user.fill(f"#{name}", "")
        await user.fill("#min-count", "1")
        await user.press("enter")
    manifest = library.entry("story").manifest
    assert (manifest.order, manifest.conventions) == (2, Conventions(closed_vocabulary=True))


async def test_the_dialog_shows_the_filters_that_will_hold(library, run):
    run("train", "story", "--name", "story", "--include", "one.*")
    async with showing(ModelsView) as user:
        await user.press("a")
        assert "Include    one.*" in user.screen
        await user.fill("#exclude", "drafts")
        assert "Include    one.*" in user.screen
        assert "Exclude    drafts" in user.screen


async def test_the_report_names_an_address_which_is_then_given(library, tmp_path):
    messages = letter("Quinces ripen late."), letter("Walruses swim.", BOB, ANN)
    (tmp_path / "all.mbox").write_bytes(mailbox(*messages))
    async with showing(ModelsView, (140, 40)) as user:
        await user.press("n")
        await user.fill("#path", "all.mbox")
        await user.press("enter")
        assert ANN in user.screen
        await user.press("n")
        await user.fill("#path", "all.mbox")
        await user.fill("#from", ANN)
        await user.press("enter")
        assert user.session.predictor.stored.manifest.words == 3


async def test_refresh_and_drop_a_source(library, tmp_path):
    (tmp_path / "story" / "one.txt").write_text("Quinces ripen late.")
    async with showing(ModelsView) as user:
        assert "1 file new, changed or gone" in user.screen
        await user.press("u")
        assert "Up to date" in user.screen
        assert user.session.predictor.suggest("Quin")[0].word == "Quinces"
        user.view.details.sources.focus()
        await user.press("d")
        assert "story/[red]two.txt" in user.dialog_text  # on the screen it may be wrapped
        await user.press("y")
        assert user.session.predictor.stored.manifest.sources == 1
        await user.press("d", "y")
        assert "with no text" in user.screen


async def test_moving_between_the_lists_reads_nothing_again(library, monkeypatch):
    async with showing(ModelsView) as user:
        reads = []
        monkeypatch.setattr(user.session.library, "entries", lambda: reads.append(1) or [])
        await user.press("tab")
        assert not user.view.models.has_focus
        assert not reads


async def test_cancelling_leaves_the_model_as_it_was(library, home, tmp_path):
    (tmp_path / "story" / "more.txt").write_text("Quinces ripen late.")
    before = library.entry("story")
    async with showing(ModelsView) as user:
        with locked_model(home, "story"):
            await user.pilot.press("u")
            await user.wait_for("Waiting for another training")
            await user.pilot.press("d")
            await user.wait_for("still under way")
            await user.press("escape")
        assert "Cancelled" in user.screen
    assert library.entry("story") == before


async def test_a_damaged_model_names_its_remedy_and_is_rebuilt(library):
    next(library.folder("letters").glob("*.ngrams.bin")).write_bytes(b"cut")
    async with showing(ModelsView, (140, 40)) as user:
        await user.press("up")
        assert "predictor models refresh letters" in user.screen
        await user.press("enter")
        assert in_use(user) == library.active() == "story"
        await user.press("u")
        assert library.entry("letters").manifest


async def test_an_imported_model_is_used_but_not_trained(library, home, tmp_path):
    import_tiny(home, tmp_path)
    async with showing(ModelsView) as user:
        await user.press("home", "enter", "a")
        assert in_use(user) == "foreign"
        assert "An imported model can't learn" in user.screen


async def test_a_forgotten_word_is_restored(library):
    library.preferences.forget("zebra")
    async with showing(ModelsView) as user:
        await user.press("tab", "enter")
        assert not library.preferences.forgotten()
        assert user.session.predictor.suggest("A zeb")[0].word == "zebra"


async def test_private_mode_changes_nothing_on_disk(library, home):
    def stored():
        return {path: path.read_bytes() for path in home.path.rglob("*") if path.is_file()}

    library.preferences.forget("zebra")
    before = stored()
    async with showing(ModelsView, private=True) as user:
        for key in "naurd":
            await user.press(key)
            assert "Start without --private" in user.screen
        await user.press("tab", "enter", "shift+tab", "up", "enter")
        assert "Using letters for this run only" in user.screen
        assert not user.session.predictor.forgotten
    assert stored() == before


async def test_private_mode_with_no_stored_model(train):
    train(STORY)
    async with showing(ModelsView, private=True) as user:
        Library().remove("test")
        user.session.use(user.session.predictor)
        await user.settle()
        await user.press("enter", "down", "end", "d", "u", "tab", "enter", "tab", "d")
        assert "No model is stored" in user.screen
