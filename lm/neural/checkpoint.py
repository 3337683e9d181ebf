"""A Llama-style model as its publisher saves it: `config.json` and safetensors files.

Both are plain data. No code that comes with a model is ever run.
"""

import json
from pathlib import Path
from typing import Any, Self

import ml_dtypes  # noqa: F401  (teaches numpy bfloat16, in which most weights are saved)
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from lm.errors import PredictorError

MAX_PARAMETERS = 500_000_000  # a larger network is too slow to follow a typist on one core
BLOCK = 32  # weights are quantized in blocks of this many
# Settings that change the calculation, with the one value that the graph implements.
_REQUIRED = {
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_interleaved": False,
    "quantization_config": None,
}


class Architecture:
    def __init__(self, config: dict[str, Any]) -> None:
        if (kind := config.get("model_type")) != "llama":
            raise _unsupported(f"its type is {kind!r}")
        for name, value in _REQUIRED.items():
            if config.get(name, value) != value:
                raise _unsupported(f"it sets {name} to {config[name]!r}")
        rope = config.get("rope_scaling") or config.get("rope_parameters") or {}
        if (scaling := rope.get("rope_type", rope.get("type", "default"))) != "default":
            raise _unsupported(f"it scales positions by {scaling!r}")
        self.layers = int(config["num_hidden_layers"])
        self.width, self.inner_width = int(config["hidden_size"]), int(config["intermediate_size"])
        self.heads = int(config["num_attention_heads"])
        # Fewer than `heads` under grouped-query attention.
        self.key_heads = int(config.get("num_key_value_heads") or self.heads)
        self.head_width = int(config.get("head_dim") or self.width // self.heads)
        self.tokens = int(config["vocab_size"])
        self.positions = int(config.get("max_position_embeddings", 2048))
        self.epsilon = float(config.get("rms_norm_eps", 1e-6))
        self.rope_theta = float(rope.get("rope_theta") or config.get("rope_theta", 10_000))
        self.is_tied = bool(config.get("tie_word_embeddings"))  # the embeddings give the output too
        self.first_token = int(config.get("bos_token_id") or 0)  # stands before every text
        self._check()

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """From the content of `config.json`. Refuses what the graph would get wrong."""
        try:
            return cls(json.loads(text))
        except (ValueError, KeyError, TypeError, AttributeError, ArithmeticError) as error:
            raise PredictorError(f"The model's config.json can't be read: {error!r}.") from None

    def _check(self) -> None:
        sizes = self.layers, self.width, self.inner_width, self.heads, self.key_heads
        if min(*sizes, self.head_width, self.positions - 15) < 1 or self.heads % self.key_heads:
            raise _unsupported("its sizes make no sense")
        if not 0 <= self.first_token < self.tokens:
            raise _unsupported("its first token is not in its vocabulary")
        if self.head_width % 16:
            raise _unsupported("the width of its heads is no multiple of 16")
        if self.parameters > MAX_PARAMETERS:
            raise PredictorError(
                f"The model has {self.parameters / 1e6:,.0f} million parameters, "
                f"and the limit is {MAX_PARAMETERS // 10**6} million."
            )

    @property
    def parameters(self) -> int:
        attention = 2 * self.head_width * (self.heads + self.key_heads)
        rows = self.layers * (attention + 3 * self.inner_width) + self.tokens * (2 - self.is_tied)
        return rows * self.width


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        for name in ("config.json", "tokenizer.json"):
            if not (folder / name).is_file():
                raise PredictorError(f"The model has no {name}.")
        self.architecture = Architecture.parse((folder / "config.json").read_bytes())
        self._files: dict[str, Any] = {}
        for path in sorted(folder.glob("*.safetensors")):
            try:
                file: Any = safe_open(path, framework="np")  # type: ignore[no-untyped-call,unused-ignore]
            except SafetensorError as error:
                raise PredictorError(f"The model's {path.name} is damaged: {error}.") from None
            self._files |= dict.fromkeys(file.keys(), file)
        if not self._files:
            raise PredictorError("The model has no weights in safetensors files.")

    def weight(self, name: str, *shape: int) -> NDArray[np.float32]:
        name = f"{name}.weight"
        if name not in self._files:
            raise PredictorError(f"The model's weights lack {name}.")
        values = self._files[name].get_tensor(name)
        if values.shape != shape:
            raise PredictorError(f"The model's {name} has shape {values.shape}, not {shape}.")
        floats: NDArray[np.float32] = values.astype(np.float32)
        if not np.isfinite(floats).all():
            raise PredictorError(f"The model's {name} is damaged: it holds what is no number.")
        return floats


def _unsupported(reason: str) -> PredictorError:
    return PredictorError(
        f"The model is not supported: {reason}. Use a Llama-style model such as SmolLM2."
    )
