"""Every command, once. The bindings, the footer, the help and the palette are made from these."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual.binding import Binding, BindingType

_NAMES = {"escape": "Esc", "up": "↑", "down": "↓", "right": "→"}
_IN_FOOTER = {"shift+tab": "⇧tab", "ctrl+space": "^space"}
# Most terminals send NUL for Ctrl+Space, and Textual names that after its other key.
_NUL = "ctrl+@"


@dataclass(frozen=True)
class Command:
    keys: str  # empty: it is only in the palette
    action: str
    title: str
    footer: str = ""

    @property
    def key_names(self) -> str:
        return ", ".join(
            "+".join(_NAMES.get(part, part.capitalize()) for part in key.split("+"))
            for key in self.keys.split(",")
            if key != _NUL
        )


TAKING = [Command(f"f{n + 1}", f"take({n})", f"Take offer {n + 1}") for n in range(5)]
OFFERS = [
    Command("tab", "accept", "Take the highlighted offer", "Take"),
    Command(f"ctrl+space,{_NUL}", "take_phrase", "Take the whole phrase", "Phrase"),
    Command("shift+tab", "outdent_or_next", "Highlight the next offer, or outdent", "Next"),
    Command("ctrl+down", "highlight(1)", "Highlight the next offer"),
    Command("ctrl+up", "highlight(-1)", "Highlight the previous offer"),
    Command("ctrl+j", "join", "Join a suffix to the word just taken"),
    Command("escape", "dismiss", "Dismiss the offers; Tab then types a tab"),
    Command("ctrl+d", "forget", "Forget the word in the panel: never offer it"),
    Command("alt+s", "add_snippet", "Make a snippet of the selection"),
    Command("", "app.toggle_fresh_offers", "Fresh offers: replace those passed over, or keep them"),
]
INSPECTING = [
    Command("ctrl+e", "ask", "Explain in full, or ask about any word", "Why"),
    Command("alt+down", "source(1)", "Show the path of the next source"),
    Command("alt+up", "source(-1)", "Show the path of the previous source"),
    Command("ctrl+b", "app.toggle_panel", "Hide or show the panel", "Panel"),
]
SEARCHING = [
    Command("ctrl+f", "search('find')", "Find"),
    Command("ctrl+r", "search('replace')", "Replace"),
    Command("ctrl+l", "search('line')", "Go to line"),
]
IN_SEARCH_BAR = [
    Command("enter", "submit", "Find the next match, or replace this one", "Go"),
    Command("down,f3", "step(1)", "Next match", "Next"),
    Command("up,shift+f3", "step(-1)", "Previous match", "Previous"),
    Command("f4,alt+a", "replace_all", "Replace all, as one step to undo", "Replace all"),
    Command("tab,shift+tab", "other_field", "The other field of Replace"),
    Command("escape", "close", "Back to the text", "Close"),
]
WRITING = [
    *TAKING,
    *OFFERS,
    *SEARCHING,
    *INSPECTING,
    Command("ctrl+z", "undo", "Undo"),
    Command("ctrl+s", "app.save", "Save", "Save"),  # repeated from FILES, for the footer
]

IN_A_LINE = [*TAKING, *OFFERS[:7]]
SENDING = [
    Command("enter", "send", "Send the line"),
    Command("f6", "send(True)", "Add the likely end mark, and send"),
    Command("up", "walk(1)", "The line before"),
    Command("down", "walk(-1)", "The line after"),
    Command("ctrl+r", "repeat", "With --to, send the last line again"),
    Command("ctrl+d", "end", "On an empty line, leave"),
    Command("ctrl+c,ctrl+q", "cancel", "Leave"),
]

MODEL = [
    Command("ctrl+t", "next_method", "Next smoothing method", "Method"),
    Command("f10", "next_order", "Next lower order"),
    Command("f11", "toggle_alone", "The n-gram model alone, or all sources", "Alone"),
    Command("f12", "refresh_model", "Read the model's changed files again"),
    Command("", "show_words", "List the unusual words learned, to forget any"),
]
FILES = [
    Command("ctrl+s", "save", "Save"),
    Command("ctrl+o", "open", "Open a file"),
    Command("ctrl+n", "new", "New document"),
    Command("", "save_as", "Save as"),
    Command("", "copy_all", "Copy all the text"),
    Command("", "toggle_learning", "Turn learning from saved documents off or on"),
]
SCREENS = [
    Command("f6", "show('Write')", "Write"),
    Command("f7", "show('Generate')", "Generate"),
    Command("f8", "show('Compare')", "Compare"),
    Command("f9", "show('Models')", "Models"),
    Command("alt+t", "show('Tour')", "Tour"),
]
GENERAL = [
    Command("ctrl+g", "help", "Help"),
    Command("ctrl+p", "command_palette", "Commands"),
    Command("ctrl+q", "quit", "Quit"),
]
EVERYWHERE = [*FILES, *MODEL, *SCREENS, *GENERAL]


def bindings(commands: Sequence[Command]) -> list[BindingType]:
    """With priority, as TextArea and the screen have uses of their own for several of the keys."""
    return [
        Binding(
            command.keys,
            command.action,
            command.footer or command.title,
            show=bool(command.footer),
            key_display=_IN_FOOTER.get(command.keys.partition(",")[0]),
            priority=True,
            tooltip=command.title,
        )
        for command in commands
        if command.keys
    ]
