"""The rest of a sentence that the user has written before, as a phrase."""

from collections.abc import Collection

from lm.mixture.document import NextToken
from lm.mixture.sources.longest_match import MatchPrediction
from lm.redaction import PLACEHOLDERS
from lm.text.forgotten import holds_forgotten
from lm.text.spacing import plain


def recalled(at: NextToken, forgotten: Collection[str], has_marks: bool) -> list[str] | None:
    """Runs of text without spaces; one that begins with a mark has its own. None: no sure match."""
    match = next((one for _, _, one in at.mixed.parts if isinstance(one, MatchPrediction)), None)
    if match is None or not match.is_sure:
        return None
    parts: list[str] = []
    for form in match.rest():
        token = form.lstrip(" ")
        is_mark = not token[0].isalnum()
        if (
            token in PLACEHOLDERS
            or holds_forgotten(token, forgotten)
            or (is_mark and not has_marks)
        ):
            break
        if parts and token == form and not (is_mark and parts[-1][-1].isalnum()):
            parts[-1] += plain(form)
        else:
            parts.append(plain(form if is_mark else token))
    return parts
