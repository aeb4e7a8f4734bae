"""A wrapped passage, with its geometry in the document's code-point offsets."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import cast

from PySide6.QtCore import QLocale, QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTextLayout, QTextLine, QTextOption

from discotool.corpus.text.spans import Piece

# Qt would break the line at these, or draw a box. Each becomes one space, so offsets hold.
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
# In text with spaces between all its tokens, Qt would part punctuation from its word at these.
_BINDING_SPACES = re.compile(r" +(?=[。，、；：！？．）》〉」』】”…,.;:!?%)\]])|(?<=[（《〈「『【“(\[]) +")


def is_right_to_left(text: str, language: str) -> bool:
    if QLocale(language).textDirection() == Qt.LayoutDirection.RightToLeft:
        return True
    classes = [unicodedata.bidirectional(character) for character in text]
    return classes.count("R") + classes.count("AL") > classes.count("L")


def starts_right_to_left(text: str) -> bool:
    """Whether the first letter, which decides the direction of an `isolated` text, runs right to left."""
    letters = (kind for kind in map(unicodedata.bidirectional, text) if kind in ("L", "R", "AL"))
    return next(letters, "L") != "L"


def _directions(text: str) -> set[str]:
    return set(map(unicodedata.bidirectional, set(text)))


def isolated(text: str) -> str:
    """Returns `text` so that it keeps its own direction in a view that runs left to right."""
    return f"\u2068{text}\u2069" if _directions(text) & {"R", "AL"} else text


def one_line(text: str) -> str:
    return _CONTROLS.sub(" ", text)


class TextBlock:
    def __init__(
        self, text: str, start: int, font: QFont, area: QRectF, spacing: float, *, rtl: bool
    ) -> None:
        """`start` is the offset of `text` in its document. Only the top and width of `area` count."""
        self._start = start
        self._one_way = not (rtl or _directions(text) & {"R", "AL", "RLE", "RLO", "RLI"})
        # Qt counts UTF-16 units.
        self._units = [0, *accumulate(2 if ord(character) > 0xFFFF else 1 for character in text)]
        self._layout = QTextLayout(
            _BINDING_SPACES.sub(lambda run: "\xa0" * len(run[0]), one_line(text)), font
        )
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
        for line, first, last in self._runs(piece[0] - self._start, piece[1] - self._start):
            left, right = sorted((_x(line, first, line.Edge.Leading), _x(line, last, line.Edge.Trailing)))
            top = self._middle(line.lineNumber()) - self._box / 2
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

    def _runs(self, index: int, end: int) -> Iterator[tuple[QTextLine, int, int]]:
        """The first and last unit of each line's part; with two directions, of each character."""
        index, end = max(0, index), min(end, len(self._units) - 1)
        while index < end:
            line = self._layout.lineForTextPosition(self._units[index])
            line_end = bisect_left(self._units, line.textStart() + line.textLength())
            stop = max(index + 1, min(end, line_end)) if self._one_way else index + 1
            yield line, self._units[index], self._units[stop - 1]
            index = stop

    def _middle(self, line_number: int) -> float:
        return self._top + (line_number + 0.5) * self._pitch


def _x(line: QTextLine, unit: int, edge: QTextLine.Edge) -> float:
    # PySide returns the position too, whatever its stubs say.
    return cast(tuple[float, int], line.cursorToX(unit, edge))[0]
