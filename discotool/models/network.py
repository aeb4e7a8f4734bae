"""The small trainable network on top of the frozen encoder."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from discotool.corpus.spans import Piece, Span

OUTSIDE, B_EXPLICIT, I_EXPLICIT, B_ALTLEX, I_ALTLEX = range(5)
TAGS = 5
# Finite, because minus infinity makes the CRF's loss NaN.
FORBIDDEN = -1e3

VIEWS, ENCODER_WIDTH = 3, 768
_WIDTH = 192
_DISTANCES = 8


class Network(nn.Module):
    """One BiLSTM serves three heads: BIO tags, ties between pieces, and senses."""

    def __init__(self, languages: int, senses: int, dropout: float = 0.3) -> None:
        super().__init__()
        self.project = nn.Linear(VIEWS * ENCODER_WIDTH, _WIDTH)
        # Row 0 stands for any language without a row of its own.
        self.language = nn.Embedding(languages + 1, _WIDTH)
        # Two plain LSTMs run several times faster on a CPU than one over packed sequences.
        self.rightward = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True)
        self.leftward = nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True)
        self.emit = nn.Sequential(nn.Linear(_WIDTH, _WIDTH), nn.GELU(), nn.Linear(_WIDTH, TAGS))
        self.crf = CRF(TAGS, batch_first=True)
        self.distance = nn.Embedding(_DISTANCES * 2, 16)
        self.tie = nn.Sequential(nn.Linear(3 * _WIDTH + 16, 64), nn.GELU(), nn.Linear(64, 1))
        self.sense_words = nn.Linear(VIEWS * ENCODER_WIDTH, _WIDTH)
        self.sense_hidden = nn.Linear(4 * _WIDTH, _WIDTH)
        self.sense = nn.Linear(_WIDTH, senses)
        self.dropout = nn.Dropout(dropout)
        nn.init.zeros_(self.language.weight)
        self.forbid_stray_inside_tags()

    @torch.no_grad()
    def forbid_stray_inside_tags(self) -> None:
        for begin, inside in ((B_EXPLICIT, I_EXPLICIT), (B_ALTLEX, I_ALTLEX)):
            self.crf.start_transitions[inside] = FORBIDDEN
            for previous in set(range(TAGS)) - {begin, inside}:
                self.crf.transitions[previous, inside] = FORBIDDEN

    def read(self, vectors: Sequence[Tensor], languages: Tensor) -> tuple[Tensor, Tensor]:
        """Word states for a batch of sentences, padded on the right, and their mask."""
        lengths = torch.tensor([len(rows) for rows in vectors])
        flat = self.project(torch.cat(list(vectors)).float())
        flat = self.dropout(flat + self.language(languages).repeat_interleave(lengths, 0))
        words = pad_sequence(list(flat.split(lengths.tolist())), batch_first=True)
        positions = torch.arange(words.shape[1]).expand(len(lengths), -1)
        mask = positions < lengths[:, None]
        mirror = torch.where(mask, lengths[:, None] - 1 - positions, positions)[..., None]
        leftward = self.leftward(words.gather(1, mirror.expand_as(words)))[0]
        context = torch.cat([self.rightward(words)[0], leftward.gather(1, mirror.expand_as(leftward))], -1)
        return self.dropout(words + 2 * context), mask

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

    def sense_scores(
        self, states: Tensor, mask: Tensor, vectors: Sequence[Tensor], connectives: Sequence[tuple[int, Span]]
    ) -> Tensor:
        """Sense logits for each (sentence, word ranges), from its words and those on either side."""
        rows = torch.tensor([row for row, _ in connectives])
        parts = torch.zeros(len(connectives), 3, states.shape[1])
        own_words = []
        for n, (row, ranges) in enumerate(connectives):
            indices = [index for first, end in ranges for index in range(first, end)]
            parts[n, 0, indices] = 1
            parts[n, 1, : ranges[0][0]] = 1
            parts[n, 2, ranges[0][1] :] = 1
            own_words.append(vectors[row][indices].float().mean(0))
        parts = parts * mask[rows, None]
        context = (parts / parts.sum(-1, keepdim=True).clamp(min=1)) @ states[rows]
        words = self.sense_words(self.dropout(torch.stack(own_words)))
        hidden = self.sense_hidden(torch.cat([words, context.flatten(1)], -1))
        return self.sense(self.dropout(nn.functional.gelu(hidden)))
