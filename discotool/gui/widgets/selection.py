"""A selection, moved and extended by units: characters, words, clauses or sentences."""

from dataclasses import dataclass

from discotool.corpus.pairs.pair import Side
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.characters import characters_in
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


def words(side: Side) -> Span:
    """Returns the side's tokens, without the invisible ones that a supplied tokenisation may hold."""
    return tuple(t for t in side.tokens if not is_blank(side.text_of((t,)))) or (side.extent,)


def dragged(text: str, passed: Piece, first: Piece, last: Piece, *, by_character: bool) -> Selection:
    """Returns what a drag over `passed` selects, given the words at its ends: within one, characters."""
    words = first[0], last[1]
    if first != last and not by_character:
        return Selection(words)
    characters = characters_in(text, words)
    return Selection(hull(characters[slice(*token_range(passed, characters))]) or first)


def _unit(units: Span, index: int) -> Piece:
    return units[max(0, min(index, len(units) - 1))]
