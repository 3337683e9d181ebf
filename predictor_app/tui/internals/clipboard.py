"""Copying text that holds a file's undecodable bytes, which Textual fails to encode."""

from textual.app import App


class ExactClipboardApp(App[None]):
    def copy_to_clipboard(self, text: str) -> None:
        """The terminal gets "?" for each such byte. Pasting within the app gives the byte back."""
        super().copy_to_clipboard(text.encode(errors="replace").decode())
        self._clipboard = text
