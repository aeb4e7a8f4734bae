"""A selection in one sentence, moved and extended by words or by characters."""

from dataclasses import dataclass

from discotool.corpus.pairs import Side
from discotool.corpus.spans import Piece, Span, is_blank, token_range


@dataclass(frozen=True)
class Selection:
    piece: Piece
    # Whether its start, not its end, is the edge that moves.
    backward: bool = False

    def moved(self, units: Span, step: int) -> "Selection":
        first, end = token_range(self.piece, units)
        return Selection(_unit(units, end if step > 0 else first - 1))

    def extended(self, units: Span, step: int) -> "Selection":
        first, end = token_range(self.piece, units)
        if self.backward if end - first > 1 else step < 0:
            return Selection((_unit(units, first + step)[0], self.piece[1]), backward=True)
        return Selection((self.piece[0], _unit(units, end - 1 + step)[1]))

    def narrowed(self, characters: Span, step: int) -> "Selection":
        """One character: the first or last of a longer selection, else the neighbouring one."""
        first, end = token_range(self.piece, characters)
        if end - first > 1:
            return Selection(characters[first if step > 0 else end - 1])
        return self.moved(characters, step)


def words(side: Side) -> Span:
    """Without the invisible tokens that a supplied tokenisation may hold."""
    return tuple(t for t in side.tokens if not is_blank(side.text_of((t,)))) or (side.extent,)


def characters(side: Side) -> Span:
    return tuple((at, at + 1) for at in range(*side.extent) if not is_blank(side.text[at])) or (side.extent,)


def _unit(units: Span, index: int) -> Piece:
    return units[max(0, min(index, len(units) - 1))]
