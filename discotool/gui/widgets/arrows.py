"""What Left and Right do to a selection, in text that may run either way, or both."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont

from discotool.corpus.text.direction import is_right_to_left
from discotool.corpus.text.spans import Piece, Span, token_range, touches
from discotool.gui.widgets.selection import Selection
from discotool.gui.widgets.text_block import ENDLESS, TextBlock, runs_one_way

LEFT, RIGHT = -1, 1


@dataclass(frozen=True, kw_only=True)
class Arrows:
    """The arrow keys in one document. Each method takes the `way` that the key points."""

    text: str
    language: str
    sentences: Span

    def step(self, way: int) -> int:
        """Returns 1 if the key points on in the text, and -1 if it points back."""
        return -way if self._rtl else way

    def extended(self, selection: Selection, units: Span, way: int) -> Selection:
        """A selection has no gaps, so it grows in the order of reading even where the direction changes."""
        return selection.extended(units, self.step(way))

    def widened(self, selection: Selection, units: Span, way: int) -> Selection:
        return selection.widened(units, self.step(way))

    def moved(self, selection: Selection, units: Span, way: int) -> Selection:
        """Selects the unit that stands beside the selection."""
        step = self.step(way)
        line, selected = self._along_the_line(selection.piece, units)
        if not selected:
            return selection.moved(units, step)
        index = selected[-1] + 1 if step > 0 else selected[0] - 1
        return Selection(line[max(0, min(index, len(line) - 1))])

    def narrowed(self, selection: Selection, characters: Span, way: int) -> Selection:
        """Selects one character: the one that the key comes to first in a longer selection, else the next."""
        line, selected = self._along_the_line(selection.piece, characters)
        if len(selected) > 1:
            return Selection(line[selected[0] if self.step(way) > 0 else selected[-1]])
        return self.moved(selection, characters, way)

    def _along_the_line(self, piece: Piece, units: Span) -> tuple[list[Piece], list[int]]:
        """Returns the units around `piece` as they stand on a line, and the indices of those in `piece`."""
        first, end = token_range(piece, self.sentences)
        near = self.sentences[max(0, first - 1) : end + 1]
        line = [unit for sentence in near for unit in self._in_sentence(sentence, units)]
        return line, [index for index, unit in enumerate(line) if touches(unit, piece)]

    def _in_sentence(self, sentence: Piece, units: Span) -> Span:
        within = units[slice(*token_range(sentence, units))]
        text = self.text[slice(*sentence)]
        rtl = self._rtl
        if runs_one_way(text, rtl=rtl):
            return within
        block = TextBlock(text, sentence[0], QFont(), QRectF(0, 0, ENDLESS, 0), 1, rtl=rtl)

        def place(unit: Piece) -> tuple[float, float]:
            middle = block.boxes(unit)[0].center()
            return middle.y(), -middle.x() if rtl else middle.x()

        return tuple(sorted(within, key=place))

    @property
    def _rtl(self) -> bool:
        return is_right_to_left(self.text, self.language)
