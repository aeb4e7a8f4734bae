"""Texts that differ only in white space, a BOM, or how their accents are encoded, are the same text."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from unicodedata import normalize

from discotool.corpus.text.spans import Piece, Span


def letters(text: str) -> str:
    return normalize("NFD", "".join(text.replace("\ufeff", "").split()))


def letter_counts(text: str) -> list[int]:
    """Returns, for each offset, how many letters stand before it."""
    sizes = {character: len(letters(character)) for character in set(text)}
    return list(accumulate(map(sizes.__getitem__, text), initial=0))


def in_letters(span: Span, counts: list[int]) -> Span:
    """Converts a span to letter offsets, which are the same in every spelling of the text.

    Pieces with only white space between them are joined.
    """
    pieces: list[Piece] = []
    for start, end in sorted(
        (counts[min(a, len(counts) - 1)], counts[min(b, len(counts) - 1)]) for a, b in span
    ):
        if pieces and start <= pieces[-1][1]:
            pieces[-1] = pieces[-1][0], max(end, pieces[-1][1])
        elif start < end:
            pieces.append((start, end))
    return tuple(pieces)


@dataclass(frozen=True)
class Respelling:
    """Replaces a whole text with one that has the same letters. It moves offsets as a `Correction` does."""

    old: str
    new: str

    @property
    def inverse(self) -> "Respelling":
        return self._inverse

    def applied_to(self, text: str) -> str:
        return self.new

    def piece(self, piece: Piece) -> Piece:
        if self.old == self.new:
            return piece
        old, new = self._counts
        first, last = (old[min(offset, len(self.old))] for offset in piece)
        start = bisect_right(new, first) - 1
        return start, max(start, bisect_left(new, last))

    def span(self, span: Span) -> Span:
        moved = zip(span, map(self.piece, span), strict=True)
        return tuple(new for old, new in moved if new[0] < new[1] or old[0] == old[1])

    @cached_property
    def _inverse(self) -> "Respelling":
        return Respelling(self.new, self.old)

    @cached_property
    def _counts(self) -> tuple[list[int], list[int]]:
        return letter_counts(self.old), letter_counts(self.new)
