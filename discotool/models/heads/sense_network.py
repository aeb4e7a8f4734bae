"""Chooses a connective's sense from its words and those on either side."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from discotool.corpus.text.spans import Span
from discotool.models.encoder.catalog import ENCODER_WIDTH
from discotool.models.heads.layers import LAST_LAYER, WORD_WIDTH, narrowed

_WIDTH = 192
# In words. On dev data, the sentence before added nothing.
_REACH = 12


class SenseNetwork(nn.Module):
    def __init__(self, senses: int) -> None:
        super().__init__()
        self.project = nn.Linear(WORD_WIDTH + 2 * ENCODER_WIDTH, _WIDTH)
        self.sense = nn.Linear(_WIDTH, senses)
        self.input_dropout, self.dropout = nn.Dropout(0.4), nn.Dropout(0.3)

    def forward(self, summaries: Tensor) -> Tensor:
        hidden = narrowed(self.project, self.input_dropout(summaries))
        return self.sense(self.dropout(nn.functional.gelu(hidden)))


def summary(vectors: Tensor, ranges: Span) -> Tensor:
    """Returns the features of a connective. They have no learned parts, so training computes them once."""
    first, end = ranges[0]
    parts: Sequence[Tensor] = (
        torch.cat([vectors[slice(*piece)] for piece in ranges]),
        vectors[max(0, first - _REACH) : first, LAST_LAYER],
        vectors[end : end + _REACH, LAST_LAYER],
    )
    return torch.cat([part.float().sum(0) / max(1, len(part)) for part in parts]).half()
