"""Text as a model's token ids: the `<s> ... </s>` of each sentence."""

import numpy as np

from lm.arrays import Ints
from lm.corpus.blocks import cut
from lm.corpus.builder import corpus_of
from lm.corpus.corpus import NEWLINE_FORM, token_stream
from lm.corpus.form_reader import FormReader
from lm.counts.ngrams import Ngrams
from lm.errors import PredictorError
from lm.text.chunks import MAX_TOKEN_LENGTH
from lm.text.lines import BREAK, NEWLINE
from lm.text.token_index import Spans
from lm.text.tokenizer import unix_lines
from lm.text.vocabulary import END, START, UNKNOWN

_MOST_FORMS = 300_000  # that are remembered from one batch of lines to the next


def encode(ngrams: Ngrams, text: str) -> Ints:
    """The tokens of running text. Blank lines make no sentences."""
    if ngrams.tokenizer.tokenized:
        tokens = _tokenized(ngrams, unix_lines(text))
        is_empty = (tokens[:-1] == START) & (tokens[1:] == END)
        if is_empty.any():
            tokens = tokens[~(np.append(is_empty, False) | np.append(False, is_empty))]
    else:
        corpus = corpus_of([text], ngrams.tokenizer, needs_words=False)
        ids = ngrams.ids(corpus.tokens(ngrams.tokenizer).unpack())
        tokens = token_stream(corpus.sentences(), ids)
    if not len(tokens):
        raise PredictorError("The text has no words.")
    return tokens


class LineEncoder:
    """Takes each line as a text of its own. One without tokens is an empty sentence."""

    def __init__(self, ngrams: Ngrams) -> None:
        self._ngrams = ngrams
        self._reader: FormReader | None = None
        self._token_of_form = np.array([END, START])

    def encode(self, lines: list[str]) -> tuple[Ints, Ints]:
        """The tokens, and where each line begins among them."""
        text = "\n".join(lines)
        if "\r" in text or text.count("\n") >= len(lines):
            text = "\n".join(line.replace("\r", " ").replace("\n", " ") for line in lines)
        if not self._ngrams.tokenizer.tokenized:
            return self._prose(text)
        tokens = _tokenized(self._ngrams, text + "\n")
        return tokens, np.flatnonzero(tokens == START)

    def _prose(self, text: str) -> tuple[Ints, Ints]:
        tokenizer = self._ngrams.tokenizer
        if self._reader is None or len(self._reader.forms) > _MOST_FORMS:
            self._reader, self._token_of_form = FormReader(tokenizer), self._token_of_form[:2]
        forms = self._reader.read_lines(text)
        new = map(tokenizer.fold, self._reader.forms.since(len(self._token_of_form)))
        self._token_of_form = np.append(self._token_of_form, self._ngrams.ids([*new]))
        is_form = forms != NEWLINE_FORM
        tokens = self._token_of_form[forms[is_form]]
        lines = np.cumsum(~is_form)[is_form]
        # Every line has a sentence end. It keeps those that follow a token, or else its first.
        is_end = tokens == END
        has_token = np.bincount(lines[~is_end], minlength=lines[-1] + 1) > 0
        is_first = np.append(True, lines[1:] != lines[:-1])
        kept = ~is_end | np.append(False, ~is_end[:-1]) | (is_first & ~has_token[lines])
        tokens, lines = tokens[kept], lines[kept]
        starts = np.flatnonzero(np.append(True, tokens[:-1] == END))
        lines = np.insert(lines, starts, lines[starts])
        return np.insert(tokens, starts, START), np.flatnonzero(np.diff(lines, prepend=-1))


def _tokenized(ngrams: Ngrams, text: str) -> Ints:
    """What `SpaceTokenizer` and `Ngrams.ids` give, several times faster."""
    if not ngrams.tokenizer.gap:  # characters; line by line, so no label hides the next line
        text = "\n".join(map(ngrams.tokenizer.mark, text.split("\n")))
    text = text.replace(BREAK, "").replace(NEWLINE, "").replace("\t", " ")
    text += "\n" * (not text.endswith("\n"))
    blocks = cut(text, "\n", len(text))
    return np.concatenate([_tokenized_lines(ngrams, text[start:end]) for start, end in blocks])


def _tokenized_lines(ngrams: Ngrams, text: str) -> Ints:
    data = f" {text}{' ' * 8}".encode(errors="replace")
    characters = np.frombuffer(data, np.uint8)
    is_line_end = characters == ord("\n")
    is_space = is_line_end | (characters == ord(" "))
    edges = np.flatnonzero(is_space[1:] != is_space[:-1]) + 1
    starts, sizes = edges[::2].copy(), edges[1::2] - edges[::2]
    spans = Spans(data, starts, np.minimum(sizes, MAX_TOKEN_LENGTH))
    ids = np.maximum(ngrams.vocabulary.index.find(spans), UNKNOWN)
    # The general way serves for very long tokens, and names those that a closed vocabulary lacks.
    is_closed = ngrams.table.conventions.closed_vocabulary
    odd = np.flatnonzero((sizes > MAX_TOKEN_LENGTH) | ((ids == UNKNOWN) & is_closed))
    chunks = (data[edges[2 * at] : edges[2 * at + 1]].decode() for at in odd.tolist())
    ids[odd] = ngrams.ids([ngrams.tokenizer.split(chunk)[0][0] for chunk in chunks])
    if (is_mark := (ids == START) | (ids == END)).any():
        ids, starts = ids[~is_mark], starts[~is_mark]
    ends = starts.searchsorted(np.flatnonzero(is_line_end))  # the tokens before each line's end
    ends += 2 * np.arange(len(ends)) + 1
    tokens = np.full(ends[-1] + 1, UNKNOWN, np.int32)
    tokens[0], tokens[ends], tokens[ends[:-1] + 1] = START, END, START
    tokens[tokens == UNKNOWN] = ids
    return tokens
