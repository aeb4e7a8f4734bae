"""A span's text on one line of the inspector."""

from bisect import bisect_right

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel

from discotool.corpus.text.shortening import shortened
from discotool.gui.widgets.basics import let_shrink, plain_tip
from discotool.gui.widgets.text_block import one_line

_MOST_KEPT = 100


class SpanLine(QLabel):
    """Shows both ends of a long span, since its edges are what an annotator checks."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._whole = ""
        let_shrink(self)

    def show_span(self, text: str) -> None:
        if (whole := one_line(text)) != self._whole:
            self._whole = whole
            self.setToolTip(plain_tip(whole))
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        def width(kept: int) -> int:
            return self.fontMetrics().horizontalAdvance(shortened(self._whole, kept))

        kept = bisect_right(range(1, _MOST_KEPT), self.width(), key=width)
        self.setText(shortened(self._whole, kept))
