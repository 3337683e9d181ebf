"""A Llama's forward pass in plain numpy, with no cache and no quantization."""

import numpy as np


def log_probabilities(config, weights, ids):
    """[position, token]: of the token after each of `ids`."""
    w = {name.removesuffix(".weight"): array.astype(float) for name, array in weights.items()}
    heads, key_heads = config["num_attention_heads"], config["num_key_value_heads"]

    def norm(x, name):
        return x / np.sqrt((x * x).mean(-1, keepdims=True) + config["rms_norm_eps"]) * w[name]

    def split(x, count):
        """[head, position, width], each shared head repeated for its group."""
        return x.reshape(len(ids), count, -1).transpose(1, 0, 2).repeat(heads // count, axis=0)

    def rotate(x):
        half = x.shape[-1] // 2
        angles = np.outer(np.arange(len(ids)), config["rope_theta"] ** (-np.arange(half) / half))
        turned = (x[..., :half] + 1j * x[..., half:]) * np.exp(1j * angles)
        return np.concatenate([turned.real, turned.imag], axis=-1)

    def log_softmax(x):
        return x - np.logaddexp.reduce(x, axis=-1, keepdims=True)

    x = w["model.embed_tokens"][ids]
    future = np.triu(np.full((len(ids), len(ids)), -np.inf), 1)
    for layer in (f"model.layers.{n}" for n in range(config["num_hidden_layers"])):
        n = norm(x, f"{layer}.input_layernorm")
        q = rotate(split(n @ w[f"{layer}.self_attn.q_proj"].T, heads))
        k = rotate(split(n @ w[f"{layer}.self_attn.k_proj"].T, key_heads))
        v = split(n @ w[f"{layer}.self_attn.v_proj"].T, key_heads)
        attention = np.exp(log_softmax(q @ k.transpose(0, 2, 1) / q.shape[-1] ** 0.5 + future))
        attended = (attention @ v).transpose(1, 0, 2).reshape(len(ids), -1)
        x = x + attended @ w[f"{layer}.self_attn.o_proj"].T
        n = norm(x, f"{layer}.post_attention_layernorm")
        gate, up = n @ w[f"{layer}.mlp.gate_proj"].T, n @ w[f"{layer}.mlp.up_proj"].T
        x = x + (gate / (1 + np.exp(-gate)) * up) @ w[f"{layer}.mlp.down_proj"].T
    output = w["model.embed_tokens" if config["tie_word_embeddings"] else "lm_head"]
    return log_softmax(norm(x, "model.norm") @ output.T)
