"""What to tell the user when a language has to do without a dictionary or general phrases."""

from collections.abc import Iterable, Sequence

from lm.general.cache import sphinx_model_path
from lm.languages.names import NAMES
from lm.spelling.dictionaries import BUNDLED, dictionary_stamp, find_dictionary, how_to_install
from predictor_app.library.models import Library


def new_dictionary_note(languages: Iterable[str], library: Library) -> str:
    """A line for each language whose dictionary is missing or of no use, given only once."""
    home, notes = library.home, []
    for language in languages:
        topic = f"dictionary-{language}{dictionary_stamp(language)}"
        if language in BUNDLED or home.was_mentioned(topic):
            continue
        effect = f"so general {NAMES[language]} words may lack their capitals or be misspelled"
        path = find_dictionary(language)
        if path is None:
            notes.append(f"No spelling dictionary was found, {effect}. {how_to_install(language)}")
        elif library.cache().word_list(language).in_dictionary is None:
            notes.append(f"The dictionary {str(path)!r} can't be read, {effect}. Install it again.")
        else:
            continue
        home.mention(topic)
    return "\n".join(notes)


def missing_phrases_note(languages: Sequence[str]) -> str:
    """What to tell the user if an English model has to do without CMU's trigrams."""
    if "en" not in languages or sphinx_model_path():
        return ""
    return "English trigrams are not used: install pocketsphinx, or else SpeechRecognition."
