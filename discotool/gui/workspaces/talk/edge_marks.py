"""Letters over the text at the places that an argument's edge can move to. Typing one moves it there."""

import string
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent

from discotool.corpus.errors import DiscotoolError
from discotool.corpus.relations.edge_stops import EdgeStop, edge_stops
from discotool.corpus.relations.relation import Relation
from discotool.corpus.relations.sense_keys import SHIFT
from discotool.gui.actions.keys import keyed
from discotool.gui.actions.registry import Actions
from discotool.gui.widgets.key_prompt import KeyPrompt
from discotool.gui.widgets.theme import ROLES, colour
from discotool.gui.workspaces.talk.canvas import TalkCanvas
from discotool.gui.workspaces.talk.controller import TalkController
from discotool.gui.workspaces.talk.editing import Editing

# Without D, which opens the marks and may be pressed twice, and without I and L, which look alike.
_LETTERS = [letter for letter in string.ascii_uppercase if letter not in "DIL"]
_STROKES = (*_LETTERS, *(SHIFT + letter for letter in _LETTERS))


class EdgeMarks(KeyPrompt):
    def __init__(
        self, controller: TalkController, editing: Editing, canvas: TalkCanvas, actions: Actions
    ) -> None:
        super().__init__(canvas.viewport(), canvas)
        self._controller = controller
        self._editing = editing
        self._canvas = canvas
        self._actions = actions
        self._relation: Relation | None = None
        # By the key that chooses each.
        self.stops: dict[str, EdgeStop] = {}
        self.setAccessibleName("Where an edge can move")
        self._was_clicked = False
        canvas.viewport().installEventFilter(self)

    def by_action(self) -> dict[str, Callable[[], object]]:
        return {"move_edge": self._open}

    def stops_for(self, relation: Relation) -> list[EdgeStop]:
        here = self._controller.here
        sure = (item.relation for item in here.talk_side.items if not item.tentative)
        connectives = (other.signal[0] for other in sure if other.signal)
        return edge_stops(relation, here.outline, connectives)[: len(_STROKES)]

    def answer(self, stroke: str) -> None:
        if stop := self.stops.get(stroke):
            self._actions.decide(partial(self._controller.perform, partial(self._move, stop)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Drops the second click of a double click on a letter, which would make a connective in the text."""
        if event.type() == QEvent.Type.MouseButtonPress:
            self._was_clicked = False
        return event.type() == QEvent.Type.MouseButtonDblClick and self._was_clicked

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._was_clicked = True
        if stroke := next((stroke for stroke, box in self.boxes() if box.contains(event.position())), None):
            self.answer(stroke)
        else:
            self.dismiss()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._font())
            for stroke, box in self.boxes():
                stop = self.stops[stroke]
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(colour(ROLES[stop.role]))
                painter.drawRoundedRect(box, 2, 2)
                # A stem runs down beside the character that the argument would start or end with.
                left = box.left() if self._is_left_edge(stop) else box.right() - 1.5
                painter.drawRect(QRectF(left, box.center().y(), 1.5, box.height() * 1.6))
                painter.setPen(colour("paper"))
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self._label(stroke))

    def _open(self) -> None:
        self._relation = self._editing.relation
        stops = self.stops_for(self._relation)
        if not stops:
            raise DiscotoolError(
                keyed("This relation has no edge to move. Select, and press {talk.arg1} or {talk.arg2}.")
            )
        # The nearest get the small letters, in the order of the text.
        small = sorted(stops[: len(_LETTERS)], key=lambda stop: stop.offset)
        self.stops = dict(zip(_STROKES, (*small, *stops[len(_LETTERS) :]), strict=False))
        self.setGeometry(self._canvas.viewport().rect())
        self.ask()
        self._actions.guard.note_warning()
        self._controller.said.emit("Type or click the letter that an argument's edge should move to.", False)

    def _move(self, stop: EdgeStop) -> None:
        self.dismiss()
        relation = self._editing.relation
        if relation != self._relation:
            raise DiscotoolError("Nothing was saved, as the proposal has just changed. Look, and try again.")
        if not self._canvas.shows((stop.character,)):
            raise DiscotoolError("Nothing was saved, as that letter was out of view. Scroll, and try again.")
        self._editing.save(stop.applied_to(relation), "Move an argument's edge")

    def _font(self) -> QFont:
        font = self.font()
        font.setPointSizeF(max(8, self._canvas.text_size * 0.68))
        font.setBold(True)
        return font

    def boxes(self) -> Iterator[tuple[str, QRectF]]:
        """Yields each key with its label's box, above the text and clear of the label before it."""
        flow = self._canvas.flow
        cursor = self._controller.cursor
        if not (flow and cursor):
            return
        metrics = QFontMetricsF(self._font())
        top = self._canvas.verticalScrollBar().value()
        last = QRectF()
        for stroke, stop in sorted(self.stops.items(), key=lambda entry: entry[1].character):
            if (character := flow.box_at(cursor.side, stop.character[0])) is None:
                continue
            width = metrics.horizontalAdvance(self._label(stroke)) + 3
            left = character.left() - 2 if self._is_left_edge(stop) else character.right() + 2 - width
            box = QRectF(left, character.top() - top - metrics.height() + 2, width, metrics.height() - 1)
            if box.intersects(last) and flow.rtl[cursor.side]:
                box.moveRight(last.left() - 1)
            elif box.intersects(last):
                box.moveLeft(last.right() + 1)
            last = box
            yield stroke, box

    def _is_left_edge(self, stop: EdgeStop) -> bool:
        flow = self._canvas.flow
        return stop.is_start != bool(flow and flow.rtl[self._controller.here.side])

    def _label(self, stroke: str) -> str:
        letter = stroke.removeprefix(SHIFT) if stroke.startswith(SHIFT) else stroke.lower()
        return f"[{letter}" if self._is_left_edge(self.stops[stroke]) else f"{letter}]"
