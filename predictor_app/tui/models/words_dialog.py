"""The unusual words of one model, where each can be forgotten and restored."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Input, Label

from lm.errors import PredictorError, error_message
from lm.progress import Progress
from lm.study.unusual_words import SEARCHED_FOR_MISSPELLINGS, UnusualWords
from predictor_app.editing.offers import forgetting
from predictor_app.editing.session import Session
from predictor_app.tui.dialogs.dialog import Dialog
from predictor_app.tui.widgets.background import LatestRequest
from predictor_app.tui.widgets.forms import FormField, FormRow, Notice
from predictor_app.tui.widgets.scrolling import LineList
from predictor_app.views.text import plural
from predictor_app.views.words import PARTLY_SEARCHED, word_line


class WordsDialog(Dialog[None]):
    """The field keeps the focus, so that typing always filters and the arrows always move."""

    DEFAULT_CSS = """
    WordsDialog > .dialog { width: 80; height: 100%; background: $background; }
    WordsDialog LineList { border: none; margin-top: 1; }
    """
    AUTO_FOCUS = "FormField"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", "Up", show=False),
        Binding("down", "move(1)", "Down", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False, priority=True),
        Binding("pagedown", "page(1)", "Page down", show=False, priority=True),
        Binding("tab", "toggle_misspellings", "Only misspellings", priority=True),
    ]

    def __init__(self, session: Session, model: str) -> None:
        hints = "Enter forgets or restores · Tab: only typos · Esc closes"
        super().__init__(f"Unusual words in {model}", hints)
        self._session, self._model = session, model
        self._words: UnusualWords | None = None
        self._forgotten: set[str] = set()
        self._only_misspellings = False
        self._field = FormField(placeholder="type to filter")
        self.list: LineList[int] = LineList(self._describe)
        self.list.can_focus = False
        self.notice = Notice("Reading the model…")
        self._listing = LatestRequest(self, self.notice.complain)

    def contents(self) -> ComposeResult:
        yield from (FormRow(Label("Find"), self._field), self.list, self.notice)

    def on_mount(self) -> None:
        session = self._session

        def read(progress: Progress) -> tuple[UnusualWords, list[str]]:
            cache, stored = session.library.cache(), session.predictor.stored
            if stored.name != self._model:
                stored = session.library.open(self._model, cache)
            words = UnusualWords(stored.ngrams, stored.own_lexicons(cache), cache)
            return words, forgetting.forgotten_words(session)

        def loaded(found: tuple[UnusualWords, list[str]]) -> None:
            self._words, self._forgotten = found[0], set(found[1])
            self._select()

        self._listing.run(read, loaded)

    def _describe(self, word: int, width: int) -> Text:
        assert self._words
        line = word_line(self._words.describe(word, self._forgotten), width)
        if word == self.list.current:  # the list never has the focus, so it draws no bar itself
            line.stylize("reverse not dim")
        return line

    @on(Input.Changed)
    def _select(self) -> None:
        if not (words := self._words):
            return
        letters, only_misspellings = self._field.value.strip(), self._only_misspellings

        def select(progress: Progress) -> tuple[Sequence[int], str]:
            ids = words.containing(letters)
            if not only_misspellings:
                counted = plural(len(ids), "word")
                return ids.tolist(), f"{counted} that the general language lacks, commonest first."
            found = list(words.misspelled(ids, progress))
            limit = f" {PARTLY_SEARCHED}" if len(ids) > SEARCHED_FOR_MISSPELLINGS else ""
            return found, f"{plural(len(found), 'likely misspelling')}.{limit}"

        def selected(found: tuple[Sequence[int], str]) -> None:
            self.list.show(found[0])
            self.notice.say(found[1])

        self._listing.run(select, selected, self.notice.progress)

    def action_move(self, step: int) -> None:
        self.list.action_move(step)

    def action_page(self, step: int) -> None:
        self.list.action_page(step)

    def action_toggle_misspellings(self) -> None:
        self._only_misspellings = not self._only_misspellings
        self._select()

    @on(Input.Submitted)
    @on(LineList.Chosen)
    def _forget_or_restore(self) -> None:
        if not self._words or self.list.current is None:
            return
        session, word = self._session, self._words.describe(self.list.current, self._forgotten)
        token = self._words.token(self.list.current)
        try:
            if word.is_forgotten:
                forgetting.restore(session, token)
            else:
                forgetting.forget_token(session, token, word.word)
        except (PredictorError, OSError) as error:
            self.notice.complain(error_message(error))
            return
        self._forgotten ^= {token}
        session.use(session.predictor)  # offers already on show are worked out again
        until = " for this run only" if session.is_private else ""
        done = "Restored" if word.is_forgotten else "Forgot"
        self.notice.say(f"{done} “{word.word}”{until}. Enter undoes that.")
        self.list.refresh()
