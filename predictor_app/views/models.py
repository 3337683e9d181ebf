"""The models in the library, and what a training did.

Tables and the engine are imported late: a training that finds nothing changed should end at once.
"""

from __future__ import annotations

import heapq
import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from predictor_app.library.manifest import SAMPLES, Manifest, Root
from predictor_app.library.selection.read_options import AUTO
from predictor_app.library.sources import RECOVERED
from predictor_app.views.text import plural, safe, short_path, size

if TYPE_CHECKING:
    from rich.console import RenderableType

    from predictor_app.library.models import Entry
    from predictor_app.library.sources import TrainingSource
    from predictor_app.library.training.run import Summary

LISTED_PROBLEMS = 12
LISTED_SOURCES = 200


def models_table(entries: Sequence[Entry]) -> RenderableType:
    from rich.console import Group

    from predictor_app.views.layout import table

    if not entries:
        return Text("There are no models yet. Make one with: predictor train PATH")
    grid = table("  model", "words", "sources", "order", "language", "on disk", left=(0, 4))
    for entry in entries:
        manifest, figures = entry.manifest, ["–", "–", "–", "can't be opened"]
        if manifest and manifest.imported_from:
            figures = ["–", "imported", str(manifest.order), language(manifest)]
        elif manifest:
            counts = f"{manifest.words:,}", f"{manifest.sources:,}", str(manifest.order)
            figures = [*counts, language(manifest)]
        name = Text(f"{'*' if entry.is_active else ' '} {safe(entry.name)}")
        cells = map(Text, [*figures, size(entry.size)])
        grid.add_row(name, *cells, style="bold" if entry.is_active else None)
    notes = [Text("* active", "dim")] if any(entry.is_active for entry in entries) else []
    return Group(grid, *notes, *(lines_of(e.problem) for e in entries if e.problem))


def lines_of(message: str) -> Text:
    """A message of several lines, made safe to show: it may contain the user's file names."""
    return Text("\n".join(map(safe, message.split("\n"))))


def language(manifest: Manifest) -> str:
    kind = "characters" if manifest.characters else "tokenized"
    return kind if manifest.tokenized else safe(", ".join(manifest.languages)) or "unknown"


def model_facts(entry: Entry, most_roots: int = LISTED_SOURCES) -> Text:
    """All about a model but its name and its sources."""
    manifest = entry.manifest
    if manifest is None:
        return lines_of(entry.problem)
    facts = f"{manifest.order}-gram · language: {language(manifest)} · {size(entry.size)} on disk"
    if manifest.imported_from:
        lines = [plural(manifest.vocabulary, "different word"), facts]
        return Text("\n".join([*lines, f"Imported from {safe(manifest.imported_from)}"]))
    lines = [_text_size(manifest), facts, *_conventions(manifest)]
    lines += [f"Reads {_root(root)}" for root in manifest.roots[:most_roots]]
    if len(manifest.roots) > most_roots:
        lines[-1] += f" and {len(manifest.roots) - most_roots:,} more"
    if manifest.saved:
        lines.append(f"Has {plural(len(manifest.saved), 'document')} saved in an editor")
    places = [*map(str, manifest.excluded), *manifest.dropped]
    if left_out := [*dict.fromkeys(map(short_path, places))]:
        names = ", ".join(left_out[:3])
        more = len(left_out) - 3
        lines.append(f"Leaves out {names}" + (f" and {more:,} more" if more > 0 else ""))
    return Text("\n".join(lines))


def _text_size(manifest: Manifest) -> str:
    words = plural(manifest.words, "character" if manifest.characters else "word")
    return f"{words} ({manifest.vocabulary:,} different) from {plural(manifest.sources, 'source')}"


def _conventions(manifest: Manifest) -> list[str]:
    """A line for those that are not the usual ones."""
    chosen = manifest.conventions
    parts = {
        "a closed vocabulary": chosen.closed_vocabulary,
        "no sentence marks": not chosen.sentence_marks,
        f"<unk> for words seen fewer than {chosen.min_count:,} times": chosen.min_count > 1,
        f"<unk> for all but the {chosen.max_vocabulary:,} commonest": chosen.max_vocabulary > 0,
        f"a vocabulary of {plural(len(chosen.listed), 'listed word')}": chosen.listed,
    }
    named = [part for part, holds in parts.items() if holds]
    return [f"Counted with {' and '.join(named)}."] if named else []


def _root(root: Root) -> str:
    if root.path == SAMPLES:
        return "the sample texts"
    only = f", only {' '.join(root.include)}" if root.include else ""
    senders = f", mail from {' or '.join(root.senders)}" if root.senders else ""
    encoding = f", as {root.encoding}" if root.encoding not in ("", AUTO) else ""
    return safe(root.path + only + senders + encoding)


def model_view(entry: Entry, sources: Sequence[TrainingSource]) -> Text:
    """A model's facts and its sources; only the largest sources if there are very many."""
    title = Text.assemble((safe(entry.name), "bold"), " (active)" if entry.is_active else "")
    lines = [title, model_facts(entry)]
    listed = heapq.nlargest(LISTED_SOURCES, sources, key=lambda source: source.words)
    if listed:
        width = max(len("words"), len(f"{listed[0].words:,}"))
        lines += [Text(), Text(f"{'words':>{width}}  source", "dim")]
        listed.sort(key=lambda source: source.path)
        lines += [Text(f"{source.words:>{width},}  {safe(source.path)}") for source in listed]
    if rest := len(sources) - len(listed):
        words = sum(source.words for source in sources) - sum(source.words for source in listed)
        lines.append(Text(f"and {plural(rest, 'smaller source')} with {plural(words, 'word')}"))
    if refused := [(source.path, source.refused) for source in sources if source.refused]:
        lines += [Text(), *map(Text, _refused(entry.name, refused))]
    return Text("\n").join(lines)


def _refused(name: str, refused: Sequence[tuple[str, str]]) -> list[str]:
    heading = f"An earlier release learned {plural(len(refused), 'source')} that today's would not:"
    remedy = f"To take that text out: predictor models drop {safe(shlex.quote(name))} --refused"
    return [heading, *_by_file(refused), remedy]


def summary_view(summary: Summary) -> Text:
    manifest, tally = summary.manifest, summary.tally
    name = (safe(summary.name), "bold")
    if summary.rebuilt:
        kinds = ("added", "changed", "unchanged", "removed")
        counts = [f"{getattr(tally, kind):,} {kind}" for kind in kinds if getattr(tally, kind)]
        lines = [Text.assemble("Trained ", name, f": {_text_size(manifest)}.")]
        facts = [f"Sources: {', '.join(counts)}."] if counts else []
        facts.append(f"Order {manifest.order}; language: {language(manifest)}.")
        lines.append(Text(" ".join(facts)))
    else:
        lines = [Text.assemble(name, f": nothing changed. {_text_size(manifest)}.")]
    notes = [*_conventions(manifest), *_source_notes(summary)]
    if summary.hidden:
        notes.append(f"Hid {plural(summary.hidden, 'item')} shaped like a secret or an address.")
    if summary.too_long:
        notes.append(f"Left out {plural(summary.too_long, 'over-long token')}.")
    if summary.rebuilt:
        from predictor_app.library.dictionary_notes import missing_phrases_note, new_dictionary_note
        from predictor_app.library.models import Library

        notes.append(missing_phrases_note(manifest.languages))
        notes.append(new_dictionary_note(manifest.languages, Library()))
    return Text("\n").join([*lines, *map(Text, filter(None, notes))])


def _source_notes(summary: Summary) -> Iterator[str]:
    """The lines on sources that were not simply read whole."""
    tally, mail = summary.tally, summary.tally.mail
    if mail.learned or mail.left_out:
        left_out = f"; left out {mail.reasons()}" if mail.left_out else ""
        whose = f" from {' or '.join(mail.learned_from)}" if mail.learned_from else ""
        yield safe(f"Mail: learned {plural(mail.learned, 'message')}{whose}{left_out}.")
        yield safe(mail.note())
    if tally.unreachable:
        yield f"Kept {plural(len(tally.unreachable), 'unreachable source')} as last read:"
        yield from (f"  {safe(path)}" for path in tally.unreachable[:LISTED_PROBLEMS])
        if (rest := len(tally.unreachable) - LISTED_PROBLEMS) > 0:
            yield f"  and {rest:,} more"
    if tally.skipped:
        yield f"Skipped {plural(len(tally.skipped), 'file')}:"
        yield from _by_file(tally.skipped)
    if tally.left_out:
        yield f"Left out parts of {plural(len({path for path, _ in tally.left_out}), 'file')}:"
        yield from _by_file(tally.left_out)
    if tally.encodings:
        yield f"Read {plural(len(tally.encodings), 'file')} in an encoding other than UTF-8:"
        yield from _by_file(tally.encodings)
        yield "If that is wrong for a file, train on it again with --encoding NAME."
    if tally.excluded:
        yield f"Left out as excluded or dropped: {plural(tally.excluded, 'path')}."
    yield from (f"--exclude {safe(glob)} matched nothing." for glob in tally.unused_excludes)
    if tally.refused:
        yield from _refused(summary.name, tally.refused)
    if tally.recovered:
        texts = plural(tally.recovered, "text")
        yield f"Kept {texts} with no name but {RECOVERED}N: the list of sources was damaged."


def _by_file(notes: Sequence[tuple[str, str]]) -> list[str]:
    """The first few files with their notes; the others are counted."""
    lines = [f"  {short_path(path)}: {safe(why)}" for path, why in notes[:LISTED_PROBLEMS]]
    reasons = Counter(why for _, why in notes[LISTED_PROBLEMS:])
    commonest = reasons.most_common(LISTED_PROBLEMS)
    lines += [f"  {count:,} more: {safe(why)}" for why, count in commonest]
    if rest := reasons.total() - sum(count for _, count in commonest):
        lines.append(f"  {rest:,} more for other reasons")
    return lines
