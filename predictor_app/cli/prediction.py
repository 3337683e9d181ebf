"""The commands `suggest`, `explain` and `generate`."""

from dataclasses import asdict, replace
from typing import Annotated, Any

from typer import Argument, Option

from lm.errors import PredictorError
from lm.progress import silent
from predictor_app.cli.inputs import (
    note_problems,
    open_alone,
    open_language_model,
    open_predictor,
    typed_text,
)
from predictor_app.cli.options import EVERY, Json, shares
from predictor_app.cli.output import (
    complain,
    console,
    progress_bar,
    say,
    say_lines,
    show,
    show_json,
)
from predictor_app.options import ModelOptions
from predictor_app.views.text import one_line, percent, safe

Text = Annotated[str, Argument(help="All the text before the cursor.")]


@shares(EVERY)
def suggest(
    options: ModelOptions,
    text: Text,
    k: Annotated[int, Option("-k", min=1, help="How many words.")] = 5,
    as_json: Json = False,
) -> None:
    """Words for the cursor at the end of TEXT. End it with a space to get the next word.

    \b
    predictor suggest "Thank you very m"
    predictor suggest "Thank you " -k 10 --smoothing katz --alone
    """
    predictor = open_predictor(options)
    offers = predictor.suggest(typed_text(text), k)
    note_problems(predictor)
    is_probability = predictor.model.method.is_probability
    if as_json:
        phrase = predictor.phrase(typed_text(text), offers[0]) if offers else ""
        show_json({"suggestions": offers, "phrase": phrase, "is_probability": is_probability})
        return
    if not offers:
        complain("No word fits there.")
    words = [one_line(offer.word) if offer.is_snippet else offer.word for offer in offers]
    width = max(map(len, words), default=0)
    for offer, word in zip(offers, words, strict=True):
        value = percent(offer.probability) if is_probability else f"score {offer.probability:.3g}"
        value = "snippet" if offer.is_snippet else value
        say(f"{word:<{width}}  {value:>7}{'  (correction)' * offer.is_correction}")


@shares(EVERY)
def explain(
    options: ModelOptions,
    text: Text,
    word: Annotated[
        str | None, Option("--word", "-w", help="Any word; by default the top suggestion.")
    ] = None,
    full: Annotated[
        bool, Option("--full", help="Every source, and the derivation from the counts.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Why a word gets its probability at the end of TEXT.

    \b
    predictor explain "Thank you very m"
    predictor explain "I lost my " --word Francisco --alone --full
    """
    from predictor_app.library.dictionary_notes import missing_phrases_note

    predictor = open_predictor(options)
    explanation = predictor.explain(typed_text(text), None if word is None else typed_text(word))
    quotes = predictor.quotes(explanation)
    note_problems(predictor)
    if as_json:
        show_json(asdict(explanation) | {"quotes": quotes})
    else:
        from predictor_app.views.explanation import explanation_lines
        from predictor_app.views.panel import summary_lines

        lines = explanation_lines if full else summary_lines
        show(*lines(explanation, console().width, quotes))
    if not options.alone and (note := missing_phrases_note(predictor.stored.manifest.languages)):
        complain(note)


@shares("model smoothing order alone add_k discount weights private mix")
def generate(
    options: ModelOptions,
    prompt: Annotated[str, Argument(help="How each sentence begins.")] = "",
    n: Annotated[int, Option("-n", "--count", help="How many sentences.")] = 5,
    length: Annotated[int, Option(help="The most words to add to the prompt.")] = 40,
    temperature: Annotated[float | None, Option(help="Below 1 is safer, above 1 wilder.")] = None,
    top_k: Annotated[int | None, Option(help="Draw from this many likeliest tokens.")] = None,
    top_p: Annotated[float | None, Option(help="Draw from the likeliest that sum to this.")] = None,
    seed: Annotated[int | None, Option(help="The same seed gives the same sentences.")] = None,
    allow_copies: Annotated[
        bool, Option("--allow-copies", help="Keep sentences that repeat the training text.")
    ] = False,
    all_sources: Annotated[
        bool, Option("--all-sources", help="Draw from the mixture that suggestions use.")
    ] = False,
    exact: Annotated[
        bool, Option("--exact", help="Sample the model's distribution, with nothing filtered.")
    ] = False,
    neural: Annotated[
        bool, Option("--neural/--no-neural", help="Draw from the mixture with the network.")
    ] = False,
    word: Annotated[str, Option("--with", metavar="WORD", help="Each sentence holds it.")] = "",
    paragraphs: Annotated[
        int, Option(metavar="N", min=0, help="Running text, with -n sentences a paragraph.")
    ] = 0,
    as_json: Json = False,
) -> None:
    """Sample sentences from the n-gram model, one a line.

    They are readable ones, in which each word has followed the one before it in your text. With a
    sampling or smoothing option, they come from the smoothed distribution instead.

    \b
    predictor generate -n 3 --seed 7
    predictor generate "I think" --temperature 0.7 --order 2
    predictor generate --exact --smoothing laplace
    predictor generate --with coffee --paragraphs 2
    predictor generate -m austen -m notes --mix 0.7,0.3
    predictor generate "The best way to learn" --neural
    """
    from lm.model.sentence import Sentence

    if neural and options.alone:
        raise PredictorError("--neural does not go with --alone, which is the n-gram model alone.")
    if options.mixed and (neural or all_sources):
        raise PredictorError("Several models are mixed with each other, and with no other source.")
    prompt = typed_text(prompt)
    asked: dict[str, Any] = {"length": length, "seed": seed, "allow_copies": allow_copies}
    asked |= {"temperature": temperature, "top_k": top_k, "top_p": top_p, "exact": exact}
    asked |= {"word": typed_text(word), "paragraphs": paragraphs}
    if options.mixed:
        is_chosen = options.smoothing or any(vars(options.parameters()).values())
        model = open_language_model(options, forgets=True)
        texts = model.generate(prompt, n, **asked, readable=False if is_chosen else None)
        sentences = [Sentence(text, (), ()) for text in texts]
    else:
        predictor = (
            open_predictor(replace(options, neural=False)) if neural else open_alone(options)
        )
        with progress_bar() as progress:
            sentences = predictor.generate(
                prompt,
                n,
                **asked,
                all_sources=all_sources and not options.alone,
                readable=False if all_sources else None,
                neural=neural,
                progress=progress if neural else silent,
            )
    if as_json:
        rows = [{"text": s.text, "is_copy": s.is_copy} for s in sentences]
        show_json({"paragraphs" if paragraphs else "sentences": rows})
    else:
        say_lines(("\n\n" if paragraphs else "\n").join(safe(one.text) for one in sentences))
    copies = sum(sentence.is_copy for sentence in sentences)
    if copies and not (allow_copies or exact):
        complain(
            f"Note: {copies} of {len(sentences)} can only repeat the source text; "
            "nothing new could be drawn. Train on more, or raise the temperature."
        )
