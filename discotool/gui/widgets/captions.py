"""Small labels over or under words, moved aside so that none covers another or leaves the page."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from discotool.gui.widgets.shortening import Keep, paint_fitted
from discotool.gui.widgets.theme import colour

# Between two captions, as a share of their height.
_GAP = 0.55


@dataclass(frozen=True)
class Caption:
    text: str
    # A colour of the theme.
    colour: str
    box: QRectF


def caption(
    text: str, name: str, word: QRectF, metrics: QFontMetricsF, *, above: bool = True, rtl: bool
) -> Caption:
    """Returns a caption that begins where its word does."""
    top = word.top() - metrics.height() if above else word.bottom() - metrics.height() * 0.15
    width = metrics.horizontalAdvance(text)
    left = word.right() + 2 - width if rtl else word.left() - 2
    return Caption(text, name, QRectF(left, top, width, metrics.height()))


def spread(
    captions: Iterable[Caption], left: float, right: float, metrics: QFontMetricsF, *, rtl: bool
) -> list[Caption]:
    """Returns the captions, each as near to its word as the others on its line allow."""
    if rtl:
        return list(map(_mirrored, spread(map(_mirrored, captions), -right, -left, metrics, rtl=False)))
    lines: dict[float, list[Caption]] = defaultdict(list)
    for label in sorted(captions, key=lambda label: label.box.left()):
        lines[label.box.top()].append(label)
    return [
        label for line in lines.values() for label in _spread_line(line, left, right, _GAP * metrics.height())
    ]


def paint_captions(painter: QPainter, captions: Iterable[Caption]) -> None:
    for label in captions:
        painter.setPen(colour(label.colour))
        paint_fitted(painter, label.box, label.text, Keep.BOTH_ENDS)


def _mirrored(label: Caption) -> Caption:
    return replace(label, box=label.box.translated(-2 * label.box.center().x(), 0))


def _spread_line(line: Sequence[Caption], left: float, right: float, gap: float) -> list[Caption]:
    widest = _widest([label.box.width() for label in line], right - left - gap * (len(line) - 1))
    placed = []
    for label in line:
        box = QRectF(
            max(label.box.left(), left), label.box.top(), min(label.box.width(), widest), label.box.height()
        )
        placed.append(replace(label, box=box))
        left = box.right() + gap
    for label in reversed(placed):
        label.box.moveRight(min(label.box.right(), right))
        right = label.box.left() - gap
    return placed


def _widest(widths: Sequence[float], room: float) -> float:
    """The width to which the longest must be cut for all to fit."""
    for number, width in enumerate(sorted(widths)):
        if width > (share := room / (len(widths) - number)):
            return max(share, 0)
        room -= width
    return max(widths)
