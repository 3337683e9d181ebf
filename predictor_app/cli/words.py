"""The command `words`."""

from itertools import islice
from typing import Annotated

from typer import Argument, Option

from predictor_app.cli.options import Json, ModelName, one_model, typed_text
from predictor_app.cli.output import complain, progress_bar, say, show, show_json
from predictor_app.views.text import plural


def words(
    containing: Annotated[
        str, Argument(help="Only words with these letters in them.", show_default=False)
    ] = "",
    model: ModelName = None,
    limit: Annotated[int, Option("--limit", "-n", min=0, help="Words to list; 0 is all.")] = 50,
    misspellings: Annotated[
        bool, Option("--misspellings", help="Only the likely misspellings.")
    ] = False,
    forget: Annotated[
        list[str] | None,
        Option("--forget", metavar="WORD", help="Forget this word first. May be repeated."),
    ] = None,
    as_json: Json = False,
) -> None:
    """List the names, jargon and typos that a model learned from your text.

    \b
    predictor words
    predictor words kube -m notes
    predictor words --misspellings --forget recieve
    """
    from lm.study.unusual_words import SEARCHED_FOR_MISSPELLINGS, UnusualWords
    from predictor_app.library.models import Library
    from predictor_app.views.words import PARTLY_SEARCHED, words_table

    library = Library()
    with progress_bar() as progress:
        cache = library.cache(progress=progress)
        stored = library.open(one_model(model), cache)
        unusual = UnusualWords(stored.ngrams, stored.own_lexicons(cache), cache)
        ids = unusual.containing(typed_text(containing))
        found = unusual.misspelled(ids, progress) if misspellings else map(int, ids)
        listed = list(islice(found, limit or None))
    for word in map(typed_text, forget or ()):
        library.preferences.forget(word)
        complain(f"Forgot {word}. To undo: predictor forget --restore {word}")
    forgotten = library.preferences.forgotten()
    described = [unusual.describe(word, forgotten) for word in listed]
    if as_json:
        show_json({"model": stored.name, "total": len(ids), "words": described})
    elif described:
        show(words_table(described))
    else:
        kind = "likely misspellings" if misspellings else "unusual words"
        say(f"{stored.name} has no {kind}{' with those letters' if containing else ''}.")
    if limit and len(listed) == limit < len(ids) and not as_json:
        complain(f"These are {limit:,} of {plural(len(ids), 'unusual word')}. --limit 0 lists all.")
    elif misspellings and len(ids) > SEARCHED_FOR_MISSPELLINGS:
        complain(PARTLY_SEARCHED)
