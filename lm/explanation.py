"""Why a word has its probability. The contributions of each part sum to the whole."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

OWN_SOURCE, DOCUMENT_SOURCE, GRAMMAR = "your text", "this document", "grammar"
RECENT_SOURCE, EVERYDAY_SOURCE = "your recent writing", "everyday text"
SNIPPET = "snippet"  # the method, and the only source, of a snippet's explanation
NEURAL_SOURCE = "network"
RELATED_FORMS = "other forms of its words"  # a calculation of this document

# seen: the level saw the word. unseen: it saw the context, but not the word.
# skipped: it never saw the context. unused: a longer context has settled the answer.
Status: TypeAlias = Literal["seen", "unseen", "skipped", "unused"]


def at_large(language: str) -> str:
    """The name of the source that knows a language in general."""
    return f"{language} at large"


@dataclass(frozen=True)
class Step:
    """One line of a derivation: symbol = formula = numbers = value."""

    symbol: str
    formula: str  # in symbols; empty for a figure that is counted or given
    numbers: str  # the formula as it is typed into a calculator; may be empty too
    value: float
    note: str = ""


@dataclass(frozen=True)
class LevelExplanation:
    """One step of a backoff path. Order 0 is the even share that every word gets."""

    order: int
    context: tuple[str, ...]
    status: Status
    formula: str
    remark: str
    contribution: float = 0.0
    backoff_weight: float = 0.0
    count: int = 0  # as the method counts: Kneser-Ney's lower orders count contexts
    raw_count: int = 0
    context_count: int = 0
    discount: float = 0.0
    left_over: float | None = None  # Katz: the mass for unseen words; its weight α is a factor
    formula_is_weighted: bool = False  # the formula includes the weight from the longer contexts
    derivation: tuple[Step, ...] = ()  # only in the full explanation, for the n-gram model
    part: str = ""  # which calculation it belongs to, in a source that has several
    raw_context_count: int = 0  # set where the method counts otherwise
    frequency: float = 0.0  # of the word, or of its class, in this context: counted or listed


@dataclass(frozen=True)
class SourceExplanation:
    name: str
    weight: float
    probability: float
    contribution: float
    levels: tuple[LevelExplanation, ...] = field(repr=False)


@dataclass(frozen=True)
class Explanation:
    word: str
    token: str  # the word as it is counted
    probability: float
    context: tuple[str, ...]
    method: str
    is_probability: bool  # False: the numbers are scores
    known: bool  # False: no source knows the word, and the numbers are those of <unk>
    # The user's n-gram model first, or the samples'.
    sources: tuple[SourceExplanation, ...] = field(repr=False)
    from_samples: bool = False  # the user has no model, so the samples' stands in
    language: str = ""  # that of the sources
    before: str = ""  # the last words as they were written
    is_predicted: bool = True  # False, in the full explanation: a token outside V, such as <s>

    @property
    def is_snippet(self) -> bool:
        return self.method == SNIPPET
