"""A correction of the text, and where it moves every offset."""

from dataclasses import dataclass
from functools import cached_property

from discotool.corpus.text.spans import Piece, Span, touches


@dataclass(frozen=True)
class Correction:
    """`old`, which stands at `start`, becomes `new`."""

    start: int
    old: str
    new: str

    @property
    def extent(self) -> Piece:
        return self.start, self.start + len(self.old)

    @property
    def inverse(self) -> "Correction":
        return Correction(self.start, self.new, self.old)

    def applied_to(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.extent[1] :]

    def touches(self, span: Span) -> bool:
        return any(touches(piece, self.extent) for piece in span)

    def piece(self, piece: Piece) -> Piece:
        """Returns the piece's offsets after the correction. A piece that was wholly deleted becomes empty."""
        start = self._offset(piece[0], is_end=False)
        return start, max(start, self._offset(piece[1], is_end=True))

    def span(self, span: Span) -> Span:
        moved = zip(span, map(self.piece, span), strict=True)
        return tuple(new for old, new in moved if new[0] < new[1] or old[0] == old[1])

    @cached_property
    def _changed(self) -> Piece:
        """The part of `extent` that really differs."""
        head = _alike(self.old, self.new)
        tail = _alike(self.old[head:][::-1], self.new[head:][::-1])
        return self.start + head, self.extent[1] - tail

    def _offset(self, offset: int, *, is_end: bool) -> int:
        first, last = self._changed
        growth = len(self.new) - len(self.old)
        # A span that shares an edge with `old` keeps it, so a letter added to a word joins its span.
        if offset <= self.start:
            return offset
        if offset >= self.extent[1] or offset > last:
            return offset + growth
        if offset < first or (offset == first and (is_end or first < last)):
            return offset
        return last + growth if is_end or offset == last else first


def _alike(a: str, b: str) -> int:
    """Returns how many characters the two texts have in common at their start."""
    return next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
