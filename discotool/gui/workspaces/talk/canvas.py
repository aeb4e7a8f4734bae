"""The widget that shows the talk, and what the mouse does in it."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from discotool.corpus.talks.talk import Item
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.spans import Span, overlaps, touches
from discotool.gui.actions.menus.talk import TALK
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.selection import Selection, dragged
from discotool.gui.widgets.theme import colour
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.flow import Flow
from discotool.gui.workspaces.talk.margin import margin_marks
from discotool.gui.workspaces.talk.painting import RowPainter

DEFAULT_TEXT_SIZE = 13
_BREATHING_ROOM = 44
# The share of the view that is kept for the text after the focus.
_AHEAD = 0.3


class TalkCanvas(QAbstractScrollArea):
    """Shows the talk. Input methods stay off here, so that a Chinese IME cannot swallow its keys."""

    def __init__(self, controller: TalkController, actions: Actions) -> None:
        super().__init__()
        self.flow: Flow | None = None
        self.text_size = DEFAULT_TEXT_SIZE
        self._controller = controller
        self._actions = actions
        self._laid_out: object = None
        self._revealed: object = None
        # The offset where the button went down.
        self._pressed: int | None = None
        self._pressed_at = QPointF()
        # Text must not move under the mouse.
        self._is_clicking = False
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("The talk")
        self.verticalScrollBar().setSingleStep(24)
        self.addActions(actions.of_the_text(TALK))

    def refresh(self) -> None:
        cursor = self._controller.cursor
        width = self.viewport().width()
        if cursor is None:
            self.flow = self._laid_out = None
            return
        talk_view = cursor.talk_view
        wanted = tuple(talk_view.outlines), [row.extents for row in talk_view.rows], width, self.text_size
        if wanted != self._laid_out:
            self._laid_out = wanted
            self._revealed = None
            self.flow = Flow(talk_view, self.font(), self.text_size - talk_view.two_sided, width)
        # Only when the annotator has moved: an arriving suggestion must not scroll the text back.
        place = cursor.side, cursor.selection, cursor.focus and cursor.focus.key
        if place != self._revealed and self._pressed is None and not self._is_clicking:
            self._reveal()
        self._revealed = place
        self._fit_scroll_bar()
        self.viewport().update()

    def shows(self, span: Span) -> bool:
        """Whether any of `span`, on the cursor's side, is in view."""
        if (flow := self.flow) is None:
            return False
        top = self.verticalScrollBar().value()
        bottom = top + self.viewport().height()
        in_view = []
        for index in flow.rows_between(top, bottom):
            if block := flow.blocks(index)[self._controller.here.side]:
                in_view.append(block.lines_between(top - flow.tops[index], bottom - flow.tops[index]))
        return overlaps(span, tuple(in_view))

    def scroll_to_selection(self) -> None:
        self._revealed = None
        self.refresh()

    def point_of(self, side: int, offset: int) -> QPointF | None:
        """Returns the middle of a character, in the viewport's coordinates."""
        box = self.flow.box_at(side, offset) if self.flow else None
        return box.center() - QPointF(0, self.verticalScrollBar().value()) if box else None

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.scroll_to_selection()

    def paintEvent(self, event: QPaintEvent) -> None:
        cursor = self._controller.cursor
        flow = self.flow
        top = self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), colour("paper"))
            if cursor and flow:
                rows = RowPainter(painter, cursor, flow, self._controller.linking.echo)
                for index in flow.rows_between(top, top + self.viewport().height()):
                    painter.resetTransform()
                    painter.translate(0, flow.tops[index] - top)
                    rows.paint(
                        index, top - flow.tops[index], top + self.viewport().height() - flow.tops[index]
                    )
        self._fit_scroll_bar()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cursor = self._controller.cursor
        flow = self.flow
        point = self._in_flow(event)
        if not (cursor and flow and flow.rows):
            return
        side = flow.side_at(point.x())
        offset = flow.offset_at(side, point)
        mark = self._mark_at(side, point)
        if offset is None:
            return
        if side != cursor.side:
            cursor.side = side
            cursor.hold(None)
        piece = cursor.word_at(side, offset)
        selected = cursor.selection.piece
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed = offset if left and not mark else None
        self._pressed_at = event.position()
        if mark:
            cursor.go_to(mark)
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            cursor.select(Selection(hull((piece, selected)) or piece))
        elif left or not touches(piece, selected):
            cursor.select(Selection(piece))
        self._show_click()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag selects words; within one word, or with Alt, characters."""
        cursor = self._controller.cursor
        moved = (event.position() - self._pressed_at).manhattanLength()
        if not (cursor and self.flow) or self._pressed is None or moved < 5:
            return
        y = event.position().y()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + int(min(y, 0) + max(y - self.viewport().height(), 0)))
        if (offset := self.flow.offset_at(cursor.side, self._in_flow(event))) is not None:
            low, high = sorted((offset, self._pressed))
            first, last = (cursor.word_at(cursor.side, at) for at in (low, high))
            by_character = Qt.KeyboardModifier.AltModifier in event.modifiers()
            cursor.select(dragged(cursor.talk.text, (low, high + 1), first, last, by_character=by_character))
            self.refresh()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Only a click focuses a signal, so that an argument can be dragged from one."""
        cursor = self._controller.cursor
        pressed = self._pressed
        clicked = (event.position() - self._pressed_at).manhattanLength() < 5 and not event.modifiers()
        if cursor and pressed is not None:
            if clicked and (item := cursor.item_at((pressed, pressed + 1))):
                cursor.hold(item.key)
            self._show_click()
        self._pressed = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        cursor = self._controller.cursor
        flow = self.flow
        point = self._in_flow(event)
        in_text = cursor and flow and point.x() <= flow.columns[cursor.side].right()
        if cursor and in_text and not cursor.item_at(cursor.selection.piece):
            self._actions["talk.add_connective"].trigger()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._actions.context_menu(self, TALK).popup(event.globalPos())

    def _show_click(self) -> None:
        self._is_clicking = True
        try:
            self._controller.perform(lambda: None)
        finally:
            self._is_clicking = False

    def _in_flow(self, event: QMouseEvent) -> QPointF:
        return event.position() + QPointF(0, self.verticalScrollBar().value())

    def _mark_at(self, side: int, point: QPointF) -> Item | None:
        assert self.flow
        index = self.flow.row_at(point.y())
        block = self.flow.blocks(index)[side]
        extent = self.flow.rows[index][side]
        if not (block and extent):
            return None
        cursor = self._controller.here
        marks = list(margin_marks(cursor.talk_view.talk_side(side), block, extent, cursor.focus))
        in_row = point - QPointF(0, self.flow.tops[index])
        return next((item for box, item in reversed(marks) if box.contains(in_row)), None)

    def _reveal(self) -> None:
        """Scrolls to the selection's moving edge, and to the whole relation in focus if there is room."""
        cursor = self._controller.here
        flow = self.flow
        assert flow
        relation = cursor.relation
        start, end = cursor.selection.piece
        whole = hull(relation.arg1 + relation.arg2 + relation.signal) if relation else None
        offsets = [whole[1] - 1, whole[0]] if whole and touches(whole, (start, end)) else []
        offsets += [start, end - 1][:: -1 if cursor.selection.backward else 1]
        for offset in offsets:
            flow.box_at(cursor.side, offset)
        self._fit_scroll_bar()
        bar = self.verticalScrollBar()
        height = self.viewport().height()
        room = min(_BREATHING_ROOM, height / 4)
        boxes = list(filter(None, (flow.box_at(cursor.side, offset) for offset in offsets)))
        top = min((b.top() for b in boxes), default=0)
        bottom = max((b.bottom() for b in boxes), default=0)
        if boxes and not (bar.value() + room <= top and bottom <= bar.value() + height * (1 - _AHEAD)):
            # Scroll far enough that the next few steps need no scrolling.
            bar.setValue(int(top - (height - (bottom - top)) * _AHEAD))
        for box in boxes:
            bar.setValue(int(min(max(bar.value(), box.bottom() + room - height), box.top() - room)))

    def _fit_scroll_bar(self) -> None:
        height = self.viewport().height()
        self.verticalScrollBar().setPageStep(height)
        self.verticalScrollBar().setMaximum(
            max(0, int(self.flow.height - height * (1 - _AHEAD))) if self.flow else 0
        )
