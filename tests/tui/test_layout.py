import pytest

from tests.tui.driver import writing

pytestmark = pytest.mark.usefixtures("letters")


async def test_the_text_keeps_fifty_columns_beside_or_above_the_panel():
    async with writing() as writer:
        await writer.type("Thank you very m")
        for width in (64, 80, 99, 100, 119, 120):
            await writer.resize(width, 24)
            await writer.sees("Why “much”?")
            assert writer.editor.wrap_width >= 50, width
            assert not writer.editor.region.overlaps(writer.view.panel.region)


async def test_a_click_chooses_a_source_in_the_panel_below():
    async with writing() as writer:
        await writer.type("We lost the ti")
        await writer.click_on("English at large")
        assert "path in English at large" in writer.screen
