"""BERT's first layers, for inference alone.

Written out because it runs several times faster on a CPU than the model of transformers: sentences are
packed end to end without padding, and the products are those of `linear`.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from discotool.models.device import best_device
from discotool.models.encoder.catalog import PACKED_WORDS, WEIGHTS, is_compact
from discotool.models.encoder.linear import FloatLinear, Int8Linear, Precision

# oneDNN compiles a kernel for each shape, so row counts are rounded up to a multiple of this.
_ROWS = 64

Linear = Callable[[Tensor], Tensor]
# Builds a linear layer from its name, weights and bias.
MakeLinear = Callable[[str, Tensor, Tensor], Linear]


def linear_maker(precision: Precision, ranges: Path) -> MakeLinear:
    """`ranges` is the file that `measure_ranges` wrote for this encoder."""

    def make(name: str, weight: Tensor, bias: Tensor) -> Linear:
        gelu = name.endswith("widen")
        if precision != Precision.INT8:
            return FloatLinear(weight, bias, precision, gelu=gelu)
        channel_ranges = safe_open(ranges, framework="pt").get_tensor(name)
        return Int8Linear(weight, bias, channel_ranges, gelu=gelu, after_gelu=name.endswith("narrow"))

    return make


@dataclass(frozen=True, kw_only=True)
class PackedWords:
    """The word table of a compact copy. Only the rows that are asked for are unpacked."""

    # Two 4-bit codes to a byte, the first in the low bits.
    codes: Tensor
    # Each row is cut into blocks of equal length, and each block has a scale.
    scales: Tensor
    # The number that each code stands for, before it is scaled.
    levels: Tensor

    def __getitem__(self, ids: Tensor) -> Tensor:
        packed = self.codes[ids].long()
        numbers = self.levels[torch.stack([packed & 15, packed >> 4], dim=-1)]
        scales = self.scales[ids].float()
        return (numbers.view(*scales.shape, -1) * scales[..., None]).flatten(1)


class Bert:
    def __init__(self, folder: Path, layers: int, make: MakeLinear) -> None:
        config = json.loads((folder / "config.json").read_bytes())
        self._heads, self._epsilon = config["num_attention_heads"], config["layer_norm_eps"]
        self._device = device = best_device()
        file = safe_open(folder / WEIGHTS, framework="pt")
        stored = {
            name.removeprefix("bert.").replace(".gamma", ".weight").replace(".beta", ".bias"): name
            for name in file.keys()  # noqa: SIM118
        }

        def tensor(name: str) -> Tensor:
            return file.get_tensor(stored[name]).float()

        def linear(role: str, *names: str) -> Linear:
            parts = (torch.cat([tensor(f"{name}.{part}") for name in names]) for part in ("weight", "bias"))
            return make(role, *(part.to(device) for part in parts))

        def norm(name: str) -> list[Tensor]:
            return [tensor(f"{name}.LayerNorm.{part}").to(device) for part in ("weight", "bias")]

        # The word table is most of the file. It stays mapped from disk, and off a small GPU.
        self._words: Tensor | PackedWords
        if is_compact(folder):
            self._words = PackedWords(
                codes=file.get_tensor(f"{PACKED_WORDS}.codes"),
                scales=file.get_tensor(f"{PACKED_WORDS}.scales"),
                levels=file.get_tensor(f"{PACKED_WORDS}.levels"),
            )
        else:
            self._words = tensor("embeddings.word_embeddings.weight")
        self._positions = tensor("embeddings.position_embeddings.weight")
        self._positions = self._positions + tensor("embeddings.token_type_embeddings.weight")[0]
        self._first_norm = norm("embeddings")
        self._layers = [
            (
                linear(
                    f"{layer}.attend", *(f"{layer}.attention.self.{p}" for p in ("query", "key", "value"))
                ),
                linear(f"{layer}.mix", f"{layer}.attention.output.dense"),
                norm(f"{layer}.attention.output"),
                linear(f"{layer}.widen", f"{layer}.intermediate.dense"),
                linear(f"{layer}.narrow", f"{layer}.output.dense"),
                norm(f"{layer}.output"),
            )
            for layer in (f"encoder.layer.{number}" for number in range(layers))
        ]

    def layers(self, sentences: Sequence[Sequence[int]]) -> Iterator[Tensor]:
        """Yields each layer's output: one row per word piece, sentence after sentence, then padding rows."""
        ids = [id_ for sentence in sentences for id_ in sentence]
        positions = [position for sentence in sentences for position in range(len(sentence))]
        filler = [0] * (-len(ids) % _ROWS)
        rows = self._words[torch.tensor(ids + filler)] + self._positions[torch.tensor(positions + filler)]
        rows = self._normed(rows.to(self._device), self._first_norm)
        lengths = list(map(len, sentences))
        for attend, mix, first_norm, widen, narrow, second_norm in self._layers:
            rows = self._normed(mix(self._attention(attend(rows), lengths)).float().add_(rows), first_norm)
            rows = self._normed(narrow(widen(rows)).float().add_(rows), second_norm)
            yield rows

    def _attention(self, rows: Tensor, lengths: Sequence[int]) -> Tensor:
        """Computes attention within each sentence. Adjacent sentences of equal length share one call."""
        parts = rows.view(len(rows), 3, self._heads, -1)
        result, start = torch.zeros_like(parts[:, 0]), 0
        for length, run in groupby(lengths):
            end = start + length * len(list(run))
            query, key, value = parts[start:end].unflatten(0, (-1, length)).permute(2, 0, 3, 1, 4)
            if rows.is_mps:
                # Some releases of torch gave wrong values there for permuted views.
                query, key, value = query.contiguous(), key.contiguous(), value.contiguous()
            mixed = functional.scaled_dot_product_attention(query, key, value)
            result[start:end].unflatten(0, (-1, length)).copy_(mixed.transpose(1, 2))
            start = end
        return result.flatten(1)

    def _normed(self, rows: Tensor, weights: Sequence[Tensor]) -> Tensor:
        return functional.layer_norm(rows, rows.shape[1:], weights[0], weights[1], self._epsilon)
