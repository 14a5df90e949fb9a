#!/usr/bin/env python3
"""Saves the operands of a small public model's products, for `build/tests/evidence --model FILE`.

scripts/model_operands.py [FILE]; the default is build/model_operands.npz. Product i is
activations{i} @ weights{i}. The model is downloaded once, into the Hugging Face cache.
"""

import json
import math
import re
import sys
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from safetensors.numpy import load_file

Array = NDArray[np.float32]

MODEL = "sentence-transformers/all-MiniLM-L6-v2"
SAVED_LAYERS = (0, 2, 5)
TEXT = """
The ferry left the harbour at six, an hour before the fog lifted. Most of the passengers were asleep, but an
engineer from the northern islands sat by the window and added up a column of figures for the third time.
Each time she began at a different end, and each time the last digit came out differently. She wondered
whether the fault was in her pencil, her eyes or the numbers themselves. Across the aisle, two children
argued about how many gulls had followed them from the pier: one said 14, the other 41. Their grandfather
bought coffee, bread and a newspaper, which reported that the price of fish had fallen by 3.5 percent, that
the bridge would open in 2031, and that the local team had lost again. "Nothing ever changes," he said.
By noon the wind had turned to the west. The captain slowed the engines, the cook dropped a tray of spoons,
and the engineer finally found her mistake: she had skipped the last two lines of the page.
"""


class Encoder:
    """BERT's forward pass, which keeps the operands of its products."""

    def __init__(self) -> None:
        self.config = json.loads(Path(hf_hub_download(MODEL, "config.json")).read_text())
        pieces = Path(hf_hub_download(MODEL, "vocab.txt")).read_text(encoding="utf-8").split("\n")
        self.vocabulary = {piece: index for index, piece in enumerate(pieces)}
        self.parameters: dict[str, Array] = load_file(hf_hub_download(MODEL, "model.safetensors"))
        self.products: list[tuple[Array, Array]] = []

    def tokens(self, text: str) -> list[int]:
        """WordPiece: each word is cut greedily into the longest pieces that the vocabulary has."""
        pieces = ["[CLS]"]
        for word in re.findall(r"[a-z0-9]+|[!-~]", text.lower()):
            prefix = ""
            while word:
                end = max(n for n in range(1, len(word) + 1) if prefix + word[:n] in self.vocabulary)
                pieces.append(prefix + word[:end])
                word, prefix = word[end:], "##"
        return [self.vocabulary[piece] for piece in [*pieces, "[SEP]"]]

    def multiply(self, a: Array, b: Array, keep: bool) -> Array:
        if keep:
            self.products.append((a, b))
        return a @ b

    def linear(self, x: Array, name: str, keep: bool = False) -> Array:
        return self.multiply(x, self.parameters[f"{name}.weight"].T, keep) + self.parameters[f"{name}.bias"]

    def normalise(self, x: Array, name: str) -> Array:
        spread = np.sqrt(x.var(1, keepdims=True) + self.config["layer_norm_eps"])
        unit: Array = (x - x.mean(1, keepdims=True)) / spread
        return unit * self.parameters[f"{name}.LayerNorm.weight"] + self.parameters[f"{name}.LayerNorm.bias"]

    def attend(self, x: Array, name: str, keep: bool) -> Array:
        queries, keys, values = (
            np.hsplit(
                self.linear(x, f"{name}.{part}", keep and part == "query"), self.config["num_attention_heads"]
            )
            for part in ("query", "key", "value")
        )
        heads = []
        for head, (query, key, value) in enumerate(zip(queries, keys, values, strict=True)):
            scores = query @ key.T / math.sqrt(key.shape[1])
            shares = np.exp(scores - scores.max(1, keepdims=True))
            heads.append(self.multiply(shares / shares.sum(1, keepdims=True), value, keep and head == 0))
        return np.hstack(heads)

    def layer(self, x: Array, name: str, keep: bool) -> Array:
        attended = self.attend(x, f"{name}.attention.self", keep)
        x = x + self.linear(attended, f"{name}.attention.output.dense", keep)
        x = self.normalise(x, f"{name}.attention.output")
        wide = self.linear(x, f"{name}.intermediate.dense", keep)
        gelu = wide * (1 + np.vectorize(math.erf, otypes="f")(wide / math.sqrt(2))) / 2
        return self.normalise(x + self.linear(gelu, f"{name}.output.dense", keep), f"{name}.output")

    def encode(self, text: str) -> Array:
        """A row for each token."""
        self.products = []
        tokens = self.tokens(text)
        x = (
            self.parameters["embeddings.word_embeddings.weight"][tokens]
            + self.parameters["embeddings.position_embeddings.weight"][: len(tokens)]
            + self.parameters["embeddings.token_type_embeddings.weight"][0]
        )
        x = self.normalise(x, "embeddings")
        for index in range(self.config["num_hidden_layers"]):
            x = self.layer(x, f"encoder.layer.{index}", index in SAVED_LAYERS)
        return x


def save_operands(encoder: Encoder, path: Path) -> None:
    encoder.encode(TEXT)
    arrays = {}
    for index, (activations, weights) in enumerate(encoder.products):
        arrays[f"activations{index}"] = activations
        arrays[f"weights{index}"] = weights
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez(path, allow_pickle=False, **arrays)


if __name__ == "__main__":
    default = Path(__file__).resolve().parent.parent / "build" / "model_operands.npz"
    save_operands(Encoder(), Path(sys.argv[1]) if len(sys.argv) > 1 else default)
