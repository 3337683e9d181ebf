"""The lists of models and of forgotten words."""

from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType

from predictor_app.editing.session import Session
from predictor_app.library.models import Entry
from predictor_app.tui.models.operations import in_use
from predictor_app.tui.widgets.scrolling import LineList
from predictor_app.views.rows import fit
from predictor_app.views.text import safe


class ModelList(LineList[Entry]):
    BORDER_TITLE = "Models"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Use", tooltip="Write with this model")
    ]

    def __init__(self, session: Session) -> None:
        super().__init__(self._describe_entry, "None yet.")
        self._session = session

    def _describe_entry(self, entry: Entry, width: int) -> Text:
        if entry.manifest is None:
            extent = "unusable"
        elif entry.manifest.imported_from:
            extent = "imported"
        else:
            extent = f"{_rounded(entry.manifest.words)} words"
        is_used = entry.name == in_use(self._session)
        name = fit(f"{'●' if is_used else ' '} {safe(entry.name)}", width - len(extent) - 1)
        return Text.assemble((name, "bold" if is_used else ""), " ", (extent, "dim"))


def _rounded(count: int) -> str:
    if count < 1000:
        return str(count)
    return f"{count / 1e3:.0f}k" if count < 999_500 else f"{count / 1e6:.1f}M"


class ForgottenList(LineList[str]):
    BORDER_TITLE = "Forgotten words"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", "Restore", tooltip="Let this word be offered again")
    ]

    def __init__(self) -> None:
        super().__init__(lambda word, width: Text(fit(f" {safe(word)}", width)), "None.")
