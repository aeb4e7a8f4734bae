"""BERT's first layers, for inference alone.

Written out because it runs several times faster on a CPU than the model of transformers: sentences are
packed end to end without padding, and the products go through oneDNN, in bfloat16 where the processor has it.
"""

import json
import os
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

# oneDNN compiles a kernel for each shape, so row counts are rounded up to a multiple of this.
_ROWS = 64


def best_device() -> torch.device:
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def has_fast_bfloat16() -> bool:
    """Elsewhere a CPU emulates it, more slowly than it computes in float32."""
    return not os.environ.get("DISCOTOOL_FLOAT32") and torch.cpu._is_avx512_bf16_supported()


class _Linear:
    def __init__(self, weight: Tensor, bias: Tensor, *, gelu: bool = False) -> None:
        self._packed = (
            weight.is_cpu and torch.cpu._is_avx2_supported() and torch.backends.mkldnn.is_available()
        )
        self._weight = torch.ops.mkldnn._reorder_linear_weight(weight, 1024) if self._packed else weight
        self._bias, self._gelu = bias, gelu

    def __call__(self, rows: Tensor) -> Tensor:
        rows = rows.to(self._bias.dtype)
        if self._packed:
            after: tuple[str, list[float], str] = ("gelu", [], "none") if self._gelu else ("none", [], "")
            return torch.ops.mkldnn._linear_pointwise(rows, self._weight, self._bias, *after)
        result = functional.linear(rows, self._weight, self._bias)
        return functional.gelu(result) if self._gelu else result


class Bert:
    def __init__(self, folder: Path, layers: int, *, exact: bool) -> None:
        """With `exact`, always in float32."""
        config = json.loads((folder / "config.json").read_bytes())
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._device = device = best_device()
        kind = torch.bfloat16 if device.type == "cpu" and not exact and has_fast_bfloat16() else torch.float32
        file = safe_open(folder / "model.safetensors", framework="pt")
        stored = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in file.keys()  # noqa: SIM118
        }

        def tensor(name: str) -> Tensor:
            return file.get_tensor(stored[name])

        def linear(*names: str, gelu: bool = False) -> _Linear:
            parts = (torch.cat([tensor(f"{name}.{part}") for name in names]) for part in ("weight", "bias"))
            return _Linear(*(part.to(device, kind) for part in parts), gelu=gelu)

        def norm(name: str) -> list[Tensor]:
            return [tensor(f"{name}.LayerNorm.{part}").to(device) for part in ("weight", "bias")]

        # The word table is most of the file. It stays mapped from disk, and off a small GPU.
        self._words = tensor("embeddings.word_embeddings.weight")
        self._positions = tensor("embeddings.position_embeddings.weight")
        self._positions = self._positions + tensor("embeddings.token_type_embeddings.weight")[0]
        self._first_norm = norm("embeddings")
        self._layers = [
            (
                linear(*(f"{layer}.attention.self.{part}" for part in ("query", "key", "value"))),
                linear(f"{layer}.attention.output.dense"),
                norm(f"{layer}.attention.output"),
                linear(f"{layer}.intermediate.dense", gelu=True),
                linear(f"{layer}.output.dense"),
                norm(f"{layer}.output"),
            )
            for layer in (f"encoder.layer.{number}" for number in range(layers))
        ]

    def layers(self, sentences: Sequence[Sequence[int]]) -> Iterator[Tensor]:
        """Each layer's output: a row per piece, sentence after sentence, then some rows of no meaning."""
        ids = [id_ for sentence in sentences for id_ in sentence]
        positions = [position for sentence in sentences for position in range(len(sentence))]
        filler = [0] * (-len(ids) % _ROWS)
        rows = self._words[torch.tensor(ids + filler)] + self._positions[torch.tensor(positions + filler)]
        rows = self._normed(rows.to(self._device), self._first_norm)
        lengths = list(map(len, sentences))
        for attend, mix, first_norm, widen, narrow, second_norm in self._layers:
            rows = self._normed(rows + mix(self._attention(attend(rows), lengths)), first_norm)
            rows = self._normed(rows + narrow(widen(rows)), second_norm)
            yield rows

    def _attention(self, rows: Tensor, lengths: Sequence[int]) -> Tensor:
        """Neighbours of one length share a call."""
        parts = rows.view(len(rows), 3, self._heads, -1)
        result, start = torch.zeros_like(parts[:, 0]), 0
        for length, run in groupby(lengths):
            end = start + length * len(list(run))
            query, key, value = parts[start:end].unflatten(0, (-1, length)).permute(2, 0, 3, 1, 4)
            mixed = functional.scaled_dot_product_attention(query, key, value)
            result[start:end].unflatten(0, (-1, length)).copy_(mixed.transpose(1, 2))
            start = end
        return result.flatten(1)

    def _normed(self, rows: Tensor, weights: Sequence[Tensor]) -> Tensor:
        return functional.layer_norm(rows, rows.shape[1:], weights[0], weights[1], self._epsilon)
