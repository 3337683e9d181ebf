"""A tiny Llama-style model with random weights, saved as a publisher would save it."""

import json

import numpy as np
from safetensors.numpy import save_file

CONFIG = {
    "model_type": "llama",
    "num_hidden_layers": 2,
    "hidden_size": 64,
    "intermediate_size": 80,  # no multiple of the quantizer's block
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "max_position_embeddings": 1024,
    "rms_norm_eps": 1e-5,
    "rope_theta": 5000,
    "tie_word_embeddings": True,
    "bos_token_id": 0,
}
# Each of these is one token after a space, as is each of its beginnings. Other text goes by bytes.
WORDS = (
    "the to and of a in I is for that you it on with this was be we have not much very thank time "
    "people government budget known Monday because cat dog sat mat The Thank и в не на что очень"
)


def tokenizer_json():
    """A byte-level BPE. It writes each byte as a printable character."""
    printable = [*range(33, 127), *range(161, 173), *range(174, 256)]
    others = [byte for byte in range(256) if byte not in printable]
    letters = {b: chr(b) for b in printable} | {b: chr(256 + n) for n, b in enumerate(others)}
    tokens, merges = ["<|endoftext|>", *letters.values()], []
    for word in WORDS.split():
        spelled = "".join(letters[byte] for byte in f" {word}".encode())
        for end in range(2, len(spelled) + 1):
            if spelled[:end] not in tokens:
                tokens.append(spelled[:end])
                merges.append([spelled[: end - 1], spelled[end - 1]])
    by_bytes = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": True}
    flags = dict.fromkeys(("single_word", "lstrip", "rstrip", "normalized"), False)
    return {
        "version": "1.0",
        "added_tokens": [{"id": 0, "content": tokens[0], "special": True, **flags}],
        "pre_tokenizer": by_bytes | {"use_regex": True},
        "decoder": by_bytes | {"use_regex": True},
        "model": {"type": "BPE", "vocab": {t: n for n, t in enumerate(tokens)}, "merges": merges},
    }


def random_weights(config, seed=0):
    random = np.random.default_rng(seed)
    width, inner = config["hidden_size"], config["intermediate_size"]
    head = config.get("head_dim") or width // config["num_attention_heads"]
    queries, keys = head * config["num_attention_heads"], head * config["num_key_value_heads"]
    shapes = {"model.embed_tokens": (config["vocab_size"], width), "model.norm": (width,)}
    if not config["tie_word_embeddings"]:
        shapes["lm_head"] = config["vocab_size"], width
    for layer in range(config["num_hidden_layers"]):
        for name, shape in {
            "input_layernorm": (width,),
            "self_attn.q_proj": (queries, width),
            "self_attn.k_proj": (keys, width),
            "self_attn.v_proj": (keys, width),
            "self_attn.o_proj": (width, queries),
            "post_attention_layernorm": (width,),
            "mlp.gate_proj": (inner, width),
            "mlp.up_proj": (inner, width),
            "mlp.down_proj": (width, inner),
        }.items():
            shapes[f"model.layers.{layer}.{name}"] = shape
    return {
        f"{name}.weight": random.normal(0, shape[1] ** -0.5, shape)
        if len(shape) == 2
        else random.uniform(0.5, 1.5, shape)
        for name, shape in shapes.items()
    }


def save_tiny_llama(folder, dtype=np.float32, shards=1, seed=0, **changes):
    """`changes` are to config.json. Returns the configuration and the weights as saved."""
    folder.mkdir(parents=True, exist_ok=True)
    tokenizer = tokenizer_json()
    config = CONFIG | {"vocab_size": len(tokenizer["model"]["vocab"])} | changes
    weights = {name: w.astype(dtype) for name, w in random_weights(config, seed).items()}
    files = [f"model-{n + 1:05}-of-{shards:05}.safetensors" for n in range(shards)]
    files = files if shards > 1 else ["model.safetensors"]
    places = {name: files[n % shards] for n, name in enumerate(weights)}
    for file in files:
        save_file({name: w for name, w in weights.items() if places[name] == file}, folder / file)
    if shards > 1:
        (folder / "model.safetensors.index.json").write_text(json.dumps({"weight_map": places}))
    (folder / "config.json").write_text(json.dumps(config))
    (folder / "tokenizer.json").write_text(json.dumps(tokenizer))
    return config, weights
