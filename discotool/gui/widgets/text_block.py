"""A wrapped passage, with its geometry in the document's code-point offsets."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import cast

import regex
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextLine, QTextOption

from discotool.corpus.text.spans import Piece

# A width at which no sentence wraps.
ENDLESS = 100_000

# Qt would break the line at these, or draw a box. Each becomes one space, so offsets hold.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# In text with spaces between all its tokens, Qt would part punctuation from its word at these.
_BINDING_SPACES = re.compile(r" +(?=[。，、；：！？．）》〉」』】”…,.;:!?%)\]])|(?<=[（《〈「『【“(\[]) +")
# What may run against a left-to-right text, and against a right-to-left one. Numbers run left to right.
_TURNING = {
    False: regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}\p{bc=RLE}\p{bc=RLO}\p{bc=RLI}]"),
    True: regex.compile(r"[\p{bc=L}\p{bc=EN}\p{bc=AN}\p{bc=LRE}\p{bc=LRO}\p{bc=LRI}\p{bc=FSI}]"),
}


def runs_one_way(text: str, *, rtl: bool) -> bool:
    return not _TURNING[rtl].search(text)


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


class TextBlock:
    def __init__(
        self, text: str, start: int, font: QFont, area: QRectF, spacing: float, *, rtl: bool
    ) -> None:
        """`start` is the offset of `text` in its document. Only the top and width of `area` count."""
        self._start = start
        self._text = one_line(text)
        self.rtl = rtl
        self._one_way = runs_one_way(text, rtl=rtl)
        # Qt counts UTF-16 units.
        self._units = [0, *accumulate(2 if ord(character) > 0xFFFF else 1 for character in text)]
        self._layout = QTextLayout(_BINDING_SPACES.sub(lambda run: "\xa0" * len(run[0]), self._text), font)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setTextDirection(Qt.LayoutDirection.RightToLeft if rtl else Qt.LayoutDirection.LeftToRight)
        option.setAlignment(Qt.AlignmentFlag.AlignRight if rtl else Qt.AlignmentFlag.AlignLeft)
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        size = QFontMetricsF(font).capHeight() / 0.72
        self._pitch, self._box = size * spacing, size * 1.45
        self._lines: list[QTextLine] = []
        self._boxes: dict[Piece, list[QRectF]] = {}
        self._top = area.top()
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(area.width())
            # By the baseline, so that fallback fonts with taller lines do not shift the text.
            baseline = self._middle(len(self._lines)) + size * 0.36
            line.setPosition(QPointF(area.left(), baseline - line.ascent()))
            self._lines.append(line)
        self._layout.endLayout()
        self.area = QRectF(area.left(), area.top(), area.width(), self._pitch * len(self._lines))

    def draw(self, painter: QPainter) -> None:
        self._layout.draw(painter, QPointF())

    @cached_property
    def line_boxes(self) -> list[QRectF]:
        """The room that each line's text takes."""
        return [
            QRectF(text.left(), self._middle(number) - self._box / 2, text.width(), self._box)
            for number, text in enumerate(line.naturalTextRect() for line in self._lines)
        ]

    def boxes(self, piece: Piece) -> list[QRectF]:
        """One box per stretch on screen: a piece may wrap, or cross a change of direction."""
        if piece in self._boxes:
            return self._boxes[piece]
        boxes = self._boxes[piece] = []
        for line, part in self._by_line(piece[0] - self._start, piece[1] - self._start):
            top = self._middle(line.lineNumber()) - self._box / 2
            for left, right in self._stretches(line, part):
                box = QRectF(left, top, max(right - left, 0.1), self._box)
                if boxes and boxes[-1].adjusted(-2, 1, 2, -1).intersects(box):
                    boxes[-1] |= box
                else:
                    boxes.append(box)
        return boxes

    def offset_at(self, point: QPointF) -> int:
        """The character at or nearest to `point`."""
        unit = self._line_at(point.y()).xToCursor(point.x(), QTextLine.CursorPosition.CursorOnCharacter)
        return self._start + min(bisect_right(self._units, unit) - 1, len(self._units) - 2)

    def lines_between(self, top: float, bottom: float) -> Piece:
        """The text of the lines that show between two heights."""
        first, last = self._line_at(top), self._line_at(bottom)
        edges = first.textStart(), last.textStart() + last.textLength()
        return self._start + bisect_left(self._units, edges[0]), self._start + bisect_left(
            self._units, edges[1]
        )

    def middle_of(self, offset: int) -> float:
        """The height of the line that holds `offset`, or of the nearest."""
        unit = self._units[max(0, min(offset - self._start, len(self._units) - 2))]
        return self._middle(self._layout.lineForTextPosition(unit).lineNumber())

    def _line_at(self, y: float) -> QTextLine:
        return self._lines[max(0, min(int((y - self._top) / self._pitch), len(self._lines) - 1))]

    def _by_line(self, index: int, end: int) -> Iterator[tuple[QTextLine, Piece]]:
        index, end = max(0, index), min(end, len(self._text))
        while index < end:
            line = self._layout.lineForTextPosition(self._units[index])
            line_end = bisect_left(self._units, line.textStart() + line.textLength())
            stop = max(index + 1, min(end, line_end))
            yield line, (index, stop)
            index = stop

    def _stretches(self, line: QTextLine, part: Piece) -> list[tuple[float, float]]:
        """Returns the left and right of each stretch that a part of a line takes, the way the text runs."""
        start, end = part
        first = self._units[start]
        stop = self._units[end]
        text = self._text[start : end + 1]
        if not (self._one_way or (text[0].isalpha() and runs_one_way(text, rtl=self.rtl))):
            # Where the direction changes, a cursor stands at the far end of the words that it is beside.
            glyphs = (run.boundingRect() for run in line.glyphRuns(first, stop - first))
            if stretches := sorted(((box.left(), box.right()) for box in glyphs), reverse=self.rtl):
                return stretches
        left, right = sorted((_x(line, first), _x(line, stop)))
        return [(left, right)]

    def _middle(self, line_number: int) -> float:
        return self._top + (line_number + 0.5) * self._pitch


def _x(line: QTextLine, unit: int) -> float:
    # PySide returns the position too, whatever its stubs say.
    return cast(tuple[float, int], line.cursorToX(unit))[0]
