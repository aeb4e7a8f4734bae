"""The course of a link from a word to its counterpart below."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

# How far a link keeps from the ends of the lines, and from the line of its word.
_BESIDE, _CLEAR = 10, 4
_CORNER = 8


def direct(source: QRectF, target: QRectF) -> QPainterPath:
    path = QPainterPath(QPointF(source.center().x(), source.bottom() + 1))
    _swing(path, QPointF(target.center().x(), target.top() - 1))
    return path


def around(source: QRectF, target: QRectF, below: Sequence[QRectF], above: Sequence[QRectF]) -> QPainterPath:
    """Goes round the source's lines `below` its word, and the target's lines `above` its word."""
    start = QPointF(source.center().x(), source.bottom() + 1)
    end = QPointF(target.center().x(), target.top() - 1)
    down, up = min(
        ((down, up) for down in _lanes(start.x(), below) for up in _lanes(end.x(), above)),
        key=lambda lanes: abs(start.x() - lanes[0]) + abs(lanes[0] - lanes[1]) + abs(lanes[1] - end.x()),
    )
    path = QPainterPath(start)
    if below:
        y = start.y() + _CLEAR
        _follow(path, QPointF(start.x(), y), QPointF(down, y), QPointF(down, below[-1].bottom()))
    _swing(path, QPointF(up, above[0].top()) if above else end)
    if above:
        y = end.y() - _CLEAR
        _follow(path, QPointF(up, y), QPointF(end.x(), y), end)
    return path


def _lanes(x: float, lines: Sequence[QRectF]) -> list[float]:
    """Where a link from `x` can pass the lines."""
    if not lines:
        return [x]
    left, right = min(line.left() for line in lines) - _BESIDE, max(line.right() for line in lines) + _BESIDE
    return [left, right] if left < x < right else [x]


def _swing(path: QPainterPath, end: QPointF) -> None:
    start = path.currentPosition()
    bend = QPointF(0, (end.y() - start.y()) * 0.6)
    path.cubicTo(start + bend, end - bend, end)


def _follow(path: QPainterPath, *points: QPointF) -> None:
    """Straight lines with rounded corners."""
    for corner, following in pairwise(points):
        path.lineTo(_towards(corner, path.currentPosition(), 1))
        path.quadTo(corner, _towards(corner, following, 0.5))
    path.lineTo(points[-1])


def _towards(corner: QPointF, other: QPointF, most: float) -> QPointF:
    line = QLineF(corner, other)
    return line.pointAt(min(most, _CORNER / line.length())) if line.length() else corner
