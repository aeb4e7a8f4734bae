"""BIO tagging with a CRF: the tags that labels allow, the loss, and decoding into pieces with confidences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from torchcrf import CRF

from discotool.corpus.pairs.odds import LEAST_CHANCE, NEAR_MISS_CHANCE
from discotool.corpus.relations.relation import ALTLEX, EXPLICIT
from discotool.corpus.relations.reviews import Covers
from discotool.corpus.text.spans import Piece, Span
from discotool.corpus.training.examples import Example, counted_pieces
from discotool.models.heads.calibration import Calibration
from discotool.models.heads.layers import FORBIDDEN

OUTSIDE, B_EXPLICIT, I_EXPLICIT, B_ALTLEX, I_ALTLEX = range(5)
TAGS = 5

_BEGIN = {EXPLICIT: [B_EXPLICIT], ALTLEX: [B_ALTLEX], None: [B_EXPLICIT, B_ALTLEX]}
_INSIDE = {EXPLICIT: [I_EXPLICIT], ALTLEX: [I_ALTLEX], None: [I_EXPLICIT, I_ALTLEX]}


@torch.no_grad()
def forbid_stray_inside_tags(crf: CRF) -> None:
    for begin, inside in ((B_EXPLICIT, I_EXPLICIT), (B_ALTLEX, I_ALTLEX)):
        crf.start_transitions[inside] = FORBIDDEN
        for previous in set(range(TAGS)) - {begin, inside}:
            crf.transitions[previous, inside] = FORBIDDEN


def tag_loss(crf: CRF, emissions: Tensor, mask: Tensor, batch: Sequence[Example]) -> Tensor:
    """Returns minus the log of the probability of all the paths that the labels allow."""
    allowed = pad_sequence(list(map(_allowed_tags, batch)), batch_first=True).to(emissions.device)
    tags = allowed.int().argmax(-1)
    loss = -crf(emissions, tags, mask)
    if allowed.sum(-1).max() > 1:
        # The score of `tags` appears in both likelihoods and cancels, leaving the two normalisers.
        loss = loss + crf(emissions + FORBIDDEN * ~allowed, tags, mask)
    return loss


def _allowed_tags(example: Example) -> Tensor:
    allowed = torch.zeros(len(example.words), TAGS, dtype=torch.bool)
    allowed[:, [OUTSIDE, B_ALTLEX, I_ALTLEX] if example.covers == Covers.EXPLICIT else [OUTSIDE]] = True
    if example.known is not None:
        allowed[:] = True
        for first, end in example.known:
            allowed[first:end] = torch.arange(TAGS) == OUTSIDE
            allowed[end : end + 1, _INSIDE[None]] = False
    for label in example.labels:
        kind = label.type or (EXPLICIT if example.covers == Covers.EXPLICIT else None)
        for first, end in label.ranges:
            allowed[first:end] = False
            allowed[first, _BEGIN[kind]] = True
            allowed[first + 1 : end, _INSIDE[kind]] = True
    return allowed


@dataclass(frozen=True)
class Tagged:
    """One sentence, as a tagger sees it."""

    path: list[int]
    # For each word, the probability that a connective begins there, and that a connective continues there.
    begins: list[float]
    goes_on: list[float]
    # For each word, the probability that it is part of an AltLex.
    altlex: list[float]
    calibration: Calibration

    @property
    def chances(self) -> dict[int, float]:
        """By word index, each untagged word's probability of being in a connective, unless tiny."""
        untagged = {n: self.begins[n] + self.goes_on[n] for n, tag in enumerate(self.path) if tag == OUTSIDE}
        return {n: round(chance, 4) for n, chance in untagged.items() if chance >= LEAST_CHANCE}

    @property
    def near_misses(self) -> list[Piece]:
        """Untagged words at which a connective may well begin, with the words that would belong to it."""
        pieces: list[Piece] = []
        for n in (n for n, tag in enumerate(self.path) if tag == OUTSIDE):
            if (
                pieces
                and pieces[-1][1] == n
                and self.goes_on[n] > max(self.begins[n], self.begins[pieces[-1][0]] / 2)
            ):
                pieces[-1] = pieces[-1][0], n + 1
            elif self.begins[n] >= NEAR_MISS_CHANCE:
                pieces.append((n, n + 1))
        return pieces

    def likelier_type(self, ranges: Span) -> str:
        """Returns Explicit or AltLex for words assumed to be a connective, even if untagged."""
        words = [n for piece in ranges for n in range(*piece)]
        altlex = sum(self.altlex[n] for n in words)
        either = sum(self.begins[n] + self.goes_on[n] for n in words)
        return ALTLEX if altlex > either / 2 else EXPLICIT

    @property
    def pieces(self) -> list[Piece]:
        pieces: list[Piece] = []
        for index, tag in enumerate(self.path):
            if tag in (B_EXPLICIT, B_ALTLEX):
                pieces.append((index, index + 1))
            elif tag != OUTSIDE:
                pieces[-1] = (pieces[-1][0], index + 1)
        return pieces

    def type_at(self, index: int) -> str:
        return ALTLEX if self.path[index] in (B_ALTLEX, I_ALTLEX) else EXPLICIT

    def weakest_step(self, ranges: Span) -> float:
        """Returns the lowest probability that a piece begins, continues or ends where it does."""
        return min(
            min(self.begins[first], *self.goes_on[first + 1 : end], 1 - sum(self.goes_on[end : end + 1]))
            for first, end in ranges
        )

    def confidence(self, ranges: Span) -> float:
        return self.calibration.of(self.weakest_step(ranges), altlex=self.type_at(ranges[0][0]) == ALTLEX)

    def calibration_cases(self, example: Example) -> Iterator[tuple[float, bool, bool]]:
        gold = set(counted_pieces(example, example.labels))
        for piece in self.pieces:
            if example.looks_for(kind := self.type_at(piece[0])):
                yield self.weakest_step((piece,)), kind == ALTLEX, piece in gold


def decode(crf: CRF, emissions: Tensor, mask: Tensor, calibration: Calibration) -> list[Tagged]:
    # pytorch-crf has no marginals, but they are the one-hot tags minus the likelihood's gradient.
    tags = torch.zeros_like(mask, dtype=torch.long)
    with torch.enable_grad():
        scores = emissions.detach().requires_grad_()
        (gradient,) = torch.autograd.grad(crf(scores, tags, mask), scores)
    marginals = (nn.functional.one_hot(tags, TAGS) - gradient).clamp(0, 1)
    begins, goes_on = (marginals[..., tags_of[None]].sum(-1).tolist() for tags_of in (_BEGIN, _INSIDE))
    altlex = marginals[..., [B_ALTLEX, I_ALTLEX]].sum(-1).tolist()
    return [
        Tagged(path, begins[row][: len(path)], goes_on[row][: len(path)], altlex[row], calibration)
        for row, path in enumerate(crf.decode(emissions, mask))
    ]
