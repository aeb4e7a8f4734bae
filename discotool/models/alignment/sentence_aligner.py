"""Pairs the sentences of a text with those of its translation, in time linear in their length.

A path through the two texts is found on halved copies first, and then refined in a band around it.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import torch
from torch import Tensor
from torch.nn.functional import normalize

from discotool.corpus.text.sentences import Words
from discotool.corpus.text.spans import Piece
from discotool.models.encoder.catalog import ENCODER_WIDTH, VIEWS
from discotool.models.heads.layers import Vectors
from discotool.models.jobs import Steps

# A count of sentences on each side.
Point = tuple[int, int]

_BATCH = 32
_MOST_JOINED = 4
_SMALL, _BAND = 64, 12
# Chosen with benchmarks/sentences.py --dev.
LEAST_SIMILARITY, JOINING_COST, LENGTH_COST = 0.2, 0.03, 0.1
# Shrinks the mean of a short text, which reflects its few sentences more than its language.
_PRIOR_SENTENCES = 2


def align_sentences(
    sides: tuple[Sequence[Words], Sequence[Words]], vectors: Vectors
) -> Steps[list[tuple[Piece, Piece]]]:
    """Returns pairs of corresponding sentence ranges. Sentences that are in no pair are unmatched."""
    sentences = sorted({*sides[0], *sides[1]}, key=len)
    sums: dict[Words, Tensor] = {}
    for start in range(0, len(sentences), _BATCH):
        yield "Reading sentences", start, len(sentences)
        some = sentences[start : start + _BATCH]
        for words, rows in zip(some, vectors(some), strict=True):
            sums[words] = rows.view(-1, VIEWS, ENCODER_WIDTH)[:, 1].float().sum(0)
    source, target = (_Side.of(side, torch.stack([sums[words] for words in side])) for side in sides)
    steps = pairwise(_path(source, target, _MOST_JOINED))
    return [((i, k), (j, m)) for (i, j), (k, m) in steps if i < k and j < m]


class _Side:
    def __init__(self, vectors: Tensor, lengths: Sequence[float]) -> None:
        self.vectors, self.lengths = vectors, lengths
        self.reached = [0, *accumulate(lengths)]

    @classmethod
    def of(cls, sentences: Sequence[Words], sums: Tensor) -> "_Side":
        """Builds a side without the mean word vector, which mostly encodes language and topic."""
        counts = torch.tensor([float(len(words)) for words in sentences])
        mean = sums.sum(0) / counts.sum() * len(counts) / (len(counts) + _PRIOR_SENTENCES)
        letters = [sum(map(len, words)) + 1 for words in sentences]
        # Lengths are relative to the median sentence, since scripts differ in how many letters they need.
        usual = sorted(letters)[len(letters) // 2]
        return cls(sums - counts[:, None] * mean, [count / usual for count in letters])

    def __len__(self) -> int:
        return len(self.lengths)

    def halved(self) -> "_Side":
        rows = torch.stack([two.sum(0) for two in normalize(self.vectors).split(2)])
        return _Side(rows - rows.mean(0), [1] * len(rows))

    def runs(self, size: int) -> Tensor:
        """Row n is the direction of the `size` sentences from n on."""
        return normalize(self.vectors.unfold(0, size, 1).sum(-1))


def _path(source: _Side, target: _Side, most: int) -> list[Point]:
    moves = [(1, 1), *((1, n) for n in range(2, most + 1)), *((n, 1) for n in range(2, most + 1))]
    moves = [(a, b) for a, b in moves if a <= len(source) and b <= len(target)]
    left = {size: source.runs(size) for size in {a for a, _ in moves}}
    right = {size: target.runs(size) for size in {b for _, b in moves}}
    best: dict[Point, tuple[float, Point]] = {(0, 0): (0, (0, 0))}

    def offer(point: Point, origin: Point, gain: float) -> None:
        if origin in best and (point not in best or best[origin][0] + gain > best[point][0]):
            best[point] = best[origin][0] + gain, origin

    for i, (low, high) in enumerate(_band(source, target)):
        for a, b in moves:
            first = max(low, b)
            if i < a or first > high:
                continue
            similarities = right[b][first - b : high - b + 1] @ left[a][i - a]
            length = source.reached[i] - source.reached[i - a]
            for j, similarity in enumerate(similarities.tolist(), start=first):
                other = target.reached[j] - target.reached[j - b]
                cost = JOINING_COST * (a + b - 2) + LENGTH_COST * abs(
                    math.log((length + 0.3) / (other + 0.3))
                )
                offer((i, j), (i - a, j - b), similarity - LEAST_SIMILARITY - cost)
        for j in range(low, high + 1):
            offer((i, j), (i - 1, j), 0)
            offer((i, j), (i, j - 1), 0)
    path = [(len(source), len(target))]
    while path[-1] != (0, 0):
        path.append(best[path[-1]][1])
    return path[::-1]


def _band(source: _Side, target: _Side) -> Iterator[Piece]:
    """For each count of source sentences, the least and the most target sentences worth trying."""
    if min(len(source), len(target)) <= _SMALL:
        yield from [(0, len(target))] * (len(source) + 1)
        return
    rough = _path(source.halved(), target.halved(), 2)
    least, most = [len(target)] * (len(source) + 1), [0] * (len(source) + 1)
    for i, j in rough:
        for near in range(max(0, 2 * i - _BAND), min(2 * i + _BAND, len(source)) + 1):
            least[near] = min(least[near], max(0, 2 * j - _BAND))
            most[near] = max(most[near], min(2 * j + _BAND, len(target)))
    yield from zip(least, most, strict=True)
