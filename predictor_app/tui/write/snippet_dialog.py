"""Makes a snippet of the selected text."""

from textual.app import ComposeResult
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Label, Static

from lm.errors import PredictorError, error_message
from predictor_app.editing.session import Session
from predictor_app.library.snippets import checked_short, checked_text
from predictor_app.tui.dialogs.form import FormDialog
from predictor_app.tui.widgets.forms import FormField, FormRow
from predictor_app.views.text import one_line


class SnippetDialog(FormDialog[str]):
    """Stores the snippet, and answers with its short form."""

    AUTO_FOCUS = "FormField"

    def __init__(self, session: Session, text: str) -> None:
        super().__init__("New snippet", "Add", "Typing the short form will offer this text.")
        self._session, self._text = session, text
        self._field = FormField(placeholder="such as addr or ;sig")
        self._warned_of = ""  # a short form that is in use

    def body(self) -> ComposeResult:
        yield Static(Content(one_line(self._text, 120) + "\n"), id="question")
        yield FormRow(Label("Short form"), self._field)

    def answer(self) -> str:
        short, snippets = checked_short(self._field.value.strip()), self._session.predictor.snippets
        old = snippets.current().get(short)
        if old is not None and short != self._warned_of:
            self._warned_of = short
            raise PredictorError(f"{short} is “{one_line(old, 40)}”. Enter again replaces it.")
        try:
            snippets.add(short, self._text)
        except OSError as error:
            raise PredictorError(f"It could not be stored: {error_message(error)}") from error
        return short


async def ask_for_snippet(view: Widget, session: Session, selected: str) -> None:
    def added(short: str | None) -> None:
        if short is not None:
            view.notify(f"Typing {short} offers that text{' until you quit' * session.is_private}.")

    if not selected:
        view.notify("Select the snippet's text first, with Shift and the arrows.")
        return
    try:
        text = checked_text(selected)
    except PredictorError as error:
        view.notify(str(error), severity="error")
        return
    await view.app.push_screen(SnippetDialog(session, text), added)
