"""The languages that have general sources."""

from lm.errors import PredictorError

# Those of wordfreq that put spaces between words. Serbian is its Serbo-Croatian in Cyrillic.
NAMES = {
    "ar": "Arabic", "bg": "Bulgarian", "bn": "Bengali", "ca": "Catalan", "cs": "Czech",
    "da": "Danish", "de": "German", "el": "Greek", "en": "English", "es": "Spanish",
    "fa": "Persian", "fi": "Finnish", "fil": "Filipino", "fr": "French", "he": "Hebrew",
    "hi": "Hindi", "hu": "Hungarian", "id": "Indonesian", "is": "Icelandic", "it": "Italian",
    "ko": "Korean", "lt": "Lithuanian", "lv": "Latvian", "mk": "Macedonian", "ms": "Malay",
    "nb": "Norwegian", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese", "ro": "Romanian",
    "ru": "Russian", "sh": "Serbo-Croatian", "sk": "Slovak", "sl": "Slovenian", "sr": "Serbian",
    "sv": "Swedish", "ta": "Tamil", "tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu",
    "vi": "Vietnamese",
}  # fmt: skip
MAX_LANGUAGES = 2


def written_language(given: str | None) -> str:
    """The code of one language, or "" if it is to be told from the text."""
    code = (given or "auto").strip().lower()
    if code != "auto" and code not in NAMES:
        raise PredictorError(f"language must be auto, or one of {' '.join(NAMES)}")
    return "" if code == "auto" else code


def parse_languages(given: str) -> tuple[str, ...]:
    """Codes such as "en" or "en,ru"."""
    codes = tuple(dict.fromkeys(code.strip().lower() for code in given.split(",")))
    if len(codes) > MAX_LANGUAGES or not NAMES.keys() >= set(codes):
        raise PredictorError(
            f"Give one language, or two as in en,ru, not {given!r}. Known: {' '.join(NAMES)}."
        )
    return codes
