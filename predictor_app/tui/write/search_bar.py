"""One row under the text for find, replace and go to line."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label
from textual.widgets.text_area import Selection

from lm.errors import PredictorError
from predictor_app.editing.typing import search
from predictor_app.editing.typing.search import Place, Search
from predictor_app.tui import keys
from predictor_app.tui.widgets.forms import FormField, FormRow, focus_now
from predictor_app.tui.write.editor import Editor
from predictor_app.views.text import plural

_LONGEST_SEED = 200  # a longer selection is not meant as a query


class _SearchField(FormField):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+a", "select_all", show=False)]
    after_change: Callable[[], None] | None = None

    def watch_value(self) -> None:
        if self.after_change:  # at once: the Changed message could come after the next key
            self.after_change()


class SearchBar(FormRow):
    """It stands outside the Write view, whose keys would otherwise come before its own."""

    BINDINGS: ClassVar[list[BindingType]] = [
        *keys.bindings([*keys.IN_SEARCH_BAR, *keys.SEARCHING]),
        Binding("ctrl+z", "undo", show=False),
        Binding("ctrl+y", "redo", show=False),
    ]
    DEFAULT_CSS = """
    SearchBar {
        background: $surface;
        & > .replace { margin-left: 1; }
        & > .result { min-width: 18; padding: 0 0 0 1; text-align: right; }
        & > .result.-problem { color: $text-error; }
    }
    """

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor, self._mode = editor, "find"
        self._query, self._line = _SearchField(), _SearchField(placeholder="line, or line:column")
        self._new = _SearchField().add_class("replace")
        self._title, self._result = Label(), Label(classes="result")
        self._with = Label("with", classes="replace")
        self._origin: Place = 0, 0  # where the search starts again as the query is edited
        self._searched: Search | None = None

    def compose(self) -> ComposeResult:
        yield from (self._title, self._query, self._line, self._with, self._new, self._result)

    def on_mount(self) -> None:
        self.watch(self.screen, "focused", self._focus_moved, init=False)

    def action_search(self, mode: str) -> None:
        """`mode` is find, replace or line."""
        was_finding = self.screen.focused in (self._query, self._new)
        if was_finding and mode == self._mode == "find":
            self.action_step(1)
            return
        self._mode, self.display = mode, True
        self._title.update({"find": "Find", "replace": "Replace", "line": "Go to"}[mode])
        self._query.display, self._line.display = mode != "line", mode == "line"
        self._with.display = self._new.display = mode == "replace"
        if mode == "line":
            self._line.value = ""
            self._editor.highlight("")
            self._say(f"of {plural(self._editor.document.line_count, 'line')}")
            self._enter(self._line)
        else:
            self._seed()
            self._report()
            has_query = was_finding and mode == "replace" and self._query.value
            self._enter(self._new if has_query else self._query)
        self.refresh_bindings()

    def _seed(self) -> None:
        self._origin, end = sorted(self._editor.selection)
        self._query.after_change = None
        is_short = self._origin[0] == end[0] and 0 < end[1] - self._origin[1] <= _LONGEST_SEED
        # A match that is still selected must not give its capitals to the query.
        if is_short and not self._is_on_match:
            self._query.value = self._editor.selected_text
        self._query.after_change = self._query_changed

    def _enter(self, field: _SearchField) -> None:
        focus_now(field)
        field.select_all()

    def _focus_moved(self, focused: Widget | None) -> None:
        if self.display and focused is not None and focused.parent is not self:
            self.display, self._searched = False, None
            self._editor.highlight("")

    @property
    def _search(self) -> Search:
        lines = self._editor.document.lines
        if self._searched is None or self._searched.lines != lines:
            self._searched = Search(lines)
        return self._searched

    @property
    def _is_on_match(self) -> bool:
        return search.is_match(self._query.value, self._editor.selected_text)

    def _query_changed(self) -> None:
        query = self._query.value
        self._select(self._search.next(query, self._origin) if query else None)

    def _select(self, start: Place | None) -> None:
        editor = self._editor
        if start is None:
            editor.move_cursor(self._origin)
        else:
            top = editor.scroll_offset.y
            editor.selection = Selection(start, (start[0], start[1] + len(self._query.value)))
            if editor.scroll_offset.y != top:
                editor.scroll_cursor_visible(center=True)
        self._report()

    def _report(self) -> None:
        query = self._query.value
        self._editor.highlight(query)
        if not query:
            self._say("")
        elif not (total := self._search.count(query)):
            self._say("No matches", is_problem=True)
        elif self._is_on_match:
            earlier = self._search.count(query, min(self._editor.selection))
            self._say(f"{earlier + 1:,} of {total:,}")
        else:
            self._say(f"{total:,} match{'es' * (total > 1)}")

    def _say(self, message: str, is_problem: bool = False) -> None:
        self._result.set_class(is_problem, "-problem").update(Content(message))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("replace_all", "undo", "redo"):
            return self._mode == "replace"
        return action != "step" or self._mode != "line"

    def action_step(self, step: int) -> None:
        if query := self._query.value:
            start, end = sorted(self._editor.selection)
            searched = self._search
            found = searched.next(query, end) if step > 0 else searched.previous(query, start)
            self._origin = found or end
            self._select(found)

    def action_submit(self) -> None:
        if self._mode == "line":
            self._go_to_line()
        elif self._mode == "find":
            self.action_step(1)
        elif self.screen.focused is self._query:
            self._enter(self._new)
        else:
            if self._is_on_match:  # otherwise the first Enter shows what the next one replaces
                new = search.cased(self._new.value, self._query.value, self._editor.selected_text)
                if not self._editor.put(new, *sorted(self._editor.selection)):
                    return
            self.action_step(1)

    def action_replace_all(self) -> None:
        query, editor = self._query.value, self._editor
        try:
            replacement = self._search.replace_all(query, self._new.value) if query else None
        except PredictorError as error:
            self.notify(str(error), title="Nothing was replaced", severity="error")
            return
        if replacement:
            total, place = self._search.count(query), min(editor.selection)
            if not editor.put(*replacement):
                return
            self._origin = search.nearest_place(editor.document.lines, place)
            editor.move_cursor(self._origin)
            self._say(f"Replaced {total:,}")

    def action_undo(self) -> None:
        self._editor.undo()
        self._follow_history()

    def action_redo(self) -> None:
        self._editor.redo()
        self._follow_history()

    def _follow_history(self) -> None:
        self._origin = min(self._editor.selection)
        self._report()

    def _go_to_line(self) -> None:
        if place := search.parse_place(self._line.value):
            self.action_close()
            self._editor.go_to(place)
        elif self._line.value:
            self._say("Type a number, as in 12 or 12:5", is_problem=True)
            self._line.select_all()
        else:
            self.action_close()

    def action_other_field(self) -> None:
        if self._mode == "replace":
            self._enter(self._new if self.screen.focused is self._query else self._query)

    def action_close(self) -> None:
        focus_now(self._editor)
