"""The shell: five screens under one bar, and the commands that work on all of them."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Event, Thread
from typing import Any, ClassVar

from textual.app import ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.containers import Container
from textual.message import Message
from textual.screen import Screen
from textual.theme import Theme

from lm.errors import PredictorError
from predictor_app.editing.files.text_file import TextFile
from predictor_app.editing.following import ModelFollower
from predictor_app.editing.learning import LEARNING, Learner
from predictor_app.editing.session import NoModelYetError, Session
from predictor_app.editing.upkeep import Upkeep
from predictor_app.library.manifest import SAMPLE_MODEL
from predictor_app.tui import keys
from predictor_app.tui.bars import KeyBar, StatusLine, TopBar
from predictor_app.tui.dialogs.dialog import PageDialog
from predictor_app.tui.internals.keyboard import KeyboardApp
from predictor_app.tui.model_status import FIRST_START, ModelStatus, WaitingView
from predictor_app.tui.network_commands import NetworkCommands
from predictor_app.tui.switching import SwitchingApp, setting_commands
from predictor_app.tui.write.file_commands import FileCommands
from predictor_app.tui.write.view import WriteView

_WELCOME = [
    "Just type. Tab takes the faint word, and F1 to F5 take the offers below.",
    "",
    "Ctrl+G shows all the keys, and Alt+T opens a tour of how the words are predicted.",
]
_SAMPLE_NOTE = ["", "These offers come from sample texts. To train on your own files, press F9."]
_BAR_ROWS = 3
_WATCH_SECONDS = 0.5
_MODEL_NAME_COLUMNS = 16  # what a notice should leave of the status line
_COMMANDS = {command.action.partition("(")[0] for command in keys.EVERYWHERE}
_MODEL_KEYS = "next_method", "next_order", "toggle_alone"


class PredictorApp(KeyboardApp, SwitchingApp):
    TITLE = "predictor"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = keys.bindings(keys.EVERYWHERE)

    def __init__(
        self, session: Session, file: TextFile | None = None, piped: str = "", prints: bool = False
    ) -> None:
        """`piped` is added to the file's text. With `prints`, the caller prints the result."""
        super().__init__()
        self.session = session
        self._opening, self._prints = (file, piped), prints
        if session.settings.theme in self.available_themes:
            self.theme = session.settings.theme
        else:
            session.problems.append(f"There is no theme called {session.settings.theme!r}.")
        self._stored_theme = self.theme
        self._has_ended = Event()
        self._shown_model = ""
        self.opening_place: tuple[int, int] | None = None
        self.tour_language: str | None = None  # opens the tour; "" is the locale's language
        self.after_first_paint: Callable[[], None] = lambda: None

    def compose(self) -> ComposeResult:
        self.write = WriteView(self.session, self._text_changed)
        self._views: dict[str, Any] = {"Write": self.write}
        self._top, self._status = TopBar(), StatusLine(self.session, self.write.editor)
        self._follower = ModelFollower(
            self.session.library,
            self._in_turn,
            buffers=lambda: [self.write.editor.buffer],
            on_failure=partial(self.notify, title="The open model stays", severity="warning"),
        )
        self._follower.follow_session(self.session)
        self.training = Learner(
            self._follower,
            on_status=self._status.tell,
            on_refusal=self._tell_refusal,
            on_failure=partial(self.notify, title="Nothing was learned", severity="warning"),
        )
        self._model_status = ModelStatus(self, self.session, self.training, self._status.tell)
        self._network = NetworkCommands(self, self.session, self._status.tell)
        self.files = FileCommands(self, self.write.editor, self._saved)
        self._stage = Container(self.write, id="stage")
        # Size and fill the editor before it is mounted, so that start-up needs only one layout.
        self.write.fit(self.size - (0, _BAR_ROWS))
        self.files.load(self._opening[0])
        self._show_model()
        yield from (self._top, self._stage, self._status)
        yield KeyBar(compact=True, show_command_palette=False)

    async def on_mount(self) -> None:
        self.write.focus_default()
        self.session.subscribe(self._model_changed)
        self.theme_changed_signal.subscribe(self, self._theme_changed)
        if piped := self._opening[1]:
            self.write.editor.insert(piped, self.write.editor.document.end)
        else:
            await self.files.recover()
        if self.opening_place:
            self.write.editor.go_to(self.opening_place)
            self.call_after_refresh(self.write.editor.scroll_cursor_visible, center=True)
        if self.tour_language is not None:
            await self.action_show("Tour")
        self.call_after_refresh(self._start)

    def _start(self) -> None:
        self.write.start()
        self.after_first_paint()
        self._model_status.tell_problems()
        if self.session.has_model:
            self._model_status.check_sources()
        else:
            self._model_status.build_first(self._end_waiting)
        Thread(target=self._watch, daemon=True).start()

    def on_unmount(self) -> None:
        self._has_ended.set()
        self.training.close()

    def _watch(self) -> None:
        upkeep = Upkeep(self._follower, self.training)
        while not self._has_ended.wait(_WATCH_SECONDS):
            self._follower.poll()
            upkeep.step()

    def _in_turn(self, work: Callable[[], object]) -> None:
        """Unlike `call_from_thread`, it does nothing once the app is closing."""
        is_done = Event()

        def run() -> None:
            work()
            is_done.set()

        with suppress(RuntimeError):  # the event loop has closed
            if not self._has_ended.is_set() and self.call_later(run):
                while not (is_done.wait(_WATCH_SECONDS) or self._has_ended.is_set()):
                    pass

    async def _end_waiting(self) -> None:
        if self._top.current not in ("Write", "Tour"):
            await self.action_show(self._top.current)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for command in keys.EVERYWHERE:
            if command.action != "command_palette":
                run = partial(self.run_action, command.action)
                yield SystemCommand(command.title, command.key_names, run)
        yield SystemCommand("Theme", "Light, dark and others", self.search_themes)
        if self.write.display:
            for command in (*keys.OFFERS, *keys.SEARCHING, *keys.INSPECTING):
                run = partial(self.run_action, command.action, self.write)
                yield SystemCommand(command.title, command.key_names, run)
        yield from setting_commands(self)
        if self.session.has_model:
            yield from self.write.restoring_commands()
            yield from self._network.commands()

    async def run_action(self, *arguments: Any, **options: Any) -> bool:
        """Every key and command comes through here, so none need ask whether there is a model."""
        try:
            return await super().run_action(*arguments, **options)
        except NoModelYetError as error:
            self.answer(FIRST_START, str(error))
            return True

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """App-wide commands are off while a dialog is open, except Quit over a read-only page."""
        if action in _MODEL_KEYS and hasattr(self, "_top") and self._top.current == "Tour":
            return False  # the tour has its own model
        if len(self.screen_stack) == 1 or action not in _COMMANDS:
            return True
        return action == "quit" and isinstance(self.screen, PageDialog)

    def _text_changed(self) -> None:
        self._model_status.tell_missing_dictionaries()
        self.files.update()
        self._status.update()

    def _model_changed(self) -> None:
        if self._shown_model not in ("", name := self.session.predictor.stored.name):
            self._status.tell(f"Now using {name}.")
        self.write.editor.buffer.release_old_model()
        self._show_model()
        self.write.editor.refresh()
        self._model_status.check_sources()

    def _show_model(self) -> None:
        self._shown_model = self.session.predictor.stored.name if self.session.has_model else ""
        is_sample = self._shown_model in ("", SAMPLE_MODEL)
        self.write.editor.welcome = _WELCOME + _SAMPLE_NOTE * is_sample
        self._status.update()

    def _saved(self, file: TextFile) -> None:
        if reason := self.training.learn(file.path, self.session.settings, file.given_encoding):
            self._tell_refusal(file.path, reason)
        else:
            self._status.tell(LEARNING)

    def _tell_refusal(self, path: Path, reason: str) -> None:
        """In the status line, where it asks for nothing and soon goes; in a note if too long."""
        notice = f"Saved; not learned: {reason}."
        is_open = path == self.write.editor.buffer.path
        if is_open and len(notice) <= self.size.width - _MODEL_NAME_COLUMNS:
            self._status.tell(notice)
        else:
            self._status.tell("")
            self.answer("not learned", f"{path.name} is saved, but not learned: {reason}.")

    def _theme_changed(self, theme: Theme) -> None:
        if theme.name != self._stored_theme:
            self._stored_theme = theme.name
            self.change(theme=theme.name)

    async def action_show(self, name: str) -> None:
        self.write.screen.set_focus(None)
        shown = name if name in ("Write", "Tour") or self.session.has_model else "Waiting"
        for other, view in self._views.items():
            view.display = other == shown
        if shown not in self._views:
            self._views[shown] = self._new_view(shown)
            await self._stage.mount(self._views[shown])
        self._top.current = name
        self._top.redraw()
        self._status.is_writing, self._status.display = name == "Write", name != "Tour"
        self._status.update()
        self._views[shown].focus_default()

    def _new_view(self, name: str) -> Any:
        """Each is imported on the first visit, so that start-up is quick."""
        if name == "Waiting":
            return WaitingView()
        module = import_module(f"predictor_app.tui.{name.lower()}.view")
        language = [self.tour_language] * (name == "Tour")
        return getattr(module, f"{name}View")(self.session, *language)

    async def on_generate_view_send_to_editor(self, message: Message) -> None:
        await self.action_show("Write")
        self.write.editor.add_sentence(getattr(message, "text", ""))

    async def action_help(self) -> None:
        from predictor_app.tui.help import HelpDialog

        await self.push_screen(HelpDialog())

    async def action_show_words(self) -> None:
        from predictor_app.tui.models.words_dialog import WordsDialog

        await self.push_screen(WordsDialog(self.session, self.session.predictor.stored.name))

    def action_help_quit(self) -> None:
        self.notify("Ctrl+Q quits. Ctrl+C copies what is selected.")

    async def action_quit(self) -> None:
        async def leave() -> None:
            is_discarded = self.files.is_modified and not is_piped
            self.files.give_up_changes()
            self.exit(return_code=int(is_discarded))  # git and others abort if the editor fails

        is_piped = self._prints and self.files.file is None
        if is_piped:
            await leave()
        else:
            await self.files.confirm_unsaved(leave)

    async def action_save(self) -> None:
        await self.files.save()

    async def action_save_as(self) -> None:
        await self.files.save_as()

    async def action_open(self) -> None:
        await self.action_show("Write")
        await self.files.open()

    async def action_new(self) -> None:
        await self.action_show("Write")
        await self.files.new()

    def action_copy_all(self) -> None:
        self.copy_to_clipboard(self.write.editor.text)
        self.notify("The text was sent to the terminal's clipboard.")

    def action_toggle_panel(self) -> None:
        self.change(panel=not self.session.settings.panel)
        self.write.show_panel(self.session.settings.panel)

    def action_refresh_model(self) -> None:
        if not self.session.has_model:
            self._model_status.build_first(self._end_waiting)
            return
        try:
            self.training.refresh()
        except PredictorError as error:
            self.notify(str(error), severity="warning")
