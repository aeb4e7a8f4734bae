"""Parts that the small networks share."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

import torch
from torch import Tensor, nn

from discotool.corpus.relations.senses import Ranking, falls_under
from discotool.corpus.text.languages import base_language
from discotool.corpus.text.sentences import Words
from discotool.models.encoder.catalog import ENCODER_WIDTH, VIEWS
from discotool.models.encoder.linear import has_fast_bfloat16

# For each sentence, a row per word.
Vectors = Callable[[Sequence[Words]], list[Tensor]]

WORD_WIDTH = VIEWS * ENCODER_WIDTH
LAST_LAYER = slice(ENCODER_WIDTH, 2 * ENCODER_WIDTH)
# Finite, because minus infinity makes a loss NaN.
FORBIDDEN = -1e3
# The share of sentences shown without their language, so that row 0 serves unknown languages.
_UNKNOWN_LANGUAGE = 0.15


def language_ids(known: Sequence[str], languages: Iterable[str], *, training: bool = False) -> Tensor:
    rows = {language: row for row, language in enumerate(known, start=1)}
    ids = torch.tensor([rows.get(base_language(language), 0) for language in languages])
    return ids * (torch.rand(len(ids)) > _UNKNOWN_LANGUAGE) if training else ids


def rankings(scores: Tensor, names: Sequence[str], most: int = 5) -> list[Ranking]:
    best = scores.float().softmax(-1).topk(min(most, len(names)))
    return [
        tuple((names[index], round(chance, 3)) for index, chance in zip(*row, strict=True))
        for row in zip(best.indices.tolist(), best.values.tolist(), strict=True)
    ]


def narrowed(linear: nn.Linear, rows: Tensor) -> Tensor:
    """Applies the input layer.

    It is most of the work of training, so training uses bfloat16 if that is faster.
    """
    if linear.training and has_fast_bfloat16():
        # oneDNN compiles a kernel for each shape, so the count of rows is rounded up.
        padded = nn.functional.pad(rows.bfloat16(), (0, 0, 0, -len(rows) % 64))
        return nn.functional.linear(padded, linear.weight.bfloat16())[: len(rows)].float() + linear.bias
    return linear(rows.float())


def both_ways(rightward: nn.Module, leftward: nn.Module, words: Tensor, mask: Tensor) -> Tensor:
    """Runs a BiLSTM as two plain LSTMs, which on a CPU is several times faster than packed sequences."""
    positions = torch.arange(words.shape[1]).expand(len(words), -1)
    mirror = torch.where(mask, mask.sum(1, keepdim=True) - 1 - positions, positions)[..., None]
    back = leftward(words.gather(1, mirror.expand_as(words)))[0]
    return torch.cat([rightward(words)[0], back.gather(1, mirror.expand_as(back))], -1)


def length_mask(lengths: Sequence[int]) -> Tensor:
    return torch.arange(max(lengths)) < torch.tensor(lengths)[:, None]


def sense_loss(scores: Tensor, leaves: Sequence[str], given: Sequence[Sequence[str]]) -> Tensor:
    """Returns the loss for senses that may be partial.

    A sense above the leaves allows every leaf under it, several senses allow each of them, and an example
    with only unknown senses is skipped.
    """
    allowed = torch.tensor([_allowed(tuple(leaves), tuple(senses)) for senses in given], device=scores.device)
    return -(scores.log_softmax(-1) + FORBIDDEN * ~allowed).logsumexp(-1)[allowed.any(-1)].sum()


@lru_cache(maxsize=1000)
def _allowed(leaves: tuple[str, ...], senses: tuple[str, ...]) -> list[bool]:
    return [any(falls_under(leaf, sense) for sense in senses) for leaf in leaves]


def widened(linear: nn.Linear, more: int) -> nn.Linear:
    """Returns a copy of `linear` with `more` untrained outputs added."""
    result = nn.Linear(linear.in_features, linear.out_features + more)
    with torch.no_grad():
        result.weight[: linear.out_features] = linear.weight
        result.bias[: linear.out_features] = linear.bias
    return result
