"""Points at the first and last words of a connective's two arguments."""

from collections.abc import Sequence
from itertools import product

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from discotool.corpus.relations.passages import ArgumentGuess, Passage, RelationExample
from discotool.corpus.text.spans import Piece, is_punctuation, shifted
from discotool.models.heads.layers import FORBIDDEN, WORD_WIDTH, Vectors, both_ways, length_mask, narrowed

_WIDTH = 128
# In words, on either side of the signal's start.
_REACH = 64
_CLUES = (2, 4, 8, 16, 2, 4)
# How many words are tried for each edge, and how many whole candidates are then rescored.
_TRIED, _WEIGHED = 6, 40
# The share of training passages shown without the rule-based guess, so that the network does not rely on it.
_WITHOUT_GUESS = 0.3
# How much the words inside a candidate count beside its edges. Fitted on dev data.
_INSIDE_WEIGHT = 0.02


class ArgumentNetwork(nn.Module):
    def __init__(self, languages: int) -> None:
        super().__init__()
        self.project = nn.Linear(WORD_WIDTH, _WIDTH)
        self.language = nn.Embedding(languages + 1, _WIDTH)
        self.clues = nn.Embedding(sum(_CLUES), _WIDTH)
        self.signal = nn.Linear(_WIDTH, _WIDTH)
        self.rightward = nn.ModuleList(nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True) for _ in range(2))
        self.leftward = nn.ModuleList(nn.LSTM(_WIDTH, _WIDTH // 2, batch_first=True) for _ in range(2))
        self.hidden, self.at_signal = nn.Linear(_WIDTH, _WIDTH), nn.Linear(_WIDTH, _WIDTH)
        # Four edges, and whether a word is in neither argument, Arg1 or Arg2.
        self.out = nn.Linear(_WIDTH, 4 + 3)
        self.dropout = nn.Dropout(0.25)
        nn.init.zeros_(self.language.weight)
        nn.init.normal_(self.clues.weight, std=0.3)

    def loss(self, batch: Sequence[RelationExample], languages: Tensor, vectors: Vectors) -> Tensor:
        edges, roles = self._scores([example.passage for example in batch], languages, vectors)
        wanted_edges, wanted_roles = [], torch.full(roles.shape[:2], -100)
        for row, example in enumerate(batch):
            near = _near(example.passage)
            given = [at - near.start for first, end in example.extents for at in (first, end - 1)]
            size = near.stop - near.start
            wanted_edges.append(
                [at if 0 <= at < size and edges[row, at, 0] > FORBIDDEN / 2 else -100 for at in given]
            )
            wanted_roles[row, :size] = 0
            for role in (0, 1):
                wanted_roles[row, max(0, given[2 * role]) : min(size, max(0, given[2 * role + 1] + 1))] = (
                    role + 1
                )
        loss = nn.functional.cross_entropy(edges, torch.tensor(wanted_edges), reduction="sum")
        return loss + 0.05 * nn.functional.cross_entropy(roles.transpose(1, 2), wanted_roles, reduction="sum")

    @torch.no_grad()
    def find(self, passages: Sequence[Passage], languages: Tensor, vectors: Vectors) -> list[ArgumentGuess]:
        """Returns candidate arguments. In each, Arg1 and Arg2 do not overlap, or Arg2 interrupts Arg1."""
        edges, roles = self._scores(passages, languages, vectors)
        best = edges.transpose(1, 2).topk(min(_TRIED, edges.shape[1]))
        # For Arg1 and Arg2: up to each word, the sum of the log odds of being in it rather than in neither.
        sums = nn.functional.pad((roles[..., 1:] - roles[..., :1]).transpose(1, 2).cumsum(2), (1, 0))
        found = []
        for passage, scores, places, role_sums in zip(
            passages, best.values.tolist(), best.indices.tolist(), sums.tolist(), strict=True
        ):
            start = _near(passage).start
            options = (
                {start + at: score for at, score in zip(*edge, strict=True) if score > FORBIDDEN / 2}
                for edge in zip(places, scores, strict=True)
            )
            scored = [
                (w + x + y + z, ((a, b + 1), (c, d + 1)))
                for (a, w), (b, x), (c, y), (d, z) in product(*(edge.items() for edge in options))
                if a <= b and c <= d and (b < c or d < a or (a < c and d < b))
            ]
            weighed = {
                extents: score
                + passage.plausibility(extents)
                + _INSIDE_WEIGHT * _inside(extents, role_sums, start)
                for score, extents in sorted(scored, reverse=True)[:_WEIGHED]
            }
            found.append(passage.distinct(weighed))
        return found

    def edge_scores(self, passages: Sequence[Passage], languages: Tensor, vectors: Vectors) -> Tensor:
        """For each passage and each of the four edges, a logit per word."""
        return self._scores(passages, languages, vectors)[0].transpose(1, 2)

    def _scores(
        self, passages: Sequence[Passage], languages: Tensor, vectors: Vectors
    ) -> tuple[Tensor, Tensor]:
        sentences = list(dict.fromkeys(words for passage in passages for words in passage.sentences))
        flat = narrowed(self.project, torch.cat(vectors(sentences)))
        rows = dict(zip(sentences, torch.arange(len(flat)).split(list(map(len, sentences))), strict=True))
        picked = [
            torch.cat([rows[words] for words in passage.sentences])[_near(passage)] for passage in passages
        ]
        guided = (torch.rand(len(passages)) >= _WITHOUT_GUESS * self.training).tolist()
        clues = pad_sequence(
            [_clues(*guided_passage) for guided_passage in zip(passages, guided, strict=True)],
            batch_first=True,
        )
        mask = length_mask(list(map(len, picked)))
        words = self.dropout(nn.functional.embedding(pad_sequence(picked, batch_first=True), flat))
        share = (clues[..., 0] / clues[..., 0].sum(1, keepdim=True))[:, None]
        offsets = torch.tensor((0, *_CLUES[:-1])).cumsum(0)
        marks = torch.zeros(*mask.shape, sum(_CLUES)).scatter_(2, clues + offsets, 1) @ self.clues.weight
        states = words + marks + self.signal(share @ words) + self.language(languages)[:, None]
        for rightward, leftward in zip(self.rightward, self.leftward, strict=True):
            states = states + 2 * self.dropout(both_ways(rightward, leftward, states, mask))
        scores = self.out(nn.functional.gelu(self.hidden(states) + self.at_signal(share @ states)))
        no_edge = ~mask | (clues[..., 4] == 1)
        return scores[..., :4] + FORBIDDEN * no_edge[..., None], scores[..., 4:]


def _inside(extents: tuple[Piece, Piece], role_sums: list[list[float]], start: int) -> float:
    """Returns the log odds that the words inside Arg1 and Arg2 belong there. The sums begin at `start`."""
    (a, b), (c, d) = shifted(extents, -start)
    arg1_sums, arg2_sums = role_sums
    interruption = arg1_sums[d] - arg1_sums[c] if a < c < b else 0
    return arg1_sums[b] - arg1_sums[a] - interruption + arg2_sums[d] - arg2_sums[c]


def _near(passage: Passage) -> slice:
    at = passage.signal[0][0]
    return slice(max(0, at - _REACH), min(len(passage.words), at + _REACH))


def _clues(passage: Passage, guided: bool) -> Tensor:
    """Returns six features per word.

    They are: whether it is in the signal, its guessed role, its sentence, its distance from the signal,
    whether it is punctuation, and whether it is at a sentence's edge.
    """
    at, (arg1, arg2) = passage.signal[0][0], passage.extents
    places = [
        (number, (index == 0) + 2 * (index >= len(words) - 2))
        for number, words in enumerate(passage.sentences)
        for index in range(len(words))
    ]
    signal = {index for piece in passage.signal for index in range(*piece)}
    return torch.tensor(
        [
            (
                index in signal,
                (2 if arg2[0] <= index < arg2[1] else arg1[0] <= index < arg1[1]) if guided else 3,
                places[index][0] - places[at][0] + 4,
                min(abs(index - at).bit_length(), 7) + 8 * (index < at),
                is_punctuation(passage.words[index]),
                places[index][1],
            )
            for index in range(*_near(passage).indices(len(places)))
        ]
    )
