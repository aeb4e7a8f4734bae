"""A selection, moved and extended by units: characters, words, clauses or sentences."""

from dataclasses import dataclass

from discotool.corpus.pairs.pair import Side
from discotool.corpus.text.spans import Piece, Span, is_blank, token_range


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
        start, stop = self.piece
        # An edge inside a unit goes to that unit's edge first.
        if self.backward if end - first > 1 else step < 0:
            inside = step < 0 and _unit(units, first)[0] < start
            return Selection(
                (min(_unit(units, first + (0 if inside else step))[0], stop - 1), stop), backward=True
            )
        inside = step > 0 and _unit(units, end - 1)[1] > stop
        return Selection((start, max(_unit(units, end - 1 + (0 if inside else step))[1], start + 1)))

    def widened(self, units: Span, step: int) -> "Selection":
        """As `moved`, but going forward from part of a unit takes that unit whole."""
        first, end = token_range(self.piece, units)
        unit = _unit(units, first)
        part = end - first == 1 and (unit[0] < self.piece[0] or self.piece[1] < unit[1])
        return Selection(unit) if part and step > 0 else self.moved(units, step)

    def narrowed(self, characters: Span, step: int) -> "Selection":
        """One character: the first or last of a longer selection, else the neighbouring one."""
        first, end = token_range(self.piece, characters)
        if end - first > 1:
            return Selection(characters[first if step > 0 else end - 1])
        return self.moved(characters, step)


def words(side: Side) -> Span:
    """Returns the side's tokens, without the invisible ones that a supplied tokenisation may hold."""
    return tuple(t for t in side.tokens if not is_blank(side.text_of((t,)))) or (side.extent,)


def characters_in(text: str, piece: Piece) -> Span:
    return tuple((at, at + 1) for at in range(*piece) if not is_blank(text[at]))


def _unit(units: Span, index: int) -> Piece:
    return units[max(0, min(index, len(units) - 1))]
