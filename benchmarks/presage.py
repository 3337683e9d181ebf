"""Presage through its C interface, with its stock predictors and a user model from our text."""

import ctypes
import subprocess
from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from xml.etree import ElementTree

_Callback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


class _Presage:
    def __init__(self, configuration: Path) -> None:
        self.library = ctypes.CDLL("libpresage.so.1")
        self.before, self.after = ctypes.create_string_buffer(4096), ctypes.create_string_buffer(1)
        # Kept here, as Presage calls them for as long as it lives.
        self.read_before = _Callback(lambda _: ctypes.addressof(self.before))
        self.read_after = _Callback(lambda _: ctypes.addressof(self.after))
        self.handle = ctypes.c_void_p()
        callbacks = self.read_before, None, self.read_after, None
        failed = self.library.presage_new_with_config(
            *callbacks, bytes(configuration), ctypes.byref(self.handle)
        )
        if failed:
            raise RuntimeError(f"Presage failed to start, with code {failed}")

    def suggest(self, text: str) -> list[str]:
        self.before.value = text[-400:].lower().encode()
        listed = ctypes.POINTER(ctypes.c_char_p)()
        self.library.presage_predict(self.handle, ctypes.byref(listed))
        words = [word.decode(errors="replace") for word in takewhile(bool, listed)]
        self.library.presage_free_string_array(listed)
        return words


def open_presage(text: str, scratch: Path) -> Callable[[str], list[str]]:
    corpus, database, configuration = (scratch / f"presage.{x}" for x in ("txt", "db", "xml"))
    corpus.write_text(text.lower(), encoding="utf-8")
    for order in range(1, 4):
        arguments = f"--ngrams={order}", "--format=sqlite", f"--output={database}", corpus
        subprocess.run(["text2ngram", *arguments], check=True, capture_output=True)
    settings = ElementTree.parse("/etc/presage.xml")
    for path, value in {
        ".//UserSmoothedNgramPredictor/DBFILENAME": str(database),
        ".//Selector/SUGGESTIONS": "5",
        ".//Selector/REPEAT_SUGGESTIONS": "yes",  # as ours may
    }.items():
        settings.find(path).text = value
    settings.write(configuration, encoding="UTF-8", xml_declaration=True)
    return _Presage(configuration).suggest
