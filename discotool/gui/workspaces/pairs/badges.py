"""A flag or a status as an icon and a word."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QIcon, QPainter, QPixmap

from discotool.corpus.pairs.matches import pair_flags
from discotool.corpus.pairs.pair import Flag, Pair
from discotool.corpus.pairs.standing import match_pair
from discotool.corpus.relations.origins import COLON
from discotool.corpus.relations.reviews import Status
from discotool.gui.widgets.theme import FLAGS, colour

# An icon, a colour of the theme, and a word.
Badge = tuple[str, str, str]
_SIZE = 16


def flag_badge(flag: Flag) -> Badge:
    return FLAGS[flag][0], FLAGS[flag][1], flag.value


def pair_badges(pair: Pair) -> list[Badge]:
    """Returns the badges for the pair's row in the queue, the most important first."""
    if pair.has_dispute_to_settle:
        return [("≠", "red", "in dispute")]
    if (status := pair.queue_status) != Status.UNSEEN:
        return [("✓", "green", status.value) if status.curated else ("×", "quiet", status.value)]
    matches = match_pair(pair)
    if pair.unread and all(
        mark.origin == COLON and not mark.accepted for match in matches for mark in match.marks
    ):
        return [("", "quiet", "waiting")]
    flags = sorted(set(pair_flags(pair, matches)), key=list(Flag).index, reverse=True)
    flags.sort(key=lambda flag: flag == Flag.TENTATIVE)
    if flags:
        return [flag_badge(flag) for flag in flags]
    if to_check := sum(not all(mark.faint for mark in match.marks) for match in matches):
        return [(str(min(to_check, 9)), "blue", "to check")]
    return [("", "quiet", "no connective")]


def paint_badges(painter: QPainter, area: QRectF, badges: Sequence[Badge]) -> None:
    """Every icon, and words for as many as there is room for."""
    x = area.left()
    for number, (icon, name, word) in enumerate(badges):
        if icon:
            _paint_icon(painter, QPointF(x, area.center().y() - _SIZE / 2), icon, name)
            x += _SIZE + 5
        width = painter.fontMetrics().horizontalAdvance(word)
        if number == 0 or x + width + (len(badges) - number - 1) * (_SIZE + 5) + 6 <= area.right():
            painter.setPen(colour(name))
            painter.drawText(
                QRectF(x, area.top(), width + 2, area.height()), Qt.AlignmentFlag.AlignVCenter, word
            )
            x += width + 9


def flag_icon(flag: Flag) -> QIcon:
    pixmap = QPixmap(2 * _SIZE, 2 * _SIZE)
    pixmap.setDevicePixelRatio(2)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        _paint_icon(painter, QPointF(), *flag_badge(flag)[:2])
    return QIcon(pixmap)


def _paint_icon(painter: QPainter, corner: QPointF, icon: str, name: str) -> None:
    box = QRectF(corner.x(), corner.y(), _SIZE, _SIZE)
    font = QFont(painter.font())
    font.setPixelSize(12)
    font.setBold(True)
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(name))
    painter.drawRoundedRect(box, 4, 4)
    painter.setFont(font)
    painter.setPen(colour("paper"))
    painter.drawText(box.center() - painter.fontMetrics().tightBoundingRect(icon).toRectF().center(), icon)
    painter.restore()
