"""The row of screens at the top, the status line, and the row of keys."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.timer import Timer
from textual.widgets import Footer

from lm.languages.names import NAMES
from lm.smoothing import DEFAULT_METHOD, METHODS
from predictor_app.editing.session import Session
from predictor_app.tui import keys
from predictor_app.tui.widgets.lines import Lines
from predictor_app.tui.write.editor import Editor
from predictor_app.views.rows import fit
from predictor_app.views.text import plural, safe

_NOTICE_SECONDS = 4
_ABOUT_THE_MODEL = "model", "order", "method", "alone", "language", "network", "private"


class KeyBar(Footer):
    async def recompose(self) -> None:
        await super().recompose()
        # Each key watches `compact`, and Textual holds a removed watcher until that changes.
        self.mutate_reactive(Footer.compact)


class TopBar(Lines):
    def __init__(self) -> None:
        super().__init__()
        self.current = "Write"
        self._targets: list[tuple[range, str]] = []  # columns, and the key that a click presses

    def draw(self) -> Sequence[Text]:
        row, self._targets = Text(), []
        for command in keys.SCREENS:
            self._add(row, command, command.key_names)
        general = list(keys.GENERAL)
        while (spare := self.size.width - len(row) - sum(len(c.title) + 5 for c in general)) < 0:
            if not general:
                break
            general.pop(len(general) // 2)  # Help is the last to go, as it names the others
        row.append(" " * spare)
        for command in general:
            self._add(row, command, "^" + command.keys[-1])
        return [row]

    def _add(self, row: Text, command: keys.Command, key: str) -> None:
        start = len(row)
        if command.title == self.current:
            row.append(f"▸{key} {command.title} ", self.part("chosen"))
        else:
            row.append(f" {key} ", self.part("accent")).append(f"{command.title} ")
        self._targets.append((range(start, len(row)), command.keys))

    def on_click(self, event: events.Click) -> None:
        for cells, key in self._targets:
            if event.x in cells:
                self.app.simulate_key(key)


class StatusLine(Lines):
    """The model and how it is used; what is going on; the cursor, words and keys saved."""

    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__()
        self._session, self._editor = session, editor
        self.is_writing = True  # the editor is the screen in view
        self._notice = ""
        self._fading: Timer | None = None
        self._parts: dict[str, str] = {}

    def tell(self, notice: str) -> None:
        """Show what is going on. A notice that ends in a full stop is over, and soon goes."""
        if self._fading is not None:
            self._fading.stop()
        if notice.endswith("."):
            self._fading = self.set_timer(_NOTICE_SECONDS, lambda: self.tell(""))
        self._notice = notice
        self.update()

    def update(self) -> None:
        savings = self._editor.typing.savings
        row, column = self._editor.cursor_location
        saved = f"{plural(savings.saved, 'key')} saved"
        if savings.saved:
            saved += f" ({savings.saved / savings.characters:.0%})"
        parts = {"private": "private" * self._session.is_private, "notice": safe(self._notice)}
        if self._session.has_model:
            predictor = self._session.predictor
            parts |= {
                "model": safe(predictor.stored.name),
                "order": f"{predictor.model.order}-gram",
                "method": predictor.model.method.title,
                "alone": "alone" * predictor.alone,
                "language": NAMES.get(predictor.language, ""),
                "network": "network" * predictor.uses_network,
            }
        if self.is_writing:
            parts["place"] = f"Ln {row + 1}, Col {column + 1}"
            parts["words"] = plural(self._editor.words, "word")
        parts["saved"] = saved
        if parts != self._parts:
            self._parts = parts
            self.redraw()

    def draw(self) -> Sequence[Text]:
        parts, width = dict(self._parts), self.size.width
        # Where there is no room, the least needed go first.
        is_usual = parts.get("method") == METHODS[DEFAULT_METHOD].title
        for spare in ["method"] * is_usual + ["saved", "method", "order", "words", "place", ""]:
            model = _joined(parts, *_ABOUT_THE_MODEL)
            notice, counts = parts.get("notice", ""), _joined(parts, "place", "words", "saved")
            gap = "  " * bool(notice and counts)
            if cell_len(f"{model}  {notice}{gap}{counts}") <= width:
                break
            parts.pop(spare, None)
        right = Text.assemble((notice, self.part("accent")), gap, counts)
        return [Text.assemble(fit(model, width - right.cell_len - 1), " ", right)]


def _joined(parts: dict[str, str], *names: str) -> str:
    return " · ".join(filter(None, map(parts.get, names)))
