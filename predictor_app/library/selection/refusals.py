"""What an earlier release learned and today's rule would not. It stays until the user drops it."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from predictor_app.library.home import Home
from predictor_app.library.manifest import MODEL_FORMAT, SAMPLES, Manifest
from predictor_app.library.selection.learnable import Rule
from predictor_app.library.selection.mailboxes import users_keys
from predictor_app.library.selection.read_options import ANYONE, OptionsByPath
from predictor_app.library.sources import TrainingSource

OTHERS_MAIL = "has other people's mail"


def with_refusals(
    manifest: Manifest, sources: Sequence[TrainingSource], home: Home
) -> tuple[Manifest, list[TrainingSource]]:
    """Marks those sources as `refused`, and takes away the roots that would read them again."""
    if manifest.token_format == MODEL_FORMAT:
        return manifest, list(sources)
    # Those releases kept a saved file just like one that was named, so each is judged as a save.
    files = {s.root for s in sources if s.root and os.path.realpath(s.root) == s.path}
    folders = tuple(root for root in manifest.roots if root.path not in files)
    rule = Rule(replace(manifest, roots=folders), home)
    roots, options = {root.path: root for root in manifest.roots}, OptionsByPath(manifest.roots)
    user = users_keys([source.mail for source in sources if source.mail])

    def reason(source: TrainingSource) -> str:
        if not source.words or source.root == SAMPLES:
            return ""
        root = roots.get(source.root or "")
        if root and (refusal := rule.of_save(Path(source.path))):
            return refusal
        if not source.mail or source.mail.wanted or source.mail.senders.keys() <= user:
            return ""
        return "" if root and ANYONE in options.of(source.path, root).senders else OTHERS_MAIL

    marked = [replace(source, refused=reason(source)) for source in sources]
    unread = files & {s.root for s in marked if s.refused not in ("", OTHERS_MAIL)}
    return replace(manifest, roots=tuple(r for r in roots.values() if r.path not in unread)), marked
