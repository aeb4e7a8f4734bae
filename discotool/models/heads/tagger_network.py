"""The tagger's small network, on top of the frozen encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torchcrf import CRF

from discotool.corpus.text.spans import Piece
from discotool.models.heads.layers import WORD_WIDTH, both_ways, length_mask, narrowed
from discotool.models.heads.tags import TAGS, forbid_stray_inside_tags

_WIDTH = 192
_DISTANCES = 8


class Network(nn.Module):
    """One BiLSTM serves two heads: BIO tags, and ties between pieces."""

    def __init__(self, languages: int) -> None:
        super().__init__()
        self.project = nn.Linear(WORD_WIDTH, _WIDTH)
        # Row 0 stands for any language without a row of its own.
        self.language = nn.Embedding(languages + 1, _WIDTH)
        self.rightward = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True)
        self.leftward = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True)
        self.emit = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, TAGS))
        self.crf = CRF(TAGS, batch_first=True)
        self.distance = nn.Embedding(_DISTANCES * 2, 16)
        self.tie = nn.Sequential(nn.Linear(3 * _WIDTH + 16, 64), nn.GELU(), nn.Linear(64, 1))
        self.dropout = nn.Dropout(0.3)
        nn.init.zeros_(self.language.weight)
        forbid_stray_inside_tags(self.crf)

    def read(self, vectors: Sequence[Tensor], languages: Tensor) -> tuple[Tensor, Tensor]:
        """Word states for a batch of sentences, padded on the right, and their mask."""
        lengths = list(map(len, vectors))
        flat = narrowed(self.project, torch.cat(list(vectors)))
        flat = self.dropout(flat + self.language(languages).repeat_interleave(torch.tensor(lengths), 0))
        mask = length_mask(lengths)
        words = flat.new_zeros(*mask.shape, _WIDTH).masked_scatter(mask[..., None], flat)
        return self.dropout(words + 2 * both_ways(self.rightward, self.leftward, words, mask)), mask

    def tie_scores(
        self, states: Tensor, candidates: Sequence[tuple[int, Sequence[Piece], int, int]]
    ) -> Tensor:
        """A logit for each (sentence, its pieces, i, j): are pieces i and j one connective?"""
        rows = torch.tensor([row for row, *_ in candidates])
        first = states[rows, [pieces[i][0] for _, pieces, i, _ in candidates]]
        second = states[rows, [pieces[j][0] for _, pieces, _, j in candidates]]
        gaps = [
            min((pieces[j][0] - pieces[i][1]).bit_length(), _DISTANCES - 1) + _DISTANCES * (j > i + 1)
            for _, pieces, i, j in candidates
        ]
        features = [first, second, first * second, self.distance(torch.tensor(gaps))]
        return self.tie(torch.cat(features, -1))[:, 0]
