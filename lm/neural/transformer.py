"""Runs the graph, and keeps its key-value cache so that a pass reads only new tokens."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from onnxruntime import OrtValue

Distribution = NDArray[np.float32]  # over the network's tokens
_CHUNK = 64  # tokens in one run; a longer one is no quicker, and holds more memory
_KEPT = 8  # distributions, for a typist who goes back a word, or follows a phrase


class Transformer:
    """Use it from one thread at a time."""

    def __init__(self, graph: Path) -> None:
        onnxruntime.disable_telemetry_events()  # some builds for Windows ignore the variable
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # two are slower on so small a network
        options.log_severity_level = 4  # it would write over the screen; errors are raised anyway
        options.enable_cpu_mem_arena = False  # it would keep the peak of the loading
        self._session = onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        self.first_token = int(self._session.get_modelmeta().custom_metadata_map["first_token"])
        self.tokens: int = self._session.get_outputs()[0].shape[2]
        self._binding = self._session.io_binding()
        self._cache = []
        for cache in self._session.get_inputs()[4:]:
            self.capacity: int = cache.shape[2] - 1  # in tokens, less one for padding
            buffer = OrtValue.ortvalue_from_numpy(np.zeros(cache.shape, np.float32))
            self._binding.bind_ortvalue_input(cache.name, buffer)
            self._binding.bind_ortvalue_output(f"new_{cache.name}", buffer)
            self._cache.append(buffer)
        self._read: list[int] = []  # the tokens in the cache
        self._kept: dict[int, Distribution] = {}  # by the number of tokens before it
        self.passes = self.tokens_read = 0

    def predict(self, ids: Sequence[int], lengths: Sequence[int]) -> list[Distribution]:
        """The distribution of the token after `ids[:length]`, for each length."""
        same = next(
            (at for at, (old, new) in enumerate(zip(self._read, ids, strict=False)) if old != new),
            min(len(self._read), len(ids)),
        )
        found = {length: known for length, known in self._kept.items() if length <= same}
        if missing := sorted({*lengths} - found.keys()):
            start, end = min(same, missing[0] - 1), missing[-1]
            self._read, self._kept = self._read[:start], {}  # what still holds if a run fails
            for first in range(start, end, _CHUNK):
                last = min(first + _CHUNK, end)
                wanted = [length for length in missing if first < length <= last]
                found |= zip(wanted, self._run(ids[first:last], wanted), strict=True)
            self._kept = {n: found[n] for n in sorted(n for n in found if n <= end)[-_KEPT:]}
        return [found[length] for length in lengths]

    def _run(self, ids: Sequence[int], lengths: list[int]) -> list[Distribution]:
        # A token alone, or left over from blocks of 32, takes a kernel that rounds differently.
        # With padding, the result is the same to the last bit however the text was cut into runs.
        padded = [*ids, ids[-1]] if len(ids) % 32 == 1 else ids
        start, end = len(self._read), len(self._read) + len(padded)
        inputs = {
            "ids": np.array([padded], np.int64),
            "wanted": np.array(lengths or [end], np.int64) - start - 1,
            "last": np.array([end - 1], np.int32),
            "length": np.array(end, np.int32),
        }
        for name, values in inputs.items():
            self._binding.bind_cpu_input(name, values)
        logits = np.empty((1, len(lengths) or 1, self.tokens), np.float32)
        self._binding.bind_ortvalue_output("logits", OrtValue.ortvalue_from_numpy(logits))
        self._session.run_with_iobinding(self._binding)
        self._read += ids
        self.passes, self.tokens_read = self.passes + 1, self.tokens_read + len(ids)
        odds = np.exp(logits[0] - logits[0].max(axis=1, keepdims=True))
        return [row / row.sum() for row in odds[: len(lengths)]]
