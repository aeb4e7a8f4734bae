"""Scrolls a pair that is taller than the window, and knows how much of it has been in view."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from discotool.corpus.errors import DiscotoolError
from discotool.gui.actions.keys import keyed
from discotool.gui.workspaces.pairs.canvas import Canvas
from discotool.gui.workspaces.pairs.controller import PairsController
from discotool.gui.workspaces.pairs.page import Page

# Room for a line with its sense labels.
_LINE = 44


class Scroller(QScrollArea):
    def __init__(self, controller: PairsController, canvas: Canvas) -> None:
        super().__init__(widgetResizable=True)
        self._controller, self._canvas = controller, canvas
        self._pair_id: int | None = None
        self._page: Page | None = None
        self._place: object = None
        # The side and offset of each character of this pair that has been in view.
        self._seen: set[tuple[int, int]] = set()
        self.setWidget(canvas)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().actionTriggered.connect(self._note_seen)

    def refresh(self) -> None:
        canvas, cursor, bar = self._canvas, self._controller.cursor, self.verticalScrollBar()
        # Without the bar's width even where it is hidden, so that the text keeps its place.
        canvas.refresh(self.width() - bar.sizeHint().width(), self.height())
        if self._controller.pair_id != self._pair_id:
            self._pair_id, self._seen = self._controller.pair_id, set()
        if not (cursor and (page := canvas.page)):
            return
        # Only after a move: an arriving suggestion must not scroll the text back.
        if (place := (page, cursor.side, cursor.selection)) != self._place:
            canvas.resize(canvas.width(), max(canvas.minimumHeight(), self.height()))
            if page is not self._page:
                # If both do not fit, the evidence gives way to the curated side.
                evidence = page.blocks[cursor.pair.leading_side].area.top() - page.blocks[0].area.top()
                top = page.sentences.top() + evidence
                bar.setValue(int(max(0, min(page.sentences.bottom() - self.height(), top))))
            self._page, self._place = page, place
            if box := canvas.selection_box():
                self.ensureVisible(0, int(box.center().y()), 0, min(_LINE * 2 // 3, self.height() // 2))
        self._note_seen()

    def require_seen(self) -> None:
        """Scrolls on to lines that have not been in view, and refuses the key that would accept them."""
        self._note_seen()
        if self._canvas.page is None:
            return
        for side in self._controller.here.pair.curated_sides:
            block = self._canvas.page.blocks[side]
            for line in block.line_boxes:
                if (side, block.lines_between(line.center().y(), line.center().y())[0]) not in self._seen:
                    self.verticalScrollBar().setValue(int(line.top()) - min(_LINE, self.height() // 4))
                    self._note_seen()
                    raise DiscotoolError(
                        keyed(
                            "Nothing was saved, as these lines were out of view. "
                            "Read them, and press {accept_pair} again."
                        )
                    )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.refresh()

    def _note_seen(self, *_: object) -> None:
        if not self.isVisible() or self._canvas.page is None:
            return
        top = self.verticalScrollBar().sliderPosition()
        for side, block in enumerate(self._canvas.page.blocks):
            for y in (line.center().y() for line in block.line_boxes):
                if top <= y <= top + self.height():
                    self._seen.update((side, offset) for offset in range(*block.lines_between(y, y)))
