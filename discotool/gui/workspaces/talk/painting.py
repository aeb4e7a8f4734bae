"""Paints a row of a talk: its text, the relation in focus, and the other relations as quiet marks."""

from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QPen

from discotool.corpus.relations.relation import (
    IMPLICIT,
    Relation,
    Role,
)
from discotool.corpus.relations.reviews import Covers, Status
from discotool.corpus.text.direction import isolated
from discotool.corpus.text.spans import Piece, Span, token_range, touches
from discotool.gui.widgets.captions import caption, paint_captions, spread
from discotool.gui.widgets.text_block import TextBlock
from discotool.gui.widgets.theme import FAINT, ROLES, STATES, colour
from discotool.gui.workspaces.talk.cursor import TalkCursor, is_drawn
from discotool.gui.workspaces.talk.flow import MARGIN, Flow
from discotool.gui.workspaces.talk.margin import margin_marks, paint_mark

_NO_PEN, _NO_BRUSH = Qt.PenStyle.NoPen, Qt.BrushStyle.NoBrush


class RowPainter:
    def __init__(self, painter: QPainter, cursor: TalkCursor, flow: Flow, echo: Relation | None) -> None:
        """`echo` is lit on the side that the cursor is not on."""
        self._painter = painter
        self._cursor = cursor
        self._flow = flow
        self._metrics = QFontMetricsF(flow.small)
        self._focus = cursor.focus
        self._relation = cursor.relation
        self._echo = echo
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(flow.small)

    def paint(self, index: int, top: float, bottom: float) -> None:
        """Paints the part of a row between `top` and `bottom`, which count from the top of the row."""
        painter = self._painter
        cursor = self._cursor
        flow = self._flow
        if cursor.talk_view.two_sided and index:
            painter.setPen(colour("line", 0.7))
            painter.drawLine(QPointF(0, -6), QPointF(flow.columns[-1].right() + MARGIN, -6))
        for side, block in enumerate(flow.blocks(index)):
            if block is None:
                painter.setPen(colour("quiet", 0.7))
                painter.drawText(
                    QPointF(flow.columns[side].left(), flow.font.pointSizeF() * 1.9), "unmatched"
                )
                continue
            extent = block.lines_between(top, bottom)
            self._gutter(side, block, extent)
            self._signals(side, block, extent)
            if side == cursor.side and self._relation:
                self._spans(block, self._relation)
            elif self._echo:
                self._washes(block, self._echo, 0.07)
            self._selection(side, block)
            painter.setPen(colour("text"))
            block.draw(painter)
            for box, item in margin_marks(cursor.talk_view.talk_side(side), block, extent, self._focus):
                paint_mark(painter, box, item, focused=item is self._focus)

    def _gutter(self, side: int, block: TextBlock, extent: Piece) -> None:
        """Paints each sentence's time, and a bar if it is reviewed: a pale one if only for connectives."""
        painter = self._painter
        talk = self._cursor.talk_view.talk_side(side).talk
        last_y = None
        for index in range(*token_range(extent, talk.outline.extents)):
            review = talk.sentence_reviews[index]
            if not (boxes := block.boxes((review.start, review.end))):
                continue
            if review.status != Status.UNSEEN:
                name = "green" if review.status.curated else "red"
                bar = QRectF(block.area.left() - 13, boxes[0].top(), 3, boxes[-1].bottom() - boxes[0].top())
                painter.fillRect(bar, colour("paper"))
                painter.fillRect(bar, colour(name, 0.7 if review.covers == Covers.ALL else 0.25))
            if (cues := talk.cues_at((review.start, review.end))) and boxes[0].top() != last_y:
                last_y = boxes[0].top()
                painter.setPen(colour("quiet"))
                area = QRectF(block.area.left() - 70, last_y, 52, boxes[0].height())
                painter.drawText(
                    area, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, clock(cues[0].shown)
                )

    def _signals(self, side: int, block: TextBlock, extent: Piece) -> None:
        # A later piece may stand well after the first.
        for item in self._cursor.talk_view.talk_side(side).items_at((max(0, extent[0] - 500), extent[1])):
            if not is_drawn(item, self._focus):
                continue
            for piece in item.relation.signal:
                if touches(piece, extent):
                    style, name = STATES[item.state]
                    self._painter.setPen(QPen(colour(name, FAINT if item.tentative else 0.8), 1.5, style))
                    for box in block.boxes(piece):
                        self._painter.drawLine(box.bottomLeft(), box.bottomRight())

    def _washes(self, block: TextBlock, relation: Relation, strength: float) -> None:
        self._painter.setPen(_NO_PEN)
        for role, span in reversed(relation.spans.items()):
            self._painter.setBrush(colour(ROLES[role], strength * (1.6 if role == Role.SIGNAL else 1)))
            for box in _boxes(block, span):
                self._painter.drawRoundedRect(box.adjusted(-2, 0, 2, 0), 4, 4)

    def _spans(self, block: TextBlock, relation: Relation) -> None:
        """Paints the spans of the relation in focus. Those that are only proposed get a dashed outline."""
        painter = self._painter
        focus = self._focus
        captions = []
        self._washes(block, relation, 0.16)
        painter.setBrush(_NO_BRUSH)
        for role, span in relation.spans.items():
            stored = focus and focus.accepted and getattr(focus.relation, role) == span
            if not stored or role == Role.SIGNAL:
                style = Qt.PenStyle.SolidLine if stored else Qt.PenStyle.DashLine
                painter.setPen(QPen(colour(ROLES[role]), 1.8 if role == Role.SIGNAL else 1, style))
                for box in _boxes(block, span):
                    painter.drawRoundedRect(box.adjusted(-2, 0, 2, 0), 4, 4)
            for number, (start, _) in enumerate(span, start=1):
                text = role.label + (f" {number}/{len(span)}" if len(span) > 1 else "")
                if role == Role.ARG2 and number == 1:
                    text += self._remark(relation)
                captions += [
                    caption(text, ROLES[role], box, self._metrics, rtl=block.rtl)
                    for box in block.boxes((start, start + 1))
                ]
        left = block.area.left() - 2
        paint_captions(painter, spread(captions, left, block.area.right() + 8, self._metrics, rtl=block.rtl))

    def _remark(self, relation: Relation) -> str:
        """Returns what stands beside the caption of Arg2, in place of a signal."""
        if self._cursor.proposes_no_relation:
            return "  (no relation needed)"
        if relation.type == IMPLICIT and relation.inserted:
            return f"  ({isolated('; '.join(relation.inserted))})"
        return ""

    def _selection(self, side: int, block: TextBlock) -> None:
        painter = self._painter
        active = side == self._cursor.side
        piece = self._cursor.selections[side].piece
        for box in block.boxes(piece):
            if active and not (self._relation and piece in self._relation.signal):
                painter.fillRect(box, colour("text", 0.1))
            painter.fillRect(
                QRectF(box.left(), box.bottom() - 2.5, box.width(), 2.5),
                colour("text", 0.9 if active else 0.2),
            )


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    return f"{minutes}:{seconds:02}"


def _boxes(block: TextBlock, span: Span) -> Iterator[QRectF]:
    return (box for piece in span for box in block.boxes(piece))
