"""Small labels over or under words, moved aside so that none covers another or leaves the page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from discotool.gui.widgets.theme import colour

_GAP = 9


@dataclass(frozen=True)
class Caption:
    text: str
    # A colour of the theme.
    colour: str
    box: QRectF


def caption(text: str, name: str, word: QRectF, metrics: QFontMetricsF, *, above: bool = True) -> Caption:
    top = word.top() - metrics.height() if above else word.bottom() - metrics.height() * 0.15
    return Caption(
        text, name, QRectF(word.left() - 2, top, metrics.horizontalAdvance(text), metrics.height())
    )


def spread(captions: Iterable[Caption], left: float, right: float, metrics: QFontMetricsF) -> list[Caption]:
    """Each as near to its word as the others on its line allow."""
    lines: dict[float, list[Caption]] = defaultdict(list)
    for one in sorted(captions, key=lambda one: one.box.left()):
        lines[one.box.top()].append(one)
    return [one for line in lines.values() for one in _spread_line(line, left, right, metrics)]


def paint_captions(painter: QPainter, captions: Iterable[Caption]) -> None:
    for one in captions:
        painter.setPen(colour(one.colour))
        painter.drawText(one.box.topLeft() + QPointF(0, painter.fontMetrics().ascent()), one.text)


def _spread_line(line: Sequence[Caption], left: float, right: float, metrics: QFontMetricsF) -> list[Caption]:
    widest = _widest([one.box.width() for one in line], right - left - _GAP * (len(line) - 1))
    placed = []
    for one in line:
        box = QRectF(max(one.box.left(), left), one.box.top(), min(one.box.width(), widest), one.box.height())
        is_cut = one.box.width() > widest
        text = metrics.elidedText(one.text, Qt.TextElideMode.ElideMiddle, widest) if is_cut else one.text
        placed.append(replace(one, text=text, box=box))
        left = box.right() + _GAP
    for one in reversed(placed):
        one.box.moveRight(min(one.box.right(), right))
        right = one.box.left() - _GAP
    return placed


def _widest(widths: Sequence[float], room: float) -> float:
    """The width to which the longest must be cut for all to fit."""
    for number, width in enumerate(sorted(widths)):
        if width > (share := room / (len(widths) - number)):
            return max(share, 0)
        room -= width
    return max(widths)
