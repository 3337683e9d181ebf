"""A checkpoint as an ONNX graph with 8-bit weights. Each layer is

    h = x + Attention(RMSNorm(x))                with rotary positions
    y = h + W_down (SiLU(W_gate n) × W_up n)     where n = RMSNorm(h)

Inputs: `ids` [1, new], the tokens not yet read; `last` [1] and `length` [], the position of the
last of them and that plus one; `wanted`, those of them whose `logits` to give; and for each layer
the key-value cache, `key.N` and `value.N`, which `new_key.N` and `new_value.N` extend in place.
"""

from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from onnx.external_data_helper import set_external_data

from lm.neural.checkpoint import BLOCK, Checkpoint
from lm.progress import Progress, silent
from lm.storage.atomic import atomic_write

_ALIGNMENT = 4096
_CONTRIB = "com.microsoft"
_INT8_ARITHMETIC = 4  # MatMulNBits' accuracy level at which the inputs are quantized too
Matrix = NDArray[np.float32]


class _Builder:
    def __init__(self, checkpoint: Checkpoint, weights: BinaryIO, weights_name: str) -> None:
        self.weights, self.weights_name = weights, weights_name
        self.checkpoint, self.shape = checkpoint, checkpoint.architecture
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, values: NDArray[np.generic]) -> str:
        tensor = numpy_helper.from_array(values, f"c{len(self.constants)}")
        self.weights.write(bytes(-self.weights.tell() % _ALIGNMENT))
        set_external_data(tensor, self.weights_name, self.weights.tell(), values.nbytes)
        self.weights.write(tensor.raw_data)
        tensor.ClearField("raw_data")
        self.constants.append(tensor)
        return str(tensor.name)

    def node(
        self, kind: str, *inputs: str, also: tuple[str, ...] = (), **attributes: object
    ) -> str:
        output = f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(kind, inputs, [output, *also], **attributes))  # type: ignore[arg-type]
        return output

    def embed(self, ids: str, table: Matrix) -> str:
        scales = np.maximum(np.abs(table).max(axis=1, keepdims=True) / 127, np.float32(1e-12))
        levels = self.node("Gather", self.constant(np.rint(table / scales).astype(np.int8)), ids)
        rows = self.node("Cast", levels, to=TensorProto.FLOAT)
        return self.node("Mul", rows, self.node("Gather", self.constant(scales), ids))

    def linear(self, x: str, matrix: Matrix) -> str:
        rows, columns = matrix.shape
        blocks = np.pad(matrix, ((0, 0), (0, -columns % BLOCK))).reshape(rows, -1, BLOCK)
        scales = np.maximum(np.abs(blocks).max(axis=2) / 127, np.float32(1e-12))
        levels = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        sizes: dict[str, Any] = {"K": columns, "N": rows, "bits": 8, "block_size": BLOCK}
        inputs = x, self.constant(levels), self.constant(scales)
        return self.node(
            "MatMulNBits", *inputs, domain=_CONTRIB, accuracy_level=_INT8_ARITHMETIC, **sizes
        )

    def norm(self, x: str, name: str) -> str:
        gain = self.constant(self.checkpoint.weight(name, self.shape.width))
        return self.node("SimplifiedLayerNormalization", x, gain, epsilon=self.shape.epsilon)

    def attention(self, x: str, layer: int, rotations: tuple[str, str]) -> str:
        shape, weight, name = self.shape, self.checkpoint.weight, f"model.layers.{layer}.self_attn"
        heads = {"q": shape.heads, "k": shape.key_heads, "v": shape.key_heads}
        packed = [
            weight(f"{name}.{part}_proj", count * shape.head_width, shape.width)
            for part, count in heads.items()
        ]
        attended = self.node(
            "GroupQueryAttention",
            *(self.linear(x, np.concatenate(packed)), "", ""),
            *(f"key.{layer}", f"value.{layer}", "last", "length", *rotations),
            also=(f"new_key.{layer}", f"new_value.{layer}"),
            domain=_CONTRIB,
            num_heads=shape.heads,
            kv_num_heads=shape.key_heads,
            do_rotary=1,
        )
        output = weight(f"{name}.o_proj", shape.width, shape.heads * shape.head_width)
        return self.linear(attended, output)

    def feed_forward(self, x: str, layer: int) -> str:
        weight, name = self.checkpoint.weight, f"model.layers.{layer}.mlp"
        sizes = self.shape.inner_width, self.shape.width
        gate, up = (self.linear(x, weight(f"{name}.{p}_proj", *sizes)) for p in ("gate", "up"))
        gated = self.node("Mul", self.node("Mul", gate, self.node("Sigmoid", gate)), up)
        return self.linear(gated, weight(f"{name}.down_proj", *sizes[::-1]))


def write_graph(
    checkpoint: Checkpoint, positions: int, graph: Path, weights: Path, progress: Progress = silent
) -> None:
    """For texts of up to `positions` tokens. The two files must be in one folder.

    The weights are apart so that the runtime maps them; inside the graph they cost 90 MB more.
    """
    with atomic_write(weights) as file:
        serialized = _build(_Builder(checkpoint, file, weights.name), positions, progress)
    with atomic_write(graph) as file:
        file.write(serialized)


def _build(graph: _Builder, positions: int, progress: Progress) -> bytes:
    checkpoint, shape = graph.checkpoint, graph.shape
    speeds = shape.rope_theta ** (-np.arange(0, shape.head_width, 2) / shape.head_width)
    angles = np.outer(np.arange(positions), speeds)
    cosines, sines = (graph.constant(f(angles).astype(np.float32)) for f in (np.cos, np.sin))
    table = checkpoint.weight("model.embed_tokens", shape.tokens, shape.width)
    x = graph.embed("ids", table)
    for layer in range(shape.layers):
        progress("Converting the network", layer / shape.layers)
        normed = graph.norm(x, f"model.layers.{layer}.input_layernorm")
        x = graph.node("Add", x, graph.attention(normed, layer, (cosines, sines)))
        normed = graph.norm(x, f"model.layers.{layer}.post_attention_layernorm")
        x = graph.node("Add", x, graph.feed_forward(normed, layer))
    x = graph.norm(graph.node("Gather", x, "wanted", axis=1), "model.norm")
    output = table if shape.is_tied else checkpoint.weight("lm_head", shape.tokens, shape.width)
    graph.nodes.append(helper.make_node("Identity", [graph.linear(x, output)], ["logits"]))

    declare, floats = helper.make_tensor_value_info, TensorProto.FLOAT
    caches = [f"{kind}.{layer}" for layer in range(shape.layers) for kind in ("key", "value")]
    cache_shape = 1, shape.key_heads, positions, shape.head_width
    inputs = [
        declare("ids", TensorProto.INT64, [1, "new"]),
        declare("wanted", TensorProto.INT64, ["wanted"]),
        declare("last", TensorProto.INT32, [1]),
        declare("length", TensorProto.INT32, []),
        *(declare(name, floats, cache_shape) for name in caches),
    ]
    outputs = [
        declare("logits", floats, [1, "wanted", shape.tokens]),
        *(declare(f"new_{name}", floats, cache_shape) for name in caches),
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "llama", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_CONTRIB, 1)],
        ir_version=10,
    )
    helper.set_model_props(model, {"first_token": str(shape.first_token)})
    return bytes(model.SerializeToString())
