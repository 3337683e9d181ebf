import pytest

from predictor_app.library.snippets import SnippetStore
from tests.tui.driver import writing

SIGNATURE = "Ann [b]Lee\n\x1b[2JLeeds"


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
async def test_several_lines_are_shown_taken_and_undone(letters, home, size):
    async with writing(size=size) as writer:
        SnippetStore(home).add(";sig", SIGNATURE)
        await writer.type("Bye ;sig")
        await writer.sees(";sig → Ann [b]Lee↵␛[2JLeeds")
        await writer.sees("Your snippet")
        (listed,) = (line for line in writer.screen.splitlines() if "F1 Ann" in line)
        assert "snippet" in listed
        assert "100%" not in writer.screen
        assert "\x1b" not in writer.screen
        await writer.press("ctrl+e")
        await writer.sees("Your snippet")
        await writer.press("escape")
        await writer.press("tab")
        assert writer.text == f"Bye {SIGNATURE} "
        assert writer.editor.cursor_location == (1, 10)
        await writer.press("ctrl+z")
        assert writer.text == "Bye ;sig"


@pytest.mark.parametrize(
    ("typed", "result"),
    [(";sig", "much Ann "), (";;1", "much One "), (".a", "much At "), ("; sig", "much; sig")],
)
async def test_a_leading_mark_works_after_a_taken_word(letters, home, typed, result):
    for short, text in ((";sig", "Ann"), (";;1", "One"), (".a", "At")):
        SnippetStore(home).add(short, text)
    async with writing(alone=True) as writer:
        await writer.press(*"Thank you very m", "tab", *typed, "tab")
        assert writer.text == "Thank you very " + result


@pytest.mark.parametrize("private", [False, True])
async def test_a_selection_becomes_a_snippet(letters, home, private):
    async with writing(private=private) as writer:
        await writer.press("alt+s")
        assert "Select" in writer.notices
        await writer.paste("ул. Мира\nТверь")
        await writer.press("ctrl+a", "alt+s")
        await writer.press(*"а др", "enter")
        await writer.sees("no spaces")
        await writer.press("left", "left", "backspace", "enter")
        writer.app.session.use(writer.app.session.load("test"))
        await writer.press("ctrl+a", *"Адр", "tab")
        assert writer.text == "Ул. Мира\nТверь "
    assert SnippetStore(home).stored() == ({} if private else {"адр": "ул. Мира\nТверь"})


async def test_replacing_takes_a_second_enter(letters, home):
    (store := SnippetStore(home)).add("a", "old")
    async with writing() as writer:
        await writer.press(*"new", "ctrl+a", "alt+s")
        await writer.press("a", "enter")
        assert store.stored() == {"a": "old"}
        await writer.press("enter")
        assert store.stored() == {"a": "new"}


async def test_a_damaged_file_is_reported_once(letters, home):
    (home.path / "snippets.json").write_text("{")
    async with writing() as writer:
        await writer.type("Th")
        await writer.type("a")
        assert writer.notices.count("snippets.json is broken") == 1
        assert writer.offers


async def test_fresh_offers_replace_those_that_were_drawn(letters):
    async with writing() as writer:
        await writer.type("We ")
        first = writer.offers
        await writer.type("t")
        usual = writer.offers
        assert set(usual) & set(first)
        await writer.press("backspace")
        await writer.app.run_action("toggle_fresh_offers")
        await writer.settle()
        await writer.type("t")
        fresh = writer.offers
        assert fresh[0] not in first
        assert set(fresh) - set(usual)
        await writer.type("h")
        await writer.press("backspace")
        assert writer.offers == fresh
        await writer.press("ctrl+a", "backspace")
        await writer.press(*"We t")  # in one chunk, so no list is drawn on the way
        assert writer.offers == usual
