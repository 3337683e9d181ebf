"""Finds the Hunspell dictionary of a language: one that `spylls` ships, or one of the system's."""

import os
import re
import sys
import zlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

# The first start needs these, and its results should not depend on the machine.
BUNDLED = {"en": "en/en_US.dic", "ru": "ru/ru.dic"}
# The usual name of a language's dictionary, where that is not like de_DE; then other names.
_NAMES = {
    "ar": "ar", "bn": "bn_BD", "ca": "ca_ES", "cs": "cs_CZ", "da": "da_DK", "el": "el_GR",
    "fa": "fa_IR", "fil": "tl_PH tl fil_PH", "he": "he_IL", "hi": "hi_IN", "ko": "ko_KR",
    "ms": "ms_MY", "nb": "nb_NO no", "pt": "pt_BR", "sh": "hr_HR sr_Latn_RS bs_BA",
    "sl": "sl_SI", "sr": "sr_RS", "sv": "sv_SE", "ta": "ta_IN", "uk": "uk_UA", "ur": "ur_PK",
    "vi": "vi_VN",
}  # fmt: skip
# Debian's package, where it is not named like hunspell-fr; empty where Debian has none.
_PACKAGES = {
    "de": "hunspell-de-de", "fa": "myspell-fa", "fi": "", "fil": "myspell-tl", "mk": "", "ms": "",
    "nb": "hunspell-no", "pt": "hunspell-pt-br", "sh": "hunspell-hr", "ta": "", "ur": "",
}  # fmt: skip
_UNIX_FOLDERS = """
    ~/.local/share/hunspell /usr/local/share/hunspell /usr/share/hunspell /usr/share/myspell
    /usr/share/myspell/dicts
"""
_MACOS_FOLDERS = "~/Library/Spelling /Library/Spelling /opt/homebrew/share/hunspell"


def find_dictionary(language: str) -> Path | None:
    """The .dic file, which has its .aff file beside it."""
    if language in BUNDLED:
        spec = find_spec("spylls")
        assert spec and spec.origin
        return Path(spec.origin).parent / "hunspell" / "data" / BUNDLED[language]
    usual = _usual_names(language)
    regional = re.compile(rf"{language}([_-][A-Z]{{2}}([_-].*)?)?")
    given = [Path(folder) for folder in os.environ.get("DICPATH", "").split(os.pathsep) if folder]
    for folder in given + system_folders():
        with suppress(OSError):
            listed = sorted(path.stem for path in folder.glob("*.dic"))
            for name in usual + list(filter(regional.fullmatch, listed)):
                if all((folder / f"{name}.{kind}").is_file() for kind in ("dic", "aff")):
                    return folder / f"{name}.dic"
    return None


def how_to_install(language: str) -> str:
    name, package = _usual_names(language)[0], _PACKAGES.get(language, f"hunspell-{language}")
    files = f"Hunspell's {name}.aff and {name}.dic in {system_folders()[0]}"
    if package and sys.platform == "linux":
        return f"Install {package} (its name on Debian and Ubuntu), or put {files}."
    return f"Put {files}."


def _usual_names(language: str) -> list[str]:
    return _NAMES.get(language, f"{language}_{language.upper()}").split()


def system_folders() -> list[Path]:
    """Where Hunspell looks for dictionaries, and where LibreOffice keeps its own."""
    if sys.platform == "win32":
        folders = [Path(os.environ.get("APPDATA", "~"), "hunspell"), Path("C:/Hunspell")]
        office = Path(os.environ.get("PROGRAMFILES", "C:/Program Files"), "LibreOffice/share")
    elif sys.platform == "darwin":
        folders = list(map(Path, (_MACOS_FOLDERS + _UNIX_FOLDERS).split()))
        office = Path("/Applications/LibreOffice.app/Contents/Resources")
    else:
        folders = list(map(Path, _UNIX_FOLDERS.split()))
        office = Path("/usr/lib/libreoffice/share")
    folders += sorted(office.glob("extensions/dict-*"))
    # Path.expanduser would raise for an account without a home folder.
    return [Path(os.path.expanduser(folder)) for folder in folders]  # noqa: PTH111


def dictionary_stamp(*languages: str) -> str:
    """An ending for the name of a cached file, which changes when a system dictionary does."""
    found = [find_dictionary(language) for language in languages if language not in BUNDLED]
    files = [path.with_suffix(kind) for path in found if path for kind in (".aff", ".dic")]
    facts = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return f"-{zlib.crc32(ascii(facts).encode()):08x}" if facts else ""
