"""Text that is too long fades out where it is cut. “…” is never used for that: it means a gap in a span."""

from enum import Enum, auto
from html import escape

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QLinearGradient, QPainter, QPen

from discotool.corpus.text.characters import CHARACTER
from discotool.corpus.text.direction import is_mostly_right_to_left, isolated
from discotool.gui.widgets.theme import colour

# How far a fade reaches, in pixels and in characters.
_FADE_WIDTH, FADE_CHARACTERS = 26, 8
_BETWEEN_ENDS = 8
# In characters: more than any window shows on one line.
MOST_ON_A_LINE = 400


class Keep(Enum):
    START = auto()
    END = auto()
    BOTH_ENDS = auto()


def paint_fitted(painter: QPainter, area: QRectF, text: str, keep: Keep = Keep.START) -> None:
    """Paints one line with the painter's pen and font. If it does not fit, it fades where it is cut."""
    if painter.fontMetrics().horizontalAdvance(text) <= area.width() + 1:
        flags = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
        painter.drawText(area, flags, isolated(text))
    elif keep == Keep.BOTH_ENDS:
        half = (area.width() + _BETWEEN_ENDS) / 2
        _paint_cut(painter, area.adjusted(0, 0, -half, 0), text, cut_right=True)
        _paint_cut(painter, area.adjusted(half, 0, 0, 0), text, cut_right=False)
    else:
        _paint_cut(painter, area, text, cut_right=(keep == Keep.START) != is_mostly_right_to_left(text))


def fade_over(painter: QPainter, box: QRectF, *, cut_right: bool) -> None:
    """Fades text that is already painted on paper, towards the edge of `box` at which it was cut."""
    gradient = QLinearGradient(box.topLeft(), box.topRight())
    gradient.setColorAt(0, colour("paper", 0 if cut_right else 1))
    gradient.setColorAt(1, colour("paper", 1 if cut_right else 0))
    painter.fillRect(box, gradient)


def shortened_html(text: str, most: int) -> str:
    """Returns `text` as rich text. Past `most` characters, only its two ends show, fading apart."""
    # Text is never cut between a letter and its vowel sign.
    characters = CHARACTER.findall(text)
    if len(characters) <= most:
        return escape(text)
    start = _fading_html(characters[: most // 2], at_end=True)
    end = _fading_html(characters[-(most // 2) :], at_end=False)
    return f"{start} &nbsp; {end}"


def _fading_html(characters: list[str], *, at_end: bool) -> str:
    """Returns rich text whose last or first characters fade, since more was cut off there."""
    parts = []
    for number, character in enumerate(characters):
        from_cut = len(characters) - number if at_end else number + 1
        if from_cut > FADE_CHARACTERS:
            parts.append(escape(character))
        else:
            ink = colour("text", from_cut / (FADE_CHARACTERS + 2)).name(QColor.NameFormat.HexArgb)
            parts.append(f'<span style="color: {ink}">{escape(character)}</span>')
    return "".join(parts)


def _paint_cut(painter: QPainter, area: QRectF, text: str, *, cut_right: bool) -> None:
    reach = min(_FADE_WIDTH, area.width() / 3)
    if cut_right:
        gradient = QLinearGradient(area.right() - reach, 0, area.right(), 0)
    else:
        gradient = QLinearGradient(area.left() + reach, 0, area.left(), 0)
    pen = painter.pen()
    gone = QColor(pen.color())
    gone.setAlpha(0)
    gradient.setColorAt(0, pen.color())
    gradient.setColorAt(1, gone)
    edge = Qt.AlignmentFlag.AlignLeft if cut_right else Qt.AlignmentFlag.AlignRight
    painter.setPen(QPen(QBrush(gradient), 0))
    painter.drawText(area, edge | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, isolated(text))
    painter.setPen(pen)
