"""The DISRPT connective score, and shares with their intervals."""

import math
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist

from discotool.corpus.text.spans import Piece


@dataclass(frozen=True)
class Score:
    """Exact matches of connective pieces."""

    correct: int
    gold_count: int
    pred_count: int

    @property
    def precision(self) -> float:
        return self.correct / self.pred_count if self.pred_count else 0.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold_count if self.gold_count else 0.0

    @property
    def f_score(self) -> float:
        total = self.gold_count + self.pred_count
        return 2 * self.correct / total if total else 0.0


@dataclass(frozen=True)
class Share:
    """A proportion observed in a sample."""

    count: int
    total: int

    @property
    def value(self) -> float | None:
        return self.count / self.total if self.total else None

    @property
    def interval(self) -> tuple[float, float]:
        """The 95% Wilson interval, which is valid even when the sample has no errors."""
        if not self.total:
            return 0, 1
        z = NormalDist().inv_cdf(0.975)
        margin = z * math.sqrt(self.count * (self.total - self.count) / self.total + z**2 / 4)
        low, high = ((self.count + z**2 / 2 + sign * margin) / (self.total + z**2) for sign in (-1, 1))
        return max(0, low), min(1, high)

    def __str__(self) -> str:
        if not self.total:
            return "unknown"
        low, high = self.interval
        return f"{self.value:.1%} ({low * 100:.1f} to {high * 100:.1f}, n = {self.total:,})"


def compare(gold: Collection[Piece], predicted: Collection[Piece]) -> Score:
    return Score(len(set(gold) & set(predicted)), len(gold), len(predicted))


def total(scores: Iterable[Score]) -> Score:
    correct = gold_count = pred_count = 0
    for score in scores:
        correct += score.correct
        gold_count += score.gold_count
        pred_count += score.pred_count
    return Score(correct, gold_count, pred_count)


def official_spans(tags: Sequence[str]) -> list[Piece]:
    """Returns the spans that the shared task's scorer reads from B, I and O tags, quirks included.

    A stray I starts no span, but becomes the end of the next one-token connective. A one-token connective on
    the file's last token is missed.
    """
    spans: list[Piece] = []
    start = end = None
    for index, tag in enumerate(tags):
        if tag == "I":
            end = index
            continue
        if start is not None:
            spans.append((start, start if end is None else end))
            start = end = None
        if tag == "B":
            start = index
    if start is not None and end is not None:
        spans.append((start, end))
    return spans
