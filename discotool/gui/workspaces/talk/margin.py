"""The marks in a talk's margin, one for each relation and open gap."""

import math
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QImage, QPainter, QPen

from discotool.corpus.relations.origins import State
from discotool.corpus.relations.relation import (
    ALTLEX,
    ALTLEXC,
    ENTREL,
    EXPLICIT,
    HYPOPHORA,
    IMPLICIT,
    NOREL,
)
from discotool.corpus.talks.talk import Item
from discotool.corpus.text.spans import Piece
from discotool.gui.widgets.text_block import TextBlock
from discotool.gui.widgets.theme import FAINT, STATES, Theme, colour, current
from discotool.gui.workspaces.talk.cursor import is_drawn, is_gap, is_unfinished
from discotool.gui.workspaces.talk.flow import MARGIN
from discotool.project.talks.talk_views import TalkSide

_LETTERS = {EXPLICIT: "E", IMPLICIT: "I", ALTLEX: "A", ALTLEXC: "C", ENTREL: "e", NOREL: "n", HYPOPHORA: "H"}
# The size of a mark, and the room between the text and the first of them.
_MARK, _INDENT = 16, 11


def margin_marks(
    talk_side: TalkSide, block: TextBlock, extent: Piece, focus: Item | None = None
) -> Iterator[tuple[QRectF, Item]]:
    """Yields each drawn item in `extent` with the box of its mark, beside the line where it stands."""
    lines: dict[float, list[Item]] = defaultdict(list)
    for item in talk_side.items_at(extent):
        if is_drawn(item, focus):
            lines[block.middle_of(item.relation.anchor[0])].append(item)
    for y, items in lines.items():
        pitch, columns = _grid(len(items), block.area.height() / len(block.line_boxes))
        left = block.area.right() + _INDENT
        top = y - math.ceil(len(items) / columns) * pitch / 2 + 1
        for number, item in enumerate(items):
            down, across = divmod(number, columns)
            yield QRectF(left + across * pitch, top + down * pitch, pitch - 2, pitch - 2), item


def _grid(count: int, height: float) -> tuple[int, int]:
    """Returns the largest pitch at which `count` marks fit beside one line, and the number of columns."""
    for pitch in range(_MARK + 2, 3, -1):
        columns = (MARGIN - _INDENT) // pitch
        if math.ceil(count / columns) * pitch <= height:
            break
    return pitch, columns


class _Look(NamedTuple):
    # Empty for a gap.
    letter: str
    state: State
    needs_care: bool
    tentative: bool
    focused: bool


def paint_mark(painter: QPainter, box: QRectF, item: Item, *, focused: bool) -> None:
    letter = "" if is_gap(item) else _LETTERS.get(item.relation.type or "", "?")
    look = _Look(letter, item.state, is_unfinished(item) or item.relation.unsure, item.tentative, focused)
    picture = _picture(look, round(box.width()), painter.device().devicePixelRatioF(), current())
    painter.drawImage(round(box.left()) - 1, round(box.top()) - 1, picture)


# Cached, since a screen can hold hundreds of marks. `theme` is only part of the cache's key.
@lru_cache(maxsize=256)
def _picture(look: _Look, size: int, ratio: float, theme: Theme) -> QImage:
    """Returns a mark with one point of room around it, for its outline."""
    side = math.ceil((size + 2) * ratio)
    picture = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        (_paint_relation if look.letter else _paint_gap)(painter, QRectF(1, 1, size, size), look)
    return picture


def _paint_gap(painter: QPainter, box: QRectF, look: _Look) -> None:
    painter.setPen(QPen(colour("blue" if look.focused else "quiet", 0.9), 1.2))
    painter.setBrush(colour("blue") if look.focused else Qt.BrushStyle.NoBrush)
    painter.drawEllipse(box.center(), box.width() * 0.22, box.width() * 0.22)


def _paint_relation(painter: QPainter, box: QRectF, look: _Look) -> None:
    style, name = STATES[look.state]
    accepted = look.state == State.ACCEPTED
    if accepted:
        name = "amber" if look.needs_care else "quiet"
    strength = FAINT if look.tentative and not look.focused else 1
    painter.setPen(Qt.PenStyle.NoPen if accepted or look.focused else QPen(colour(name, strength), 1, style))
    painter.setBrush(colour("blue") if look.focused else colour(name, 0.16 if accepted else 0))
    painter.drawRoundedRect(box, 4, 4)
    font = QFont()
    font.setPixelSize(max(1, round(box.height() * 0.68)))
    painter.setFont(font)
    painter.setPen(colour("paper" if look.focused else name, strength))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, look.letter)
