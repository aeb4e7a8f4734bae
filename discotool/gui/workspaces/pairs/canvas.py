"""The widget that shows the pair, and what the mouse does in it."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from discotool.corpus.pairs.pair import SOURCE, TARGET, Mark, Pair
from discotool.corpus.text.bitext import hull
from discotool.corpus.text.spans import Piece, token_range, touches, without
from discotool.gui.actions.menus.pairs import PAIRS
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.selection import Selection, dragged, words
from discotool.gui.widgets.theme import colour
from discotool.gui.workspaces.pairs.commands import Commands
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.pairs.cursor import Cursor
from discotool.gui.workspaces.pairs.page import Page, usual_reach

DEFAULT_TEXT_SIZE = 15


class Canvas(QWidget):
    """Input methods stay off here, as on any plain widget, so a Chinese IME cannot swallow its keys."""

    def __init__(self, controller: PairsController, commands: Commands, actions: Actions) -> None:
        super().__init__()
        self.page: Page | None = None
        self.text_size = DEFAULT_TEXT_SIZE
        self._controller, self._commands, self._actions = controller, commands, actions
        self._laid_out: object = None
        # The side and offset where the button went down, and the line being drawn to the other side.
        self._pressed: tuple[int, int] | None = None
        self._thread: tuple[QPointF, QPointF] | None = None
        self._pressed_at = QPointF()
        # The connective last gone to before the button went down. A click may move the focus, a drag not.
        self._anchored: Mark | None = None
        # How much of each side's text is shown, and for which pair. It only grows, so the text stays put.
        self._reaches: list[Piece] = []
        self._reached_for: object = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addActions(actions.of_the_text(PAIRS))

    def refresh(self, width: int, height: int) -> None:
        """`width` and `height` are what the window can show at once."""
        cursor = self._controller.cursor
        texts = cursor and [
            (side.extent, side.text) for side in (*cursor.pair.sides, *self._controller.further)
        ]
        if cursor:
            self._widen(cursor)
        wanted = cursor and (self._controller.pair_id, texts, self._reaches, width, height, self.text_size)
        if wanted != self._laid_out:
            self._laid_out = wanted
            self.page = self._fitted(cursor.pair, width, height) if cursor else None
            self.setMinimumHeight(int(self.page.height) if self.page else 0)
            self.setAccessibleName("\n".join(side.sentence for side in cursor.pair.sides) if cursor else "")
        self.update()

    def selection_box(self) -> QRectF | None:
        cursor = self._controller.cursor
        boxes = self.page.boxes(cursor.side, cursor.selection.piece) if cursor and self.page else []
        return boxes[0] if boxes else None

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("paper"))
            if self.page and (cursor := self._controller.cursor):
                marks = cursor.match.marks if cursor.match else ()
                arguments = [shown for shown in self._controller.shown_arguments if shown.mark in marks]
                all_links = self._actions["all_links"].isChecked()
                self.page.paint(painter, cursor, arguments, all_links=all_links)
            if self._thread:
                painter.setPen(QPen(colour("blue"), 1.5, Qt.PenStyle.DashLine))
                painter.drawLine(*self._thread)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cursor = self._controller.cursor
        if not (cursor and self.page):
            return
        self._anchored = cursor.anchored
        side, offset = self.page.hit(event.position())
        piece, selected = self._word(side, offset), cursor.selections[side].piece
        left = event.button() == Qt.MouseButton.LeftButton
        self._pressed, self._pressed_at = (side, offset) if left else None, event.position()
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            cursor.select(side, Selection((min(piece[0], selected[0]), max(piece[1], selected[1]))))
        elif not left and touches(piece, selected):
            cursor.side = side
        elif left and (mark := cursor.mark_at(side, ((offset, offset + 1),))):
            cursor.go_to(side, mark.span)
            cursor.select(side, Selection(next(part for part in mark.span if part[0] <= offset < part[1])))
        else:
            cursor.select(side, Selection(piece))
        # What was said was about the selection before.
        self._controller.said.emit("", False)
        self._controller.changed.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag selects words; within one word, or with Alt, characters."""
        cursor = self._controller.cursor
        point = event.position()
        if not (cursor and self.page and self._pressed) or (point - self._pressed_at).manhattanLength() < 5:
            return
        side, pressed = self._pressed
        start, end = cursor.pair.sides[side].extent
        facing, offset = self.page.hit(point, around=False)
        # A drag that has gone past the other sentence, into the text around the pair, goes on selecting.
        is_linking = facing != side and start <= pressed < end and self.page.hit(point) == (facing, offset)
        self._thread = (self._pressed_at, point) if is_linking else None
        if is_linking:
            cursor.selections[side] = Selection(self._word(side, pressed))
            cursor.selections[facing] = Selection(self._word(facing, offset))
        else:
            if self._anchored:
                cursor.hold(self._anchored)
            low, high = sorted((self.page.offset_on(side, point), pressed))
            first, last = self._word(side, low), self._word(side, high)
            by_character = Qt.KeyboardModifier.AltModifier in event.modifiers()
            text = cursor.pair.sides[side].text
            cursor.select(side, dragged(text, (low, high + 1), first, last, by_character=by_character))
        self._controller.changed.emit()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        cursor, linking = self._controller.cursor, self._thread
        self._pressed = self._thread = None
        if cursor and linking:
            ends = cursor.selections[SOURCE].piece, cursor.selections[TARGET].piece
            self._controller.perform(lambda: self._commands.toggle_link(*ends))
        elif cursor and not cursor.is_selection_within:
            self._controller.changed.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Marks a word as a connective. In the text around the pair, it selects a sentence."""
        if (cursor := self._controller.cursor) is None:
            return
        if not cursor.is_selection_within:
            outline = self._controller.arguments.outline(cursor.pair.sides[cursor.side])
            if sentence := hull(outline.statements_in(cursor.selection.piece)):
                cursor.select(cursor.side, Selection(sentence))
                self._controller.changed.emit()
        elif not cursor.mark_at(cursor.side, (cursor.selection.piece,)):
            self._actions["add"].trigger()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        self._actions.context_menu(self, PAIRS).popup(event.globalPos())

    def _widen(self, cursor: Cursor) -> None:
        """Shows the selected sentences whole, and while arguments are shown, the one before the pair too."""
        arguments = self._controller.arguments
        sides = cursor.pair.sides
        if (wanted := ([(side.extent, side.text) for side in sides], arguments.is_on)) != self._reached_for:
            self._reached_for = wanted
            self._reaches = list(map(usual_reach, sides))
        if self._pressed:
            return
        reaches = []
        for side, reach, selection in zip(sides, self._reaches, cursor.selections, strict=True):
            needed = [reach]
            if arguments.is_on:
                needed += [extent for extent in arguments.outline(side).extents if extent < side.extent][-1:]
            if without((selection.piece,), (reach,)):
                extents = arguments.outline(side).extents
                needed += extents[slice(*token_range(selection.piece, extents))]
            reaches.append(hull(needed) or reach)
        self._reaches = reaches

    def _fitted(self, pair: Pair, width: int, height: int) -> Page:
        """A long pair gets closer lines, since Enter accepts both sides and both should be in view."""
        for tight in (False, True):
            page = Page(
                pair, self.font(), self.text_size, width, self._controller.further, self._reaches, tight=tight
            )
            if page.sentences.height() <= height:
                break
        return page

    def _word(self, number: int, offset: int) -> Piece:
        side = self._controller.here.pair.sides[number]
        tokens = words(side)
        if not touches((offset, offset + 1), side.extent):
            tokens = self._controller.arguments.outline(side).words or tokens
        return tokens[min(token_range((offset, offset + 1), tokens)[0], len(tokens) - 1)]
