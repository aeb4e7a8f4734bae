"""Paints a sentence on one line, with its keyword in the middle."""

import re
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QPainter, QPen

from discotool.corpus.relations.concordance import Line
from discotool.corpus.relations.origins import State
from discotool.corpus.text.direction import is_right_to_left
from discotool.gui.widgets.fonts import for_language
from discotool.gui.widgets.text_block import ENDLESS, TextBlock
from discotool.gui.widgets.theme import FAINT, STATES, colour

_LONGEST_WORD = 30
# Between the text before a sentence and the sentence, by direction. The mark keeps a Latin word at the end of
# one from changing places with one at the start of the other.
_GAPS = {False: " \u200e ", True: " \u200f "}
# Chinese and Japanese may be cut after any character.
_WORD = re.compile(r"[^\s\u3000-\u9fff\uff00-\uffef]+|\S")


def paint_line(
    painter: QPainter,
    area: QRectF,
    line: Line,
    font: QFont,
    state: State | None,
    *,
    faint: bool = False,
    tentative: bool = False,
    before: float = 0.46,
    context: str = "",
) -> None:
    """Without a `state` the keyword is plain text. An empty keyword only says what to centre on.

    `before` is the share of the width that the words before it get. `context` is the text before the
    sentence, and fills what is left of that width, in a quiet colour.
    """
    rtl = is_right_to_left(line.text, line.language)
    spaced = for_language(font, line.language)
    # Room for the outline.
    spaced.setWordSpacing(2.5)
    sentence_start = line.start
    if context:
        lead = context + _GAPS[rtl]
        line = replace(line, text=lead + line.text, start=line.start - len(lead))
    block = TextBlock(line.text, line.start, spaced, QRectF(0, 0, ENDLESS, 0), 1.5, rtl=rtl)
    start, end = line.span[0] if line.span else (line.start, line.start)
    anchor = (block.boxes((start, max(end, start + 1))) or [block.area])[0]
    share = before if line.span else 0.01
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    shift = QPointF(
        area.right() - area.width() * share - anchor.right()
        if rtl
        else area.left() + area.width() * share - anchor.left(),
        area.center().y() - block.area.center().y(),
    )
    painter.translate(shift)
    shown = _whole_words(block, line, area.translated(-shift))
    painter.setClipRect(shown)
    style, name = STATES[state] if state else (Qt.PenStyle.NoPen, "amber")
    painter.setPen(QPen(colour(name, FAINT if faint or tentative else 1), 1.2, style))
    painter.setBrush(colour(name, 0 if tentative else 0.04 if faint else 0.1 if state else 0.22))
    for box in (box for piece in line.span for box in block.boxes(piece)):
        painter.drawRoundedRect(box.adjusted(-2, 0, 2, 0), 4, 4)
    if context and (gap := block.boxes((sentence_start - len(_GAPS[rtl]), sentence_start))):
        earlier, sentence = _cut_at(shown, gap[0].center().x(), rtl=rtl)
        painter.setClipRect(earlier)
        painter.setPen(colour("quiet", 0.5 if faint else 1))
        block.draw(painter)
        painter.setClipRect(sentence)
    painter.setPen(colour("quiet", 0.7) if faint else colour("text"))
    block.draw(painter)
    painter.restore()


def _cut_at(area: QRectF, x: float, *, rtl: bool) -> tuple[QRectF, QRectF]:
    """Returns the parts of `area` on either side of `x`, in reading order."""
    x = max(area.left(), min(x, area.right()))
    left, right = QRectF(area), QRectF(area)
    left.setRight(x)
    right.setLeft(x)
    return (right, left) if rtl else (left, right)


def _whole_words(block: TextBlock, line: Line, area: QRectF) -> QRectF:
    """`area` without the words that its edges would cut."""
    shown = QRectF(area)
    for x in (area.left(), area.right()):
        offset = block.offset_at(QPointF(x, 0)) - line.start
        start = max(0, offset - _LONGEST_WORD)
        words = _WORD.finditer(line.text, start, offset + _LONGEST_WORD)
        piece = next((word.span() for word in words if word.start() <= offset < word.end()), (0, 0))
        for box in block.boxes((line.start + piece[0], line.start + piece[1])):
            if box.left() < x < box.right() and box.width() < area.width() / 3:
                if x == area.left():
                    shown.setLeft(box.right())
                else:
                    shown.setRight(box.left())
    return shown
