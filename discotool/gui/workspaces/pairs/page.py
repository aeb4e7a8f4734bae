"""Lays out and paints a pair: both sentences, their marks and links, and the text around them."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from discotool.corpus.pairs.pair import SOURCE, TARGET, Mark, Pair, Side
from discotool.corpus.relations.relation import ALTLEX, Role
from discotool.corpus.text.spans import Piece, Span, overlaps
from discotool.gui.widgets.precedents import brief_name
from discotool.gui.widgets.text_block import TextBlock, is_right_to_left
from discotool.gui.widgets.theme import FAINT, ROLES, STATES, colour
from discotool.gui.workspaces.pairs.cursor import Cursor

_GUTTER, _MARGIN, _WIDEST = 64, 36, 980
_CONTEXT_CHARACTERS = 160


class Page:
    def __init__(self, pair: Pair, font: QFont, size: int, width: int, further: Sequence[Side] = ()) -> None:
        """`further` are the translations in other languages."""
        self._small = QFont(font)
        self._small.setPointSizeF(max(8.0, size * 0.52))
        self._dim, large = QFont(font), QFont(font)
        self._dim.setPointSizeF(size * 0.62)
        large.setPointSizeF(size)
        third = QFont(font)
        third.setPointSizeF(size * 0.75)
        # Room for the outlines.
        large.setWordSpacing(size * 0.18)
        self._width = max(120, min(width - _GUTTER - _MARGIN, _WIDEST))
        self._left = max(_GUTTER, (width - self._width) / 2)
        self.height = 18.0
        self._context = [
            self._add(side, text, 0, self._dim, 1.6) for side in pair.sides if (text := _before(side))
        ]
        self.height = max(self.height, 18 + size * 2.7) + size * 1.6
        self.blocks: list[TextBlock] = []
        for side in pair.sides:
            self.blocks.append(self._add(side, side.sentence, side.extent[0], large, 2.45))
            self.height += size * 2.6
        self.height -= size
        self._further = [(side.language, self._add(side, side.sentence, 0, third, 1.6)) for side in further]
        self.height += size if further else 0
        self._context += [
            self._add(side, text, 0, self._dim, 1.6) for side in pair.sides if (text := _after(side))
        ]
        self.height += 18

    def _add(self, side: Side, text: str, start: int, font: QFont, spacing: float) -> TextBlock:
        area = QRectF(self._left, self.height, self._width, 0)
        block = TextBlock(text, start, font, area, spacing, rtl=is_right_to_left(text, side.language))
        self.height = block.area.bottom()
        return block

    def paint(self, painter: QPainter, cursor: Cursor, arguments: Sequence[Span], *, all_links: bool) -> None:
        """`arguments` are those of the connective in focus."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(colour("quiet", 0.85))
        for block in self._context:
            block.draw(painter)
        for language, block in self._further:
            painter.setPen(colour("text", 0.8))
            block.draw(painter)
            self._paint_language(painter, language, (block.boxes((0, 1)) or [block.area])[0], "quiet")
        painter.setPen(Qt.PenStyle.NoPen)
        for role, span in zip((Role.ARG1, Role.ARG2), arguments, strict=False):
            painter.setBrush(colour(ROLES[role], 0.14))
            block = self.blocks[cursor.focus.side if cursor.focus else 0]
            for box in (box for piece in span for box in block.boxes(piece)):
                painter.drawRoundedRect(box, 4, 4)
        self._paint_links(painter, cursor, all_links)
        for mark in cursor.marks:
            self._paint_mark(painter, mark, cursor)
        for side, block in enumerate(self.blocks):
            self._paint_selection(painter, side, cursor)
            painter.setPen(colour("text"))
            block.draw(painter)
            self._paint_captions(painter, side, cursor)

    def _paint_links(self, painter: QPainter, cursor: Cursor, all_links: bool) -> None:
        match = cursor.match
        spans = [(mark.side, mark.span) for mark in match.marks] if match else []
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for link in cursor.pair.links:
            in_focus = any(overlaps((link[side],), span) for side, span in spans)
            selected = overlaps((link[cursor.side],), (cursor.selection.piece,))
            ends = [self.blocks[side].boxes(link[side]) for side in (SOURCE, TARGET)]
            if (in_focus or selected or all_links) and all(ends):
                strength = 0.85 if in_focus or selected else 0.35
                painter.setPen(
                    QPen(colour("blue" if in_focus else "quiet", strength), 1.8 if in_focus else 1.1)
                )
                top = QPointF(ends[SOURCE][-1].center().x(), ends[SOURCE][-1].bottom() + 1)
                bottom = QPointF(ends[TARGET][0].center().x(), ends[TARGET][0].top() - 1)
                bend = QPointF(0, (bottom.y() - top.y()) * 0.55)
                path = QPainterPath(top)
                path.cubicTo(top + bend, bottom - bend, bottom)
                painter.drawPath(path)
        painter.setPen(QPen(colour("amber"), 2.5, Qt.PenStyle.DashLine))
        for stray in (match.stray for match in cursor.matches):
            for side, span in enumerate(stray):
                for box in (box for piece in span for box in self.blocks[side].boxes(piece)):
                    painter.drawLine(box.bottomLeft(), box.bottomRight())

    def _paint_mark(self, painter: QPainter, mark: Mark, cursor: Cursor) -> None:
        style, name = STATES[mark.state]
        focused = mark is cursor.focus
        pieces = [self.blocks[mark.side].boxes(piece) for piece in mark.span]
        strength = FAINT if mark.tentative else 1
        painter.setPen(QPen(colour(name, strength), 2.4 if focused else 1.3, style))
        painter.setBrush(colour(name, 0.2 * strength if focused else 0 if mark.tentative else 0.08))
        for box in (box for boxes in pieces for box in boxes):
            painter.drawRoundedRect(box.adjusted(-2.5, 0, 2.5, 0), 5, 5)

    def _paint_selection(self, painter: QPainter, side: int, cursor: Cursor) -> None:
        """A bar under the selected words; a faint one on the other side, where a link would end."""
        piece: Piece = cursor.selections[side].piece
        active = side == cursor.side
        painter.setPen(Qt.PenStyle.NoPen)
        for box in self.blocks[side].boxes(piece):
            if active and not any(mark.side == side and piece in mark.span for mark in cursor.marks):
                painter.setBrush(colour("text", 0.12))
                painter.drawRoundedRect(box.adjusted(-1, 1, 1, 0), 3, 3)
            painter.setBrush(colour("text", 0.9 if active else 0.22))
            painter.drawRoundedRect(QRectF(box.left(), box.bottom() - 4.5, box.width(), 2.5), 1, 1)

    def _paint_language(self, painter: QPainter, language: str, line: QRectF, name: str) -> None:
        painter.setFont(self._dim)
        painter.setPen(colour(name))
        gutter = QRectF(self._left - _GUTTER, line.top(), _GUTTER - 18, line.height())
        painter.drawText(gutter, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, language)

    def _paint_captions(self, painter: QPainter, side: int, cursor: Cursor) -> None:
        """The language in the gutter, and each connective's sense on the side away from the links."""
        block, metrics = self.blocks[side], QFontMetricsF(self._small)
        first = block.boxes(cursor.pair.sides[side].extent)[:1] or [block.area]
        name = "blue" if side == cursor.side else "quiet"
        self._paint_language(painter, cursor.pair.sides[side].language, first[0], name)
        painter.setFont(self._small)
        captions = [
            (boxes[0], _caption(mark, number), mark)
            for mark in cursor.marks
            for number, piece in enumerate(mark.span)
            if mark.side == side and (boxes := block.boxes(piece))
        ]
        free_from: dict[float, float] = {}
        for box, text, mark in sorted(captions, key=lambda caption: caption[0].left()):
            width = metrics.horizontalAdvance(text)
            x = max(
                min(box.left() - 2, block.area.right() + _MARGIN - 6 - width), free_from.get(box.top(), 0)
            )
            free_from[box.top()] = x + width + 10
            y = box.top() - 4 if side == SOURCE else box.bottom() + metrics.ascent() + 1
            painter.setPen(colour("quiet" if mark.tentative else STATES[mark.state][1]))
            painter.drawText(QPointF(x, y), text)


def _caption(mark: Mark, piece: int) -> str:
    """Pieces of one connective are numbered, and the first carries the sense."""
    count = f"{piece + 1}/{len(mark.span)}" if len(mark.span) > 1 else ""
    if piece:
        return count
    notes = "unsure" if mark.unsure else "", "note" if mark.note else ""
    parts = count, ALTLEX if mark.type == ALTLEX else "", brief_name(mark.sense), *notes
    return " · ".join(filter(None, parts)) + ("?" if mark.tentative else "")


def _before(side: Side) -> str:
    line = (
        side.text[max(0, side.extent[0] - 2 * _CONTEXT_CHARACTERS) : side.extent[0]]
        .rstrip()
        .rpartition("\n")[2]
    )
    return line if len(line) <= _CONTEXT_CHARACTERS else "…" + line[-_CONTEXT_CHARACTERS:]


def _after(side: Side) -> str:
    line = side.text[side.extent[1] : side.extent[1] + 2 * _CONTEXT_CHARACTERS].lstrip().partition("\n")[0]
    return line if len(line) <= _CONTEXT_CHARACTERS else line[:_CONTEXT_CHARACTERS] + "…"
